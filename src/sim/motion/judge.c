// A unit is served while it, or whoever it waits for, gets on. The time of the last service passes down a
// queue one unit a tick; in a ring of units that wait on each other it only goes round, and grows old.
#include "sim/motion/judge.h"

#include "sim/motion/knots.h"
#include "sim/traffic/rank.h"
#include "sim/traffic/steering.h"
#include "sim/units/update_rate.h"

#define STILL_SPEED 2.0f
#define LEAST_PROGRESS 0.5f
#define SETBACK_RADII 3.0f // ground lost beyond this counts as progress when it is regained
#define LONGEST_TURN_SECONDS 1e6f
#define SPOT_RADII 2.0f
#define SPOT_STEPS 2.0f
#define SLOW_SHARE 0.5f // of the wanted speed

enum {
    SETTLE_TICKS = 9,
    FRUITLESS_PATIENCES = 5,
    FRUITLESS_TICKS = 900,
    HEADWAY_TICKS = 600,
    SPOT_TICKS = 900,
    QUEUE_TICKS = 20,
    SERVED_LATELY_TICKS = 90,
    PLACE_CHECK_PERIOD = 8
};

// That a whole turn takes it.
static uint32_t turning_ticks(const Units *units, uint32_t unit) {
    return units_is_vehicle(units, unit)
               ? ticks_of(lesser(360 / units_type(units, unit)->def.turn_rate, LONGEST_TURN_SECONDS))
               : 0;
}

// Walking to and fro passes for progress from moment to moment, but not for ever.
static bool is_fruitless(const Units *units, uint32_t unit) {
    return units->now.tick - units->progress.at[unit].record_tick >
           FRUITLESS_PATIENCES * ticks_of(units->settings->patience) + FRUITLESS_TICKS +
               turning_ticks(units, unit);
}

// Nor does shuffling on one spot. Only a queue that really moves can serve such a unit.
static bool only_shuffles(const Units *units, uint32_t unit, Vec at) {
    Progress *progress = &units->progress.at[unit];
    float speed = units_type(units, unit)->def.speed;
    float reach = clamp(SPOT_RADII * units->radius.at[unit], SPOT_STEPS * speed * TICK_SECONDS, speed);
    if (distance_squared(at, progress->spot) > squared(reach)) {
        progress->spot = at;
        progress->spot_tick = units->now.tick;
    }
    return units->now.tick - progress->spot_tick > SPOT_TICKS + turning_ticks(units, unit) ||
           is_fruitless(units, unit);
}

static void note_progress(const Units *units, uint32_t unit, Vec at, bool turns) {
    Progress *progress = &units->progress.at[unit];
    const PathCursor *path = &units->path.at[unit];
    float left = distance(at, path->aim) + path->beyond;
    bool shuffles = only_shuffles(units, unit, at);
    // Before a plug, a crowd would creep for ever, so only whole strides count there, and none twice.
    bool plugged = units_shut_out(units, unit);
    float least = plugged ? lesser(units->radius.at[unit], units->top_speed.at[unit] / 2) : LEAST_PROGRESS;
    if (turns && !shuffles) progress->served_tick = units->now.tick;
    if (steering_is_biding(units, unit) || units->journey.at[unit].knocked_until > units->now.tick) {
        // Getting out of a walker's way serves it; the way back starts from wherever that ends.
        progress->record_left = FAR_AWAY;
        progress->record_tick = units->now.tick;
        if (left < progress->best_left + LEAST_PROGRESS) return;
        progress->best_left = left;
        if (!shuffles) progress->served_tick = units->now.tick;
    } else if (left <= progress->best_left - least) {
        progress->best_left = left;
        if (!shuffles) progress->served_tick = units->now.tick;
        if (progress->tries && units->now.tick > progress->cornered_tick + HEADWAY_TICKS) progress->tries = 0;
    }
    // A slow unit must not run out of patience while it walks back.
    float setback = lesser(SETBACK_RADII * units->radius.at[unit],
                           units->top_speed.at[unit] * units->settings->patience / 3);
    if (!plugged) progress->best_left = greater(progress->best_left, left - setback);
    if (left > progress->record_left - units->radius.at[unit] && !progress->traffic_reason) return;
    progress->record_left = left;
    progress->record_tick = units->now.tick;
}

