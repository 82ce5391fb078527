// Finding that a level can no longer be won. Each rule errs only toward playing on, and reads only the
// scenario and the session's state, so a rewound or a resumed run comes to the same verdict on the same tick.
#include "files/map/shapes.h"
#include "muster_inspect.h"
#include "play/goal_judging.h"
#include "play/region_ground.h"
#include "play/session_state.h"

enum {
    TICKS_BETWEEN_LOOKS = 15,
    SETTLED_TICKS = MUSTER_TICKS_PER_SECOND, // after which a world at rest has no news to come
    TEAM_BITS = 64,                          // teams that share a bit only put a verdict off
};

// A body that is set free of an overlap may gain a little on its speed.
static const float SPEED_ALLOWANCE = 1.02F, HEAD_START_RADII = 2;

typedef struct prospects {
    const session *play;
    script_outlook script;
    bool has_orders;
    bool works_doors;
    bool is_still;           // nothing will ever move again
    uint64_t restless_teams; // a bit for each that may yet move
} prospects;

script_outlook script_outlook_from(const scenario *plan, uint32_t tick) {
    script_outlook outlook = {0};
    for (const scenario_event *event = plan->script; event < plan->script + plan->event_count; event++) {
        muster_verb verb = event->command.verb;
        // These go on acting after their tick.
        outlook.removes |= event->command.then == MUSTER_THEN_REMOVE;
        outlook.carries |= verb == MUSTER_DO_KNOCKBACK;
        outlook.freezes |= verb == MUSTER_DO_FREEZE;
        if (event->tick < tick) continue;
        outlook.has_more = true;
        outlook.spawns |= verb == MUSTER_DO_SPAWN;
        outlook.removes |= verb == MUSTER_DO_REMOVE;
        outlook.carries |= verb == MUSTER_DO_TELEPORT || verb == MUSTER_DO_CHANGE_TYPE;
        outlook.opens |= verb == MUSTER_DO_REMOVE_WALL;
        outlook.builds |= verb == MUSTER_DO_ADD_WALL;
    }
    return outlook;
}

// ---- Rest ---------------------------------------------------------------------------------------------

// Any order but a move can take a unit on from where it has arrived.
static bool has_finished(const muster_world *world, const muster_unit_info *unit) {
    muster_order_info order;
    return !muster_state_is_active(unit->state) &&
           (muster_order_read(world, unit->order, &order) != MUSTER_OK ||
            (order.verb == MUSTER_DO_MOVE && order.result != MUSTER_RESULT_ACTIVE));
}

// After a change of the walls, orders are taken up again over several ticks.
static bool may_be_repairing(const session *play) {
    const scenario *plan = play->plan;
    return plan->goals.doors.count ||
           (plan->event_count &&
            muster_tick(play->world) < plan->script[plan->event_count - 1].tick + SETTLED_TICKS);
}

// A unit at rest makes way only for its own team. But one that fell short goes on when any other lets it.
static void survey_rest(prospects *ahead) {
    const muster_world *world = ahead->play->world;
    ahead->restless_teams = UINT64_MAX;
    if (ahead->has_orders || ahead->script.has_more || ahead->script.freezes || ahead->script.carries) return;
    uint64_t busy = 0, hindered = 0;
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++) {
        muster_unit_info unit;
        if (muster_unit_read(world, bodies.id[row], &unit) != MUSTER_OK) continue;
        uint64_t team = (uint64_t)1 << unit.team % TEAM_BITS;
        if (!has_finished(world, &unit) || unit.velocity.x != 0 || unit.velocity.y != 0) busy |= team;
        if (unit.is_ghostly || unit.state == MUSTER_WAITING || unit.state == MUSTER_BLOCKED ||
            unit.state == MUSTER_STALLED)
            hindered |= team;
    }
    ahead->is_still = !busy && muster_tick(world) >= ahead->play->clock.busy_tick + SETTLED_TICKS &&
                      muster_inspect_planner(world).waiting == 0;
    if (ahead->is_still)
        ahead->restless_teams = 0;
    else if (!may_be_repairing(ahead->play) &&
             !battle_is_armed(ahead->play->fight)) // a passer-by draws them out
        ahead->restless_teams = busy | hindered;
}

// ---- Regions ------------------------------------------------------------------------------------------

// How many of a region's units there are, and how many of them each thing leaves a chance.
typedef struct chances {
    uint32_t alive, may_move, have_way, have_time;
} chances;

static bool is_near_enough(const session *play, const muster_unit_info *unit, const muster_shape *shape,
                           int64_t ticks) {
    muster_type_def type;
    if (muster_type_read(play->world, unit->type, &type) != MUSTER_OK) return true;
    float farthest = SPEED_ALLOWANCE * type.speed * (float)ticks / MUSTER_TICKS_PER_SECOND;
    return shape_distance(shape, unit->position) <= farthest + HEAD_START_RADII * unit->radius;
}

