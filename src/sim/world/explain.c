// The views that say why: a unit's mind, an order's candidates and the planner's work.
#include "muster_inspect.h"
#include "sim/world/world.h"
#include <stdio.h>

#define TOUCH_RADII 1.5f

typedef struct Ahead {
    const Units *units;
    Vec at, way;
    float best;
    uint32_t unit;
} Ahead;

static bool note_if_ahead(void *context, uint32_t sleeper) {
    Ahead *ahead = context;
    float cosine = dot(direction(ahead->at, ahead->units->position.at[sleeper]), ahead->way);
    if (cosine > ahead->best) ahead->unit = sleeper;
    ahead->best = greater(ahead->best, cosine);
    return false;
}

// The last to hinder a unit may be one that pushed from behind. The one in its way explains more.
static uint32_t cause_of(const Units *units, uint32_t unit) {
    uint32_t cause = units->progress.at[unit].waits_for;
    Vec at = units->position.at[unit];
    Ahead ahead = {units, at, direction(at, units->path.at[unit].aim), 0, cause};
    if (cause != NONE && dot(sub(units->position.at[cause], at), ahead.way) <= 0)
        units_find_sleeper(units, unit, at, TOUCH_RADII * units->radius.at[unit], note_if_ahead, &ahead);
    return ahead.unit;
}

muster_status muster_inspect_mind(const muster_world *world, muster_unit_id id, muster_mind *mind) {
    const Units *units = &world->units;
    uint32_t unit = slots_find(&units->slots, id.serial);
    if (unit == NONE) return MUSTER_ERROR_STALE_ID;
    const Progress *progress = &units->progress.at[unit];
    const Ticket *ticket = queues_ticket(&world->queues, unit);
    bool awake = state_is_awake(units->state.at[unit]),
         tries = awake || units->state.at[unit] == MUSTER_STALLED;
    bool has_gate = awake && ticket && ticket->run[0] / 2 < world->nav.gates.list.count;
    uint32_t since = units->clocks.at[unit].progress > progress->calm_tick ? units->clocks.at[unit].progress
                                                                           : progress->calm_tick;
    *mind = (muster_mind){
        .wanted = units->preferred.at[unit],
        .desired = units->regulated.at[unit],
        .intent = units->avoidance.at[unit],
        .aim = units->path.at[unit].aim,
        .top_speed = units->top_speed.at[unit],
        .stall_seconds =
            tries && since + 1 < units->now.tick ? (float)(units->now.tick - 1 - since) * TICK_SECONDS : 0,
        .waits_for = {tries && progress->waits_for != NONE ? units->id.at[cause_of(units, unit)].serial : 0},
        .gate = has_gate ? (int32_t)(ticket->run[0] / 2) : -1,
        .ahead = has_gate ? ticket->ahead : 0,
        .awaits_route = units->journey.at[unit].awaits_route,
        .plugged = tries && units->journey.at[unit].path_blocked};
    return MUSTER_OK;
}

muster_status muster_inspect_explain(const muster_world *world, muster_unit_id id, char *text, size_t size) {
    muster_unit_info unit;
    muster_mind mind;
    text[0] = 0;
    if (muster_unit_read(world, id, &unit) != MUSTER_OK || muster_inspect_mind(world, id, &mind) != MUSTER_OK)
        return MUSTER_ERROR_STALE_ID;
    const char *state = muster_state_name(unit.state), *reason = muster_reason_text(unit.reason);
    const char *kind =
        mind.gate >= 0 && gates_is_link(&world->nav.gates, (uint32_t)mind.gate) ? "the link at gate" : "gate";
    if (mind.gate >= 0 && unit.reason == MUSTER_REASON_GATE_OTHER_SIDE)
        (void)snprintf(text, size, "%s: %s %d is serving the other side, %u ahead", state, kind, mind.gate,
                       mind.ahead);
    else if (mind.gate >= 0 && unit.reason == MUSTER_REASON_GATE_QUEUE)
        (void)snprintf(text, size, "%s: waits its turn for %s %d, %u ahead", state, kind, mind.gate,
                       mind.ahead);
    else if (unit.waits_for.serial && mind.waits_for.serial)
        (void)snprintf(text, size, "%s: %s (unit %u)", state, reason, mind.waits_for.serial - 1);
    else
        (void)snprintf(text, size, "%s: %s", state, reason);
    return MUSTER_OK;
}

const char *muster_inspect_finding_text(muster_finding finding) {
    static const char *const texts[MUSTER_FINDING_COUNT] = {
        [MUSTER_FINDING_KEPT] = "kept",
        [MUSTER_FINDING_NO_GROUND] = "in or behind a wall",
        [MUSTER_FINDING_TOO_NEAR] = "too near another of its places",
        [MUSTER_FINDING_CLAIMED] = "another unit has claimed it",
        [MUSTER_FINDING_OCCUPIED] = "a unit rests there",
        [MUSTER_FINDING_PASSER_BY] = "a unit is passing there",
        [MUSTER_FINDING_OFF_THE_RING] = "inside the range, or in the leader's way",
        [MUSTER_FINDING_WALLED_IN] = "behind others, as the members come",
    };
    return (unsigned)finding < MUSTER_FINDING_COUNT ? texts[finding] : NULL;
}

uint32_t muster_inspect_candidates(const muster_world *world, muster_order_id order,
                                   muster_candidate *candidates, uint32_t capacity) {
    const Plan *plan = &world->planner.plan;
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->evidence.count && count < capacity; i++) {
        const muster_candidate *candidate =
            &plan->evidence.at[(plan->oldest_evidence + i) % plan->evidence.count];
        if (candidate->order.serial == order.serial) candidates[count++] = *candidate;
    }
    return count;
}

static const char *stage_text(Stage stage) {
    if (stage == STAGE_NONE) return "";
    if (stage < STAGE_MATCH) return "finding places";
    if (stage == STAGE_MATCH || stage == STAGE_PAIR) return "matching members to places";
    return stage == STAGE_COMMIT ? "checking the plan against the world" : "searching for routes";
}

muster_planner_info muster_inspect_planner(const muster_world *world) {
    const Planner *planner = &world->planner;
    const PlanState *plan = &planner->plan.now;
    bool under_way = plan->stage != STAGE_NONE;
    return (muster_planner_info){.waiting =
                                     world->orders.line.count - world->orders.now.line_start + under_way,
                                 .searches = planner->now.searches + planner->crowds.now.searches,
                                 .work_spent = planner->now.work_spent,
                                 .refused = planner->now.refused,
                                 .order = {under_way ? plan->order_serial : 0},
                                 .stage = stage_text(plan->stage),
                                 .members = under_way ? planner->plan.members.count : 0,
                                 .handouts = planner->now.handouts_end - planner->now.handouts_start};
}