static void note_waiting(const Units *units, uint32_t unit, const Hindrances *hindrances) {
    Progress *progress = &units->progress.at[unit];
    const Mover *causes[] = {hindrances->blocker, hindrances->deferred, hindrances->pusher};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (!causes[i] || (progress->traffic_reason && causes[i]->mind->served_tick < progress->served_tick))
            continue;
        progress->waits_for = causes[i]->unit;
        progress->cause_at = causes[i]->at;
        if (causes[i]->mind->served_tick > progress->served_tick &&
            !units_both_shut_out(units, unit, causes[i]->unit))
            progress->served_tick = causes[i]->mind->served_tick;
    }
    const Mover *pusher = hindrances->pusher;
    progress->pushed_for = pusher && pusher->mind->push_depth < UINT8_MAX ? pusher->mind->pushes_for : NONE;
    progress->push_depth = pusher ? (uint8_t)(pusher->mind->push_depth + 1) : 0;
    Precedence bides_for =
        units->journey.at[unit].formation_status ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
    if (pusher && rank_precedence(pusher->mind->rank) < bides_for) progress->pushed_tick = units->now.tick;
    Vec wanted = units->preferred.at[unit], velocity = units->velocity.at[unit];
    bool slow = progress->traffic_reason == MUSTER_REASON_FORMATION ||
                progress->traffic_reason == MUSTER_REASON_FOLLOWING ||
                dot(velocity, wanted) < SLOW_SHARE * length_squared(wanted);
    float ticks = (float)update_rate_ticks_since(units, units->update_rate.at[unit].moved_at);
    progress->slow_ticks =
        (uint8_t)clamp((float)progress->slow_ticks + (slow ? ticks : -ticks), 0, QUEUE_TICKS);
    if (!progress->slow_ticks && !progress->traffic_reason && !causes[0] && !causes[1] && !causes[2])
        progress->waits_for = NONE;
    progress->still_ticks = length_squared(velocity) >= squared(STILL_SPEED)
                                ? 0
                                : progress->still_ticks + (progress->still_ticks < SETTLE_TICKS);
}

static void propose(Proposal *proposal, muster_state state, muster_reason reason) {
    proposal->state = (uint8_t)state;
    proposal->reason = (uint8_t)reason;
}

// A spot that is no place of its own is given up once somebody else needs it.
static bool spot_is_lost(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Vec spot = units->goal.at[unit];
    float radius = units->radius.at[unit];
    return disc_grid_find(&orders->claims, spot, radius, NULL, NULL) != NONE ||
           disc_grid_find(&units->sleepers, spot, radius - orders->settings->arrival_tolerance / 2, NULL,
                          NULL) != NONE;
}

typedef struct Claimant {
    const Units *units;
    uint32_t unit;
} Claimant;

static bool stands_against(void *context, uint32_t sleeper) {
    const Claimant *claimant = context;
    return units_fixed(claimant->units, sleeper) || !units_yields(claimant->units, sleeper, claimant->unit);
}

static bool place_is_held(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Vec place = units->goal.at[unit];
    float radius = units->radius.at[unit];
    if (!units->has_goal.at[unit] || units->journey.at[unit].shares_goal ||
        units->journey.at[unit].formation_status || units_frozen(units, unit) ||
        !orders->nav->standing.bodies.count)
        return false;
    return standing_covers(&orders->nav->standing, units_push_priority(units, unit), place, radius / 2) ||
           disc_grid_find(&units->sleepers, place, radius - orders->settings->arrival_tolerance / 2,
                          stands_against, &(Claimant){units, unit}) != NONE;
}

static muster_reason stall_reason(const Units *units, const Surroundings *around) {
    uint32_t unit = around->self->unit;
    if (units_frozen(units, unit)) return MUSTER_REASON_FROZEN;
    if (units->journey.at[unit].shares_goal && units->path.at[unit].beyond == 0)
        return MUSTER_REASON_PLACE_TAKEN;
    for (uint32_t i = 0; i < around->neighbour_count; i++) {
        const Mover *other = around->neighbours[i].mover;
        if (other->mind->flags & MOVER_FIXED ||
            (other->mind->flags & MOVER_ASLEEP && !units_yields(units, other->unit, unit)))
            return MUSTER_REASON_WAY_HELD;
    }
    return units->progress.at[unit].waits_for == NONE ? MUSTER_REASON_JAMMED : MUSTER_REASON_BEHIND_STALLED;
}

