// Winds a unit's two clocks, and reads its state off them.
#include "sim/progress/progress.h"

#include "sim/base/invariant.h"
#include "sim/steer/rank.h"
#include "sim/units/chasing.h"
#include "sim/units/update_rate.h"

// Progress is the walk toward the aim, so it does not matter how the route is measured, or that a slot moves.
// Only a little of the ground that it loses has to be made up first.
static bool gains(const Units *units, uint32_t unit, Vec at) {
    Progress *progress = &units->progress.at[unit];
    // From the step's middle, so that a step and its reverse cancel.
    Vec step = sub(at, progress->judged_at),
        way = direction(mix(progress->judged_at, at, 0.5f), units->path.at[unit].aim);
    // To get out of a walker's way is progress too.
    if (units_is_biding(units, unit))
        way = is_zero(units->preferred.at[unit]) ? scale(way, -1) : normalized(units->preferred.at[unit]);
    // One that keeps step with its slot is on its aim already.
    else if (units->wait.at[unit].excused && !is_zero(units->preferred.at[unit]))
        way = normalized(units->preferred.at[unit]);
    float gain = dot(step, way);
    float most = lesser(units->radius.at[unit], units->top_speed.at[unit] * units_patience(units, unit) / 3);
    progress->judged_at = at;
    progress->debt = lesser(progress->debt - gain, most);
    if (progress->debt > -LEAST_PROGRESS) return false;
    progress->debt = 0;
    return true;
}

static bool breaks_record(const Units *units, uint32_t unit, Vec at) {
    Progress *progress = &units->progress.at[unit];
    float left = distance(at, units->path.at[unit].aim) + units->path.at[unit].beyond;
    bool breaks = units->wait.at[unit].is_led_on ||
                  left <= progress->record_left - lesser(units->radius.at[unit], units->top_speed.at[unit]);
    units->wait.at[unit].is_led_on = false;
    progress->worst_left = breaks ? left : greater(progress->worst_left, left);
    if (breaks) progress->record_left = left;
    if (breaks) progress->record_at = at;
    return breaks;
}

// It has time to make up the ground that it has lost, and a vehicle to turn round.
static bool is_fruitless(const Units *units, uint32_t unit, Clocks clocks) {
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

// It shares the clocks of whoever holds it up, and names the one of them that got on last.
static void wait_for_causes(const Units *units, uint32_t unit, const Move *move, Clocks *clocks) {
    const uint32_t causes[] = {move->blocker, move->hindrance, move->pusher, units->wait.at[unit].unit};
    uint32_t cause = NONE;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        uint32_t other = causes[i];
        if (other == NONE) continue;
        Clocks its = units->clocks.at[other];
        if (cause == NONE || its.progress >= units->clocks.at[cause].progress) cause = other;
        if (its.progress > clocks->progress) clocks->progress = its.progress;
        if (its.record > clocks->record) clocks->record = its.record;
    }
    // A cause comes and goes from tick to tick, so the last one stands for as long as it is near.
    Progress *progress = &units->progress.at[unit];
    if (cause != NONE || !progress->slow_ticks || progress->waits_for == NONE ||
        distance(move->to, units->position.at[progress->waits_for]) >
            NEAR_RADII * (units->radius.at[unit] + units->radius.at[progress->waits_for]))
        progress->waits_for = cause;
}

static bool has_passers_by(Surroundings around) {
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        Mover other = surroundings_other(around, slot);
        if (!(other.flags & MOVER_PARKED) && length(other.velocity) > SLOW_SHARE * other.top_speed)
            return true;
    }
    return false;
}

static void note_push(Surroundings around, const Snapshot *pusher) {
    const Units *units = around.batch->units;
    uint32_t unit = surroundings_self(around).unit;
    Progress *progress = &units->progress.at[unit];
    progress->pushed_for = pusher && pusher->push_depth < UINT8_MAX ? pusher->pushes_for : NONE;
    progress->push_depth = pusher ? (uint8_t)(pusher->push_depth + 1) : 0;
    Precedence bides_for =
        units->journey.at[unit].formation_status ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
    if ((pusher && rank_precedence(pusher->rank) < bides_for) ||
        (units_is_biding(units, unit) && progress_has_time(units, unit) && has_passers_by(around)))
        progress->pushed_tick = units->now.tick;
}

// One that takes long to get up to speed is not held up while it gains on that.
static bool is_getting_under_way(const Units *units, Mover self) {
    float gain = units_type(units, self.unit)->def.acceleration * TICK_SECONDS;
    return SLOW_SHARE * units->top_speed.at[self.unit] > SLOW_TICKS * gain &&
           length(units->avoidance.at[self.unit]) > length(self.velocity) + gain &&
           length(self.velocity) > SLOW_TICKS / 2.0f * gain;
}

static void note_speed(const Units *units, Mover self) {
    uint32_t unit = self.unit;
    Progress *progress = &units->progress.at[unit];
    Vec preferred = units->preferred.at[unit], velocity = units->velocity.at[unit];
    bool slow = (units->wait.at[unit].excused && units->wait.at[unit].reason) ||
                (dot(velocity, preferred) < SLOW_SHARE * length_squared(preferred) &&
                 !is_getting_under_way(units, self));
    float ticks = (float)update_rate_ticks_since(units, units->update_rate.at[unit].moved_at);
    progress->slow_ticks =
        (uint8_t)clamp((float)progress->slow_ticks + (slow ? ticks : -ticks), 0, SLOW_TICKS);
    progress->still_ticks = length_squared(velocity) >= squared(STILL_SPEED)
                                ? 0
                                : progress->still_ticks + (progress->still_ticks < SETTLE_TICKS);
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
        units->journey.at[unit].formation_status || units_frozen(units, unit) ||
        !orders->nav->standing.bodies.count)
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
    judgement->state = (uint8_t)state;
    judgement->reason = (uint8_t)reason;
}

