// The movement phase. Each unit reads the others as they were before it, and writes only itself, so neither
// the order of units nor the number of threads can change the result.
#include "sim/motion/motion.h"

#include "sim/motion/coasting.h"
#include "sim/motion/heading.h"
#include "sim/motion/judge.h"
#include "sim/motion/step.h"
#include "sim/motion/vehicle.h"
#include "sim/orders/trades.h"
#include "sim/traffic/rank.h"
#include "sim/units/update_rate.h"
#include <string.h>

#define NEW_VELOCITY_SHARE 0.4f // in a crowd; damps the jostling
#define WARY_SPEED 1.0f
#define BACKING_SPEED 10.0f
#define SHORT_RETURN_RADII 5.0f
#define STEADY_SPEED 2.0f // a smaller change of velocity needs no easing

enum {
    GRAIN = 128,
    COAST_GRAIN = 2048,
    WARY_TICKS = 18,
    TRADE_PERIOD = 16,
    NEAR_RELAXATION = 2,
    FAR_RELAXATION = 8
};

typedef struct Job {
    Motion *motion;
    const Orders *orders;
    const Traffic *traffic;
} Job;

bool motion_reserve(Motion *motion, Memory *memory, uint32_t count) {
    return crowd_reserve(&motion->crowd, memory, count) &&
           (count <= motion->bearings.count || array_resize(memory, &motion->bearings, count, 0)) &&
           array_reserve(memory, &motion->thinkers, count) &&
           array_reserve(memory, &motion->proposals, count);
}

void motion_free(Motion *motion, Memory *memory) {
    crowd_free(&motion->crowd, memory);
    array_free(memory, &motion->thinkers);
    array_free(memory, &motion->proposals);
}

// Braking is instant; turning in a crowd and speeding up are not.
static Vec ease(const Surroundings *around, Vec intent, float acceleration) {
    Vec before = around->self->velocity;
    if (distance_squared(before, intent) <= squared(lesser(STEADY_SPEED, acceleration * TICK_SECONDS)))
        return intent;
    float speed = length(intent);
    bool onward = dot(before, intent) > 0;
    if (onward && around->neighbour_count)
        intent = scale(normalized(mix(before, intent, NEW_VELOCITY_SHARE)), speed);
    return at_most(intent, (onward ? length(before) : 0) + acceleration * TICK_SECONDS);
}

static void propose_trades(const Orders *orders, const Surroundings *around, const Mover *hindrance,
                           Proposal *proposal) {
    const Units *units = orders->units;
    uint32_t unit = around->self->unit;
    uint8_t last = units->update_rate.at[unit].moved_at;
    bool is_far = units_route_left(units, unit) > 2 * orders_of(orders, unit)->spread,
         in_ranks = units->path.at[unit].in_ranks;
    uint32_t period =
        in_ranks ? TRADE_PERIOD * FAR_RELAXATION
                 : update_rate_relaxed(units, TRADE_PERIOD, is_far ? FAR_RELAXATION : NEAR_RELAXATION);
    if (hindrance &&
        update_rate_chore_is_due(units, last, unit,
                                 is_far ? update_rate_relaxed(units, 2, 4 * FAR_RELAXATION) : 2) &&
        trade_suits_neighbours(orders, unit, hindrance->unit))
        proposal->near_partner = hindrance->unit;
    if (!in_ranks && update_rate_chore_is_due(units, last, unit, period) &&
        units->path.at[unit].waypoint == NONE)
        for (uint32_t i = 0; i < around->neighbour_count && proposal->near_partner == NONE; i++)
            if (trade_suits_neighbours(orders, unit, around->neighbours[i].mover->unit))
                proposal->near_partner = around->neighbours[i].mover->unit;
    if (update_rate_chore_is_due(units, last, unit, period) && units->has_goal.at[unit])
        proposal->far_partner = trade_find_far_partner(orders, unit);
}

// Whether it is on its place, or as good as, and has a facing to take there.
static bool faces_at_last(const Orders *orders, uint32_t unit, Vec intent) {
    const Units *units = orders->units;
    return !is_zero(orders_of(orders, unit)->facing) && units->has_goal.at[unit] &&
           !orders_passing(orders, unit) &&
           units_route_left(units, unit) <
               greater(units->radius.at[unit] / 2, orders->settings->arrival_tolerance) &&
           (units_is_vehicle(units, unit) || length(intent) < NUDGE_SHARE * units->top_speed.at[unit]);
}

// Sliding along a body or a wall may take a step out of the vehicle's cone. A part of a safe step is safe.
static Step drive_safely(const Surroundings *around, Vec faced, Vec velocity) {
    const Mover *self = around->self;
    Step step =
        step_safely(around, scale(heading_allow(around->units, self->unit, faced, velocity), TICK_SECONDS));
    Vec taken = scale(sub(step.to, self->at), MUSTER_TICKS_PER_SECOND),
        allowed = heading_allow(around->units, self->unit, faced, taken);
    if (!is_zero(sub(taken, allowed))) step.to = add_scaled(self->at, allowed, TICK_SECONDS);
    return step;
}

