// Winds a unit's two clocks, and reads its state off them.
#include "sim/progress/progress.h"

#include "sim/base/invariant.h"
#include "sim/steer/rank.h"
#include "sim/units/chasing.h"
#include "sim/units/update_rate.h"

enum { CAUSE_BITS = 24 };
_Static_assert(MUSTER_MAX_UNITS < 1 << CAUSE_BITS, "a key holds a unit");

// One unit, as it is judged.
typedef struct Judged {
    const Units *units;
    const UnitType *type;
    const Move *move;
    Progress *progress;
    Wait *wait;
    Surroundings around;
    uint32_t unit, now;
} Judged;

static inline Judged judged_in(const Batch *batch, const Move *moves, uint32_t lane) {
    const Units *units = batch->units;
    uint32_t unit = batch->self.unit[lane];
    return (Judged){units,
                    units_type(units, unit),
                    &moves[lane],
                    &units->progress.at[unit],
                    &units->wait.at[unit],
                    {batch, lane},
                    unit,
                    units->now.tick};
}

// What a step has done for a unit.
typedef struct Advance {
    float gain, left;
} Advance;

// Progress is the walk toward the aim, so it does not matter how the route is measured, or that a slot moves.
static inline Advance advance_of(const Units *units, uint32_t unit, Vec at) {
    const PathCursor *path = &units->path.at[unit];
    // From the step's middle, so that a step and its reverse cancel.
    Vec before = units->progress.at[unit].judged_at, way = direction(mix(before, at, 0.5f), path->aim);
    // To get out of a walker's way is progress too.
    if (units_is_biding(units, unit))
        way = is_zero(units->preferred.at[unit]) ? scale(way, -1) : normalized(units->preferred.at[unit]);
    // One that keeps step with its slot is on its aim already.
    else if (units->wait.at[unit].excused && !is_zero(units->preferred.at[unit]))
        way = normalized(units->preferred.at[unit]);
    return (Advance){dot(sub(at, before), way), distance(at, path->aim) + path->beyond};
}

// Only a little of the ground that it loses has to be made up first.
static inline bool gains(const Judged *judged, float gain) {
    Progress *progress = judged->progress;
    Mover self = surroundings_self(judged->around);
    float debt = progress->debt - gain;
    if (debt > 0) {
        float patience = own_or(judged->type->own.patience, judged->units->settings->patience);
        debt = lesser(debt, lesser(self.radius, surroundings_top_speed(judged->around) * patience / 3));
    }
    progress->judged_at = judged->move->to;
    progress->debt = debt > -LEAST_PROGRESS ? debt : 0;
    return debt <= -LEAST_PROGRESS;
}

static inline bool breaks_record(const Judged *judged, float left) {
    Progress *progress = judged->progress;
    Mover self = surroundings_self(judged->around);
    if (!judged->wait->is_led_on &&
        left > progress->record_left - lesser(self.radius, surroundings_top_speed(judged->around))) {
        progress->worst_left = greater(progress->worst_left, left);
        return false;
    }
    progress->record_left = progress->worst_left = left;
    progress->record_at = rough_point_of(judged->move->to);
    judged->wait->is_led_on = false;
    return true;
}

// It has time to make up the ground that it has lost, and a vehicle to turn round.
static inline bool is_fruitless(const Units *units, uint32_t unit, Clocks clocks) {
    if (units->now.tick - clocks.record <= FRUITLESS_TICKS) return false;
    const Progress *progress = &units->progress.at[unit];
    float turn_rate = units_type(units, unit)->def.turn_rate;
    float lost = progress->worst_left - progress->record_left;
    float allowed = units_patience(units, unit) + 3 * lost / units->top_speed.at[unit] +
                    (turn_rate > 0 ? 360 / turn_rate : 0);
    return (float)(units->now.tick - clocks.record - FRUITLESS_TICKS) * TICK_SECONDS > allowed;
}

// One that has had time for a whole turn since it last gained ground is only swinging to and fro.
static bool has_time_to_turn(const Units *units, uint32_t unit) {
    float turn_rate = units_type(units, unit)->def.turn_rate;
    return turn_rate == 0 || units->journey.at[unit].formation_status ||
           units->state.at[unit] == MUSTER_YIELDING ||
           (float)(units->now.tick - units->clocks.at[unit].record) * TICK_SECONDS < 360 / turn_rate;
}

