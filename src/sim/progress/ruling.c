// Reads a unit's state off its clocks and its body, and puts that into force.
#include "sim/base/invariant.h"
#include "sim/progress/judged.h"
#include "sim/steer/rank.h"
#include "sim/units/chasing.h"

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

static bool has_passers_by(Surroundings around) {
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        Mover other = surroundings_other(around, slot);
        if (!(other.flags & MOVER_PARKED) &&
            length(other.velocity) > SLOW_SHARE * around.batch->units->top_speed.at[other.unit])
            return true;
    }
    return false;
}

static void note_push(const Judged *judged) {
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

static bool gives_up(const Judged *judged, Clocks clocks) {
    const Units *units = judged->units;
    uint32_t idle = judged->now - later(clocks.progress, judged->progress->calm_tick);
    return (idle >= ticks_of(own_or(judged->type->own.patience, units->settings->patience)) &&
            !units->journey.at[judged->unit].awaits_route) ||
           is_fruitless(units, judged->unit, clocks);
}

// Between `moving` and `queued`.
static void judge_queueing(const Judged *judged, Judgement *judgement) {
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

static void judge_state(const Judged *judged, Judgement *judgement) {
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

void ruling_make(const Batch *batch, const Move *moves, uint32_t lane, Judgement *judgement) {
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