// One that has just had to back off would only walk into the same push again, so it waits a moment.
static Vec after_push(const Units *units, uint32_t unit, Vec desired) {
    uint32_t backed = units->progress.at[unit].backed_tick;
    return backed && units->now.tick < backed + WARY_TICKS ? at_most(desired, WARY_SPEED) : desired;
}

static void move_unit(const Job *job, uint32_t thinker, Surroundings *around) {
    const Orders *orders = job->orders;
    Units *units = orders->units;
    const Motion *motion = job->motion;
    surroundings_gather(around, orders, &motion->crowd, motion->kernels, motion->bearings.at,
                        motion->thinkers.at[thinker]);
    const Mover *self = around->self;
    uint32_t unit = self->unit;
    Courtesy courtesy = {.intent = self->mind->flags & MOVER_FIXED ? vec(0, 0) : units->regulated.at[unit],
                         .wakes = {NONE, NONE}};
    Vec velocity = courtesy.intent, faced = units->heading.at[unit];
    bool walks = !(self->mind->flags & (MOVER_FIXED | MOVER_KNOCKED)),
         drives = walks && units_is_vehicle(units, unit), turns = false;
    if (walks) {
        Vec desired = at_most(courtesy.intent, self->mind->top_speed);
        desired = after_push(units, unit, desired);
        if (drives) desired = vehicle_arc(orders, unit, desired);
        courtesy.intent = desired;
        if (orders->settings->give_way != 0)
            courtesy = right_of_way(around, desired, units_route_left(units, unit));
        bool faces = faces_at_last(orders, unit, courtesy.intent);
        if (faces)
            turns = heading_turn(units, unit, orders_of(orders, unit)->facing);
        else if (drives)
            turns = vehicle_turn(units, unit, desired, courtesy.intent);
        walks = !faces && !drives;
        velocity = ease(around, courtesy.intent, units_type(units, unit)->def.acceleration);
    }
    Step step =
        drives ? drive_safely(around, faced, velocity) : step_safely(around, scale(velocity, TICK_SECONDS));

    Journey *journey = &units->journey.at[unit];
    if (journey->hosted) step.to = self->at;
    units->progress.at[unit].halted = courtesy.halted;
    if (!journey->reported) units->velocity.at[unit] = scale(sub(step.to, self->at), MUSTER_TICKS_PER_SECOND);
    journey->reported = false;
    units->avoidance.at[unit] =
        self->mind->flags & MOVER_KNOCKED && !journey->hosted ? units->velocity.at[unit] : courtesy.intent;
    units->clearance.at[unit] = greater(units->clearance.at[unit] - distance(step.to, self->at), 0);
    if (walks) heading_follow(units, unit, units->velocity.at[unit]);
    if (courtesy.pusher && dot(units->velocity.at[unit], self->mind->way) < -BACKING_SPEED &&
        !(self->mind->flags & MOVER_PARKED) && !units->journey.at[unit].formation_status)
        units->progress.at[unit].backed_tick = units->now.tick;
    const Mover *hindrance = courtesy.pusher      ? courtesy.pusher
                             : courtesy.hindrance ? courtesy.hindrance
                                                  : step.blocker;
    Proposal *proposal = &motion->proposals.at[thinker];
    *proposal = (Proposal){.state = units->state.at[unit],
                           .reason = units->journey.at[unit].reason,
                           .wakes = {courtesy.wakes[0], courtesy.wakes[1]},
                           .near_partner = NONE,
                           .far_partner = NONE,
                           .turns = turns,
                           .unit = unit,
                           .to = step.to};
    propose_trades(orders, around, hindrance, proposal);
    judge_unit(orders, around, &(Hindrances){courtesy.pusher, courtesy.hindrance, step.blocker}, proposal);
    coasting_grant(orders, around, &courtesy, proposal);
}

static void coast_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    Motion *motion = job->motion;
    uint32_t *thinkers = motion->thinkers.at + begin;
    uint32_t count = motion->kernels->coast(&motion->crowd, units, begin, end, thinkers);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = units->awake.at[thinkers[i]];
        motion->bearings.at[unit] = bearing_of_awake(units, &job->traffic->passages.at[unit], unit);
    }
    memset(thinkers + count, 0xff, (end - begin - count) * sizeof *thinkers);
}

static void move_run(void *context, uint32_t begin, uint32_t end) {
    Surroundings around;
    const Job *job = context;
    const Units *units = job->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        if (i + 1 < end) update_rate_prefetch(units, units->awake.at[job->motion->thinkers.at[i + 1]]);
        move_unit(job, i, &around);
    }
}