// A new wall moves the units under it, at no cost in time and maybe over a gap.
static chances count_chances(const prospects *ahead, const goal_region *region, int64_t ticks) {
    const session *play = ahead->play;
    bool only_walks = !ahead->script.carries && !ahead->script.builds && !ahead->works_doors;
    bool ways_are_final = only_walks && !ahead->script.opens;
    bool speed_binds = only_walks && play->plan->map.link_count == 0;
    region_ground ground = {0};
    chances count = {0};
    for (unit_walk walk = unit_walk_of(play, &region->groups); unit_walk_next(&walk); count.alive++) {
        const muster_unit_info *unit = &walk.unit;
        bool is_in = shape_covers(&region->shape, unit->position);
        count.may_move += is_in || (ahead->restless_teams >> unit->team % TEAM_BITS & 1);
        count.have_time += is_in || !speed_binds || is_near_enough(play, unit, &region->shape, ticks);
        count.have_way +=
            is_in || !ways_are_final || unit->state == MUSTER_JUMPING ||
            region_ground_is_in_reach(&ground, play->world, &region->shape, unit->type, unit->position);
    }
    return count;
}

// `ticks` is the most that its units may take to get there.
static goal_loss judge_region(const prospects *ahead, const goal_region *region, int64_t ticks) {
    chances count = count_chances(ahead, region, ticks);
    // Where it asks for all, the stragglers may yet be taken away, or fall.
    bool may_dwindle = ahead->script.removes || battle_is_armed(ahead->play->fight);
    uint32_t needed = region->count ? region->count : may_dwindle || !count.alive ? 1 : count.alive;
    if (count.alive < needed) return LOSS_UNITS_GONE;
    if (count.have_way < needed) return LOSS_WAY_SHUT;
    if (count.may_move < needed) return LOSS_NO_ORDERS;
    return count.have_time < needed ? LOSS_NO_TIME_TO_WALK : LOSS_NONE;
}

// ---- Steps --------------------------------------------------------------------------------------------

static bool lacks_units_for_states(const session *play, const goal_step *step) {
    uint64_t needed = 0, alive = 0;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) needed += step->in_state[state];
    for (unit_walk walk = unit_walk_of(play, &play->plan->goals.player);
         alive < needed && unit_walk_next(&walk);)
        alive++;
    return alive < needed;
}

// `ticks` is the most that may pass before the step begins to hold.
static goal_loss judge_step(const prospects *ahead, uint32_t index, int64_t ticks, uint32_t *region) {
    const session *play = ahead->play;
    const scenario_goals *goals = &play->plan->goals;
    const goal_step *step = &goals->steps[index];
    bool is_present = index == play->clock.goals.step;
    uint32_t unused = step->uses & ~(is_present ? play->clock.goals.used : 0);
    if (!ahead->has_orders && (unused || play->clock.goals.orders < step->orders)) return LOSS_NO_ORDERS;
    // A lesson leaves the player the sandbox's powers, and a replay lacks the rest of its script.
    if (!goals->is_scored || play->plan->replay.given || ahead->script.spawns) return LOSS_NONE;
    for (uint32_t i = 0; i < step->region_count; i++) {
        goal_loss loss = judge_region(ahead, &step->regions[i], ticks);
        if (loss == LOSS_NONE) continue;
        *region = i + 1;
        return loss;
    }
    if (lacks_units_for_states(play, step)) return LOSS_UNITS_GONE;
    if (goals_lacks_victims(play, &step->defeat)) return LOSS_ENEMIES_GONE;
    return is_present && ahead->is_still && !goals_await_time(play) && !goals_step_holds(play, step)
               ? LOSS_NO_ORDERS
               : LOSS_NONE;
}

static bool lose(goal_standing *standing, goal_loss loss, uint32_t step, uint32_t region) {
    standing->loss = loss;
    standing->lost_step = step;
    standing->lost_region = region;
    return true;
}

static int64_t ticks_to_meet(const goal_step *step) {
    return step->hold_ticks ? step->hold_ticks : 1;
}

bool goals_find_loss(const session *play, goal_standing *standing) {
    if (standing->tick % TICKS_BETWEEN_LOOKS) return false;
    const scenario_goals *goals = &play->plan->goals;
    prospects ahead = {play, script_outlook_from(play->plan, standing->tick),
                       .has_orders = standing->orders < goals->limits.orders};
    ahead.works_doors = ahead.has_orders && goals->doors.count;
    survey_rest(&ahead);
    int64_t spare = (int64_t)goals->limits.ticks - standing->tick + standing->held_ticks;
    uint32_t longest = standing->step;
    for (uint32_t i = standing->step; i < goals->step_count; i++) {
        spare -= ticks_to_meet(&goals->steps[i]);
        if (goals->steps[i].hold_ticks > goals->steps[longest].hold_ticks) longest = i;
    }
    if (spare < 0 && goals->steps[longest].hold_ticks)
        return lose(standing, LOSS_NO_TIME_TO_HOLD, longest, goals->steps[longest].region_count == 1);
    for (uint32_t i = standing->step, region = 0; i < goals->step_count; i++) {
        goal_loss loss = judge_step(&ahead, i, spare + 1, &region);
        if (loss != LOSS_NONE) return lose(standing, loss, i, region);
        spare += ticks_to_meet(&goals->steps[i]);
    }
    return false;
}