static inline uint64_t greater_key(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint32_t later(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// Takes on the clocks of a unit, or NONE. Returns a key that is greater the later that one got on.
static inline uint64_t share_clocks(const Judged *judged, uint32_t cause, uint64_t place, Clocks *clocks) {
    uint32_t is_none = -(uint32_t)(cause == NONE); // a toss-up, so there is no branch on it
    Clocks its = judged->units->clocks.at[cause & (judged->unit | ~is_none)];
    *clocks = (Clocks){later(clocks->progress, its.progress), later(clocks->record, its.record)};
    return (((uint64_t)its.progress << 3 | place) & ~(uint64_t)(int32_t)is_none) << CAUSE_BITS | (cause + 1);
}

// It shares the clocks of whoever holds it up, and names the one of them that got on last.
static inline Clocks wait_for_causes(const Judged *judged, Clocks clocks) {
    const Units *units = judged->units;
    const Move *move = judged->move;
    uint64_t latest = share_clocks(judged, move->blocker, 1, &clocks);
    latest = greater_key(latest, share_clocks(judged, move->hindrance, 2, &clocks));
    if (move->pusher != NONE) latest = greater_key(latest, share_clocks(judged, move->pusher, 3, &clocks));
    if (judged->wait->unit != NONE)
        latest = greater_key(latest, share_clocks(judged, judged->wait->unit, 4, &clocks));
    uint32_t cause = (uint32_t)(latest % (1 << CAUSE_BITS)) - 1;
    // A cause comes and goes from tick to tick, so the last one stands for as long as it is near.
    Progress *progress = judged->progress;
    uint32_t last = progress->waits_for;
    if (!progress->slow_ticks || cause != NONE || last == NONE ||
        distance(move->to, units->position.at[last]) >
            NEAR_RADII * (units->radius.at[judged->unit] + units->radius.at[last]))
        progress->waits_for = cause;
    return clocks;
}

static bool has_passers_by(Surroundings around) {
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        Mover other = surroundings_other(around, slot);
        if (!(other.flags & MOVER_PARKED) &&
            length(other.velocity) > SLOW_SHARE * around.batch->units->top_speed.at[other.unit])
            return true;
    }
    return false;
}

static inline void note_push(const Judged *judged) {
    const Units *units = judged->units;
    Progress *progress = judged->progress;
    bool was_biding = units_is_biding(units, judged->unit);
    progress->pushed_for = NONE;
    progress->push_depth = 0;
    if (judged->move->pusher != NONE) {
        const Snapshot *pusher = &judged->around.batch->snapshots[judged->move->pusher];
        uint32_t depth = pusher->flags >> PUSH_DEPTH_SHIFT;
        if (depth < UINT8_MAX) progress->pushed_for = pusher->pushes_for;
        progress->push_depth = (uint8_t)(depth + 1);
        if (rank_precedence(pusher->rank) <
            (units->journey.at[judged->unit].formation_status ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING))
            progress->pushed_tick = judged->now;
    }
    if (was_biding && progress_has_time(units, judged->unit) && has_passers_by(judged->around))
        progress->pushed_tick = judged->now;
}

// One that takes long to get up to speed is not held up while it gains on that.
static inline bool is_getting_under_way(const Judged *judged) {
    Mover self = surroundings_self(judged->around);
    float gain = judged->type->def.acceleration * TICK_SECONDS;
    return SLOW_SHARE * surroundings_top_speed(judged->around) > SLOW_TICKS * gain &&
           length(judged->units->avoidance.at[self.unit]) > length(self.velocity) + gain &&
           length(self.velocity) > SLOW_TICKS / 2.0f * gain;
}

static inline void note_speed(const Judged *judged) {
    const Units *units = judged->units;
    Progress *progress = judged->progress;
    Vec preferred = units->preferred.at[judged->unit], velocity = units->velocity.at[judged->unit];
    bool lags = dot(velocity, preferred) < SLOW_SHARE * length_squared(preferred),
         moves = length_squared(velocity) >= squared(STILL_SPEED);
    if (is_getting_under_way(judged)) lags = false;
    if (judged->wait->excused && judged->wait->reason) lags = true;
    int ticks = (int)update_rate_ticks_since(units, units->update_rate.at[judged->unit].moved_at),
        slow = progress->slow_ticks + (2 * lags - 1) * ticks, still = progress->still_ticks;
    slow = slow < 0 ? 0 : slow;
    progress->slow_ticks = (uint8_t)(slow < SLOW_TICKS ? slow : SLOW_TICKS);
    progress->still_ticks = (unsigned)((still + (still < SETTLE_TICKS)) * !moves);
}

// A spot that is no place of its own is given up once somebody else needs it.
static bool spot_is_lost(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Vec spot = units->goal.at[unit];
    float radius = units->radius.at[unit];
    return disc_grid_find(&orders->claims, units_body_layer(units, unit), spot, radius, NULL, NULL) != NONE ||
           units_find_sleeper(units, unit, spot, radius - units_tolerance(units, unit) / 2, NULL, NULL) !=
               NONE;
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
        units->journey.at[unit].formation_status || units_frozen(units, unit))
        return false;
    return standing_covers(&orders->nav->standing, units_push_priority(units, unit), place, radius / 2) ||
           units_find_sleeper(units, unit, place, radius - units_tolerance(units, unit) / 2, stands_against,
                              &(Claimant){units, unit}) != NONE;
}