void motion_sort(Motion *motion, Orders *orders) {
    crowd_sort(&motion->crowd, orders->units, orders->nav->workers);
    coasting_mind_sleepers(&motion->crowd, orders->units);
}

void motion_coast(Motion *motion, Orders *orders, const Traffic *traffic) {
    uint32_t count = orders->units->awake.count, *thinkers = motion->thinkers.at, kept = 0;
    workers_run(orders->nav->workers, coast_run, &(Job){motion, orders, traffic}, count, COAST_GRAIN);
    for (uint32_t i = 0; i < count; i++) {
        thinkers[kept] = thinkers[i];
        kept += thinkers[i] != NONE;
    }
    motion->proposals.count = motion->thinkers.count = kept;
}

void motion_move(Motion *motion, Orders *orders) {
    workers_run(orders->nav->workers, move_run, &(Job){motion, orders, NULL}, motion->thinkers.count, GRAIN);
    for (uint32_t i = 0; i < motion->proposals.count; i++)
        orders->units->position.at[motion->proposals.at[i].unit] = motion->proposals.at[i].to;
}

void motion_disturb(Orders *orders, uint32_t unit, muster_reason reason) {
    Units *units = orders->units;
    muster_state state = units->state.at[unit];
    if (state_is_active(state)) return;
    if (state != MUSTER_STALLED) {
        units->journey.at[unit].rest_state = (uint8_t)state;
        units->journey.at[unit].rest_reason = units->journey.at[unit].reason;
        units->path.at[unit] = path_straight(units->goal.at[unit], units->goal.at[unit]);
    }
    units_reset_progress(units, unit);
    units_set_state(units, unit, state == MUSTER_STALLED ? MUSTER_MOVING : MUSTER_YIELDING, reason);
}

static bool only_returns(const Motion *motion, const Units *units, uint32_t unit) {
    return rank_precedence(motion->bearings.at[unit].rank) >= PRECEDENCE_RETURNING ||
           units->journey.at[unit].reason == MUSTER_REASON_MAKING_WAY;
}

// Two whose ways back cross each other's spots would take turns for ever, so a sleeper tires of such units.
// It bears longer with one that was carried far, which has a crowd to get through. Whoever is pushed speaks
// for the pusher.
static void wake(const Motion *motion, Orders *orders, uint32_t waker, uint32_t sleeper) {
    Units *units = orders->units;
    uint32_t pusher = units->progress.at[waker].pushed_for, cause = pusher == NONE ? waker : pusher;
    bool idly = only_returns(motion, units, waker) && only_returns(motion, units, cause);
    bool is_far = units->state.at[cause] == MUSTER_YIELDING &&
                  units_route_left(units, cause) > SHORT_RETURN_RADII * units->radius.at[cause];
    uint8_t *bounces = &units->journey.at[sleeper].bounces;
    if (idly && *bounces >= (is_far ? 2 * MOST_BOUNCES : MOST_BOUNCES)) return;
    *bounces = idly ? *bounces + 1 : 0;
    motion_disturb(orders, sleeper, MUSTER_REASON_MAKING_WAY);
    // To wake is no service, or one that cannot give way would keep its waker waiting for ever.
    Progress *progress = &units->progress.at[sleeper];
    progress->rested_tick = units->now.tick;
    progress->served_tick = units->progress.at[waker].served_tick;
}

// States come first, since they were judged before anyone's goal was traded or anyone was woken.
void motion_settle(Motion *motion, Orders *orders) {
    Units *units = orders->units;
    const Proposal *proposals = motion->proposals.at;
    for (uint32_t i = 0; i < motion->proposals.count; i++) {
        uint32_t unit = proposals[i].unit;
        if (proposals[i].replaces)
            orders_place_again(orders, unit);
        else if (proposals[i].state != units->state.at[unit] || proposals[i].state == MUSTER_QUEUED)
            units_set_state(units, unit, proposals[i].state, proposals[i].reason);
    }
    for (uint32_t i = 0; i < motion->proposals.count; i++) {
        uint32_t unit = proposals[i].unit;
        if (proposals[i].near_partner != NONE) trade_with_neighbour(orders, unit, proposals[i].near_partner);
        if (proposals[i].far_partner != NONE) trade_with_far_partner(orders, unit, proposals[i].far_partner);
        for (int k = 0; k < MOST_WAKES && proposals[i].wakes[k] != NONE; k++) {
            uint32_t sleeper = proposals[i].wakes[k];
            if (!state_is_active(units->state.at[sleeper]) && !trade_with_neighbour(orders, unit, sleeper))
                wake(motion, orders, unit, sleeper);
        }
    }
}