static void judge_walker(const Orders *orders, const Surroundings *around, Proposal *proposal) {
    const Units *units = orders->units;
    uint32_t unit = around->self->unit;
    const Progress *progress = &units->progress.at[unit];
    const Journey *journey = &units->journey.at[unit];
    uint32_t unserved = units->now.tick - progress->served_tick;
    bool returning = proposal->state == MUSTER_YIELDING, has_goal = units->has_goal.at[unit];
    bool there = distance(proposal->to, units->goal.at[unit]) <= orders->settings->arrival_tolerance;
    uint32_t patience = ticks_of(orders->settings->patience);
    bool out_of_patience =
        unserved >= patience && units->now.tick - progress->rested_tick >= patience && !journey->awaits_route;
    // A queue may take any time, but one that waits for a sleeper is at its head.
    if (around->self->mind->queue != NONE &&
        (progress->waits_for == NONE || state_is_active(units->state.at[progress->waits_for])))
        units->progress.at[unit].record_tick = units->now.tick;
    // One that a crowd has just let go has had no time to get anywhere, and would dam those behind it.
    out_of_patience |= is_fruitless(units, unit) && around->self->mind->queue == NONE &&
                       !progress->slow_ticks && !units_frozen(units, unit);
    bool settles = progress->still_ticks >= SETTLE_TICKS || out_of_patience;
    if (there && !(has_goal && orders_passing(orders, unit)) && settles && !proposal->turns)
        propose(proposal, has_goal ? MUSTER_ARRIVED : journey->rest_state,
                has_goal ? MUSTER_REASON_SETTLED : journey->rest_reason);
    else if (!has_goal)
        proposal->replaces = !there && (out_of_patience || spot_is_lost(orders, unit));
    else if (update_rate_chore_is_due(units, units->update_rate.at[unit].moved_at, unit,
                                      PLACE_CHECK_PERIOD) &&
             place_is_held(orders, unit))
        proposal->replaces = true;
    else if (out_of_patience)
        propose(proposal, MUSTER_STALLED, stall_reason(units, around));
    else if (!returning && progress->slow_ticks == QUEUE_TICKS &&
             (progress->waits_for != NONE || progress->traffic_reason) && unserved < SERVED_LATELY_TICKS)
        propose(proposal, MUSTER_QUEUED,
                progress->traffic_reason ? progress->traffic_reason : MUSTER_REASON_BEHIND_OTHERS);
    else if (!returning && (!progress->slow_ticks || unserved >= SERVED_LATELY_TICKS))
        propose(proposal, MUSTER_MOVING, MUSTER_REASON_RESUMED);
}

static bool has_passers_by(const Surroundings *around) {
    for (uint32_t i = 0; i < around->neighbour_count; i++) {
        const Mover *other = around->neighbours[i].mover;
        if (!(other->mind->flags & MOVER_PARKED) &&
            length(other->velocity) > SLOW_SHARE * other->mind->top_speed)
            return true;
    }
    return false;
}

void judge_unit(const Orders *orders, const Surroundings *around, const Hindrances *hindrances,
                Proposal *proposal) {
    const Units *units = orders->units;
    uint32_t unit = around->self->unit;
    if (around->self->mind->flags & MOVER_KNOCKED && units->state.at[unit] == MUSTER_YIELDING &&
        !units->has_goal.at[unit])
        proposal->replaces = true; // it stays where it lands
    note_progress(units, unit, proposal->to, proposal->turns);
    note_waiting(units, unit, hindrances);
    knots_judge(orders, around);
    Progress *progress = &units->progress.at[unit];
    if (progress->cornered_by != NONE) return;
    if (steering_is_biding(units, unit) && has_passers_by(around)) progress->pushed_tick = units->now.tick;
    if (around->self->mind->flags & MOVER_KNOCKED || steering_is_biding(units, unit)) {
        progress->rested_tick = units->now.tick;
        return;
    }
    if (proposal->state != MUSTER_PLANNING) judge_walker(orders, around, proposal);
}
