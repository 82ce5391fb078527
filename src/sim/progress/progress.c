// Winds each unit's two clocks, and picks out the units whose state may have to change.
#include "sim/base/invariant.h"
#include "sim/progress/judged.h"

enum { CAUSE_BITS = 24 };
_Static_assert(MUSTER_MAX_UNITS < 1 << CAUSE_BITS, "a key holds a unit");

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

// Most units are well on their way, and none of the rules of ruling.c can concern them.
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
    FOR_LANES_IN (lane, to_rule_on) ruling_make(batch, moves, lane, &judgements[lane]);
}

void progress_note_flight(Units *units, uint32_t unit) {
    units->clocks.at[unit] = (Clocks){units->now.tick, units->now.tick};
}