static void judge_state(const Orders *orders, Surroundings around, const Move *move, Judgement *judgement) {
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit, now = units->now.tick,
             patience = ticks_of(units_patience(units, unit));
    const Progress *progress = &units->progress.at[unit];
    const Journey *journey = &units->journey.at[unit];
    const Wait *wait = &units->wait.at[unit];
    uint32_t stuck = now - judgement->clocks.progress;
    bool has_goal = units->has_goal.at[unit],
         there = distance(move->to, units->goal.at[unit]) <= units_tolerance(units, unit);
    bool gives_up = (stuck >= patience && now - progress->calm_tick >= patience && !journey->awaits_route) ||
                    is_fruitless(units, unit, judgement->clocks);
    bool waits = wait->excused ? wait->reason
                               : stuck < 3 * STUCK_TICKS && (progress->waits_for != NONE || wait->reason);
    // Those on their way back go by seniority, and one that has been back has had its turn.
    if (there && judgement->state == MUSTER_YIELDING) units->progress.at[unit].started_tick = now;
    // Whether one on a chase has arrived, or has a spot, is for contact/ to say.
    bool chases = chasing_stage(units, unit) != CHASE_NONE;
    if (chases && journey->chase >= CHASE_SHUFFLING) return;
    if (there && !chases && !(has_goal && orders_passing(orders, unit)) &&
        (gives_up || (progress->still_ticks >= SETTLE_TICKS && !move->turns)))
        conclude(judgement, has_goal ? MUSTER_ARRIVED : journey->rest_state,
                 has_goal ? MUSTER_REASON_SETTLED : journey->rest_reason);
    else if (!has_goal)
        judgement->replaces = !there && (gives_up || spot_is_lost(orders, unit));
    else if (!chases &&
             update_rate_chore_is_due(units, units->update_rate.at[unit].moved_at, unit, 2 * QUICK_TICKS) &&
             place_is_held(orders, unit))
        judgement->replaces = true;
    else if (gives_up)
        conclude(judgement, MUSTER_STALLED, stall_reason(units, around));
    else if (judgement->state != MUSTER_YIELDING && waits && progress->slow_ticks == SLOW_TICKS)
        conclude(judgement, MUSTER_QUEUED, wait->reason ? wait->reason : MUSTER_REASON_BEHIND_OTHERS);
    else if (judgement->state == MUSTER_QUEUED &&
             (!progress->slow_ticks || (!waits && stuck >= 3 * STUCK_TICKS)))
        conclude(judgement, MUSTER_MOVING, MUSTER_REASON_RESUMED);
}

Judgement progress_judge(const Orders *orders, Surroundings around, const Move *move) {
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit, now = units->now.tick;
    Progress *progress = &units->progress.at[unit];
    Judgement judgement = {units->clocks.at[unit], units->state.at[unit], units->journey.at[unit].reason,
                           false};
    if (gains(units, unit, move->to) || (move->turns && has_time_to_turn(units, unit)))
        judgement.clocks.progress = now;
    if (breaks_record(units, unit, move->to)) judgement.clocks.record = now;
    note_speed(units, surroundings_self(around));
    wait_for_causes(units, unit, move, &judgement.clocks);
    note_push(around, move->pusher == NONE ? NULL : &around.batch->snapshots[move->pusher]);
    deadlock_judge(orders, around, now - judgement.clocks.progress);
    bool knocked = surroundings_self(around).flags & MOVER_KNOCKED;
    bool stays_aside = units_is_biding(units, unit) && !is_fruitless(units, unit, judgement.clocks);
    if (knocked || stays_aside || units->wait.at[unit].excused) progress->calm_tick = now;
    if (knocked)
        judgement.replaces =
            judgement.state == MUSTER_YIELDING && !units->has_goal.at[unit]; // it stays where it lands
    if (!knocked && !stays_aside && judgement.state != MUSTER_PLANNING)
        judge_state(orders, around, move, &judgement);
    INVARIANT(judgement.clocks.progress <= now && judgement.clocks.record <= now);
    INVARIANT(judgement.state != MUSTER_ARRIVED ||
              distance(move->to, units->goal.at[unit]) <= units_tolerance(units, unit));
    INVARIANT(judgement.state != MUSTER_QUEUED || judgement.reason);
    return judgement;
}

void progress_stall(Units *units, uint32_t unit, uint32_t cause, muster_reason reason) {
    Progress *progress = &units->progress.at[unit];
    progress->waits_for = cause;
    progress->makes_way_for = NONE;
    progress->is_cornered = progress->has_siding = false;
    if (cause != NONE) progress->cause_at = units->position.at[cause];
    units_set_state(units, unit, MUSTER_STALLED, reason);
}

void progress_settle(Orders *orders, uint32_t unit, Judgement judgement) {
    Units *units = orders->units;
    units->clocks.at[unit] = judgement.clocks;
    if (judgement.replaces)
        orders_place_again(orders, unit);
    else if (judgement.state == MUSTER_STALLED)
        progress_stall(units, unit, units->progress.at[unit].waits_for, judgement.reason);
    else if (judgement.state != units->state.at[unit] || judgement.state == MUSTER_QUEUED)
        units_set_state(units, unit, judgement.state, judgement.reason);
}

void progress_note_flight(Units *units, uint32_t unit) {
    units->clocks.at[unit] = (Clocks){units->now.tick, units->now.tick};
}