static muster_reason stall_reason(const Units *units, Surroundings around) {
    uint32_t unit = surroundings_self(around).unit;
    if (units_frozen(units, unit)) return MUSTER_REASON_FROZEN;
    if (units->journey.at[unit].shares_goal && units->path.at[unit].beyond == 0)
        return MUSTER_REASON_PLACE_TAKEN;
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        Mover other = surroundings_other(around, slot);
        if (other.flags & MOVER_FIXED ||
            (other.flags & MOVER_ASLEEP && !units_yields(units, other.unit, unit)))
            return MUSTER_REASON_WAY_HELD;
    }
    return units->progress.at[unit].waits_for == NONE ? MUSTER_REASON_JAMMED : MUSTER_REASON_BEHIND_STALLED;
}

static void conclude(Judgement *judgement, muster_state state, muster_reason reason) {
    judgement->ruling.state = (uint8_t)state;
    judgement->ruling.reason = (uint8_t)reason;
}

static inline bool gives_up(const Judged *judged, Clocks clocks) {
    const Units *units = judged->units;
    uint32_t idle = judged->now - later(clocks.progress, judged->progress->calm_tick);
    return (idle >= ticks_of(own_or(judged->type->own.patience, units->settings->patience)) &&
            !units->journey.at[judged->unit].awaits_route) ||
           is_fruitless(units, judged->unit, clocks);
}

// Between `moving` and `queued`.
static inline void judge_queueing(const Judged *judged, Judgement *judgement) {
    const Progress *progress = judged->progress;
    const Wait *wait = judged->wait;
    if (judgement->ruling.state != MUSTER_QUEUED && progress->slow_ticks < SLOW_TICKS) return;
    bool gets_on = judged->now - judgement->clocks.progress < 3 * STUCK_TICKS,
         waits = wait->excused ? wait->reason : gets_on && (progress->waits_for != NONE || wait->reason);
    if (judgement->ruling.state != MUSTER_YIELDING && waits && progress->slow_ticks == SLOW_TICKS)
        conclude(judgement, MUSTER_QUEUED, wait->reason ? wait->reason : MUSTER_REASON_BEHIND_OTHERS);
    else if (judgement->ruling.state == MUSTER_QUEUED && (!progress->slow_ticks || (!waits && !gets_on)))
        conclude(judgement, MUSTER_MOVING, MUSTER_REASON_RESUMED);
}

static inline bool checks_its_place(const Judged *judged) {
    const Units *units = judged->units;
    return judged->around.batch->orders->nav->standing.bodies.count &&
           update_rate_chore_is_due(units, units->update_rate.at[judged->unit].moved_at, judged->unit,
                                    2 * QUICK_TICKS);
}

static inline void judge_state(const Judged *judged, Judgement *judgement) {
    const Orders *orders = judged->around.batch->orders;
    const Units *units = judged->units;
    uint32_t unit = judged->unit;
    const Journey *journey = &units->journey.at[unit];
    float tolerance = own_or(judged->type->own.arrival_tolerance, units->settings->arrival_tolerance),
          away_squared = distance_squared(judged->move->to, units->goal.at[unit]);
    bool has_goal = units->has_goal.at[unit],
         there = away_squared <= squared(2 * tolerance) && sqrtf(away_squared) <= tolerance,
         is_done = gives_up(judged, judgement->clocks);
    // Those on their way back go by seniority, and one that has been back has had its turn.
    if (there && judgement->ruling.state == MUSTER_YIELDING) judged->progress->started_tick = judged->now;
    // Whether one on a chase has arrived, or has a spot, is for contact/ to say.
    bool chases = chasing_stage(units, unit) != CHASE_NONE;
    if (chases && journey->chase >= CHASE_SHUFFLING) return;
    if (there && !chases && !(has_goal && orders_passing(orders, unit)) &&
        (is_done || (judged->progress->still_ticks >= SETTLE_TICKS && !judged->move->turns)))
        conclude(judgement, has_goal ? MUSTER_ARRIVED : journey->rest_state,
                 has_goal ? MUSTER_REASON_SETTLED : journey->rest_reason);
    else if (!has_goal)
        judgement->ruling.replaces = !there && (is_done || spot_is_lost(orders, unit));
    else if (!chases && checks_its_place(judged) && place_is_held(orders, unit))
        judgement->ruling.replaces = true;
    else if (is_done)
        conclude(judgement, MUSTER_STALLED, stall_reason(units, judged->around));
    else
        judge_queueing(judged, judgement);
}

static inline Clocks wind_clocks(const Judged *judged, Advance advance) {
    Clocks clocks = judged->units->clocks.at[judged->unit];
    bool has_gained = gains(judged, advance.gain);
    if (__builtin_expect(judged->move->turns, false))
        has_gained |= has_time_to_turn(judged->units, judged->unit);
    clocks.progress = later(clocks.progress, judged->now * has_gained);
    if (breaks_record(judged, advance.left)) clocks.record = judged->now;
    note_speed(judged);
    return wait_for_causes(judged, clocks);
}

// Most units are well on their way, and none of the rules of `rule_on` can concern them.
static inline bool just_walks(const Judged *judged, Clocks clocks) {
    const Units *units = judged->units;
    const Progress *progress = judged->progress;
    uint32_t unit = judged->unit;
    return units->state.at[unit] == MUSTER_MOVING && progress->slow_ticks < SLOW_TICKS &&
           clocks.progress == judged->now && judged->now - clocks.record <= FRUITLESS_TICKS &&
           (judged->move->pusher & progress->pushed_for & progress->makes_way_for) == NONE &&
           !judged->wait->excused && !(surroundings_self(judged->around).flags & MOVER_KNOCKED) &&
           units->has_goal.at[unit] &&
           distance_squared(judged->move->to, units->goal.at[unit]) >
               squared(2 * own_or(judged->type->own.arrival_tolerance, units->settings->arrival_tolerance)) &&
           !checks_its_place(judged);
}

static void rule_on(const Batch *batch, const Move *moves, uint32_t lane, Judgement *judgement) {
    Judged judged = judged_in(batch, moves, lane);
    const Units *units = judged.units;
    uint32_t unit = judged.unit;
    Ruling *ruling = &judgement->ruling;
    conclude(judgement, units->state.at[unit], units->journey.at[unit].reason);
    note_push(&judged);
    if ((judged.progress->pushed_for & judged.progress->makes_way_for) != NONE)
        deadlock_judge(judged.around, judged.now - judgement->clocks.progress);
    bool knocked = surroundings_self(judged.around).flags & MOVER_KNOCKED,
         stays_aside = units_is_biding(units, unit) && !is_fruitless(units, unit, judgement->clocks);
    if (knocked || stays_aside || judged.wait->excused) judged.progress->calm_tick = judged.now;
    // One that is knocked stays where it lands.
    ruling->replaces = knocked && ruling->state == MUSTER_YIELDING && !units->has_goal.at[unit];
    if (!knocked && !stays_aside && ruling->state != MUSTER_PLANNING) judge_state(&judged, judgement);
    ruling->is_news = ruling->replaces | (ruling->state != units->state.at[unit]) |
                      (ruling->reason != units->journey.at[unit].reason);
    INVARIANT(ruling->state != MUSTER_ARRIVED ||
              distance(judged.move->to, units->goal.at[unit]) <= units_tolerance(units, unit));
    INVARIANT(ruling->state != MUSTER_QUEUED || ruling->reason);
}

// The roots and divisions come first and together, so that they overlap.
void progress_judge(const Batch *batch, const Move *moves, Judgement *judgements) {
    const Units *units = batch->units;
    Advance advances[MOST_LANES];
    for (uint32_t lane = 0; lane < batch->size; lane++)
        advances[lane] = advance_of(units, batch->self.unit[lane], moves[lane].to);
    uint32_t to_rule_on = 0;
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        Judged judged = judged_in(batch, moves, lane);
        Clocks clocks = wind_clocks(&judged, advances[lane]);
        INVARIANT(clocks.progress <= judged.now && clocks.record <= judged.now);
        judged.progress->pressed_ticks *= judged.now - clocks.progress >= QUICK_TICKS;
        judgements[lane] = (Judgement){clocks, {.state = MUSTER_MOVING}};
        if (!just_walks(&judged, clocks)) to_rule_on |= 1u << lane;
    }
    FOR_LANES_IN (lane, to_rule_on) rule_on(batch, moves, lane, &judgements[lane]);
}

void progress_stall(Units *units, uint32_t unit, uint32_t cause, muster_reason reason) {
    Progress *progress = &units->progress.at[unit];
    progress->waits_for = cause;
    progress->makes_way_for = NONE;
    progress->is_cornered = progress->has_siding = false;
    if (cause != NONE) progress->cause_at = units->position.at[cause];
    units_set_state(units, unit, MUSTER_STALLED, reason);
}

void progress_settle(Orders *orders, uint32_t unit, Ruling ruling) {
    Units *units = orders->units;
    if (ruling.replaces)
        orders_place_again(orders, unit);
    else if (ruling.state == MUSTER_STALLED)
        progress_stall(units, unit, units->progress.at[unit].waits_for, ruling.reason);
    else
        units_set_state(units, unit, ruling.state, ruling.reason);
}

void progress_note_flight(Units *units, uint32_t unit) {
    units->clocks.at[unit] = (Clocks){units->now.tick, units->now.tick};
}
