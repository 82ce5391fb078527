// Gives way, eases the velocity, and takes the safe step.
#include "sim/avoid/avoidance.h"

#include "sim/avoid/heading.h"
#include "sim/avoid/step.h"
#include "sim/avoid/vehicle.h"
#include "sim/base/invariant.h"
#include "sim/units/update_rate.h"

// Braking and turning are instant, and speeding up is not.
static Vec ease(const Surroundings *around, Vec avoidance, float acceleration) {
    Vec before = around->self->velocity;
    if (distance_squared(before, avoidance) <= squared(lesser(STILL_SPEED, acceleration * TICK_SECONDS)))
        return avoidance;

    bool onward = dot(before, avoidance) > 0;
    return at_most(avoidance, (onward ? length(before) : 0) + acceleration * TICK_SECONDS);
}

// Whether it is on its place, or as good as, and has a facing to take there.
static bool faces_at_last(const Orders *orders, uint32_t unit, Vec avoidance) {
    const Units *units = orders->units;
    return !is_zero(orders_of(orders, unit)->facing) && units->has_goal.at[unit] &&
           !orders_passing(orders, unit) &&
           units_route_left(units, unit) <
               greater(units->radius.at[unit] / 2, units_tolerance(units, unit)) &&
           (units_is_vehicle(units, unit) || length(avoidance) < NUDGE_SHARE * units->top_speed.at[unit]);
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

// It dashes only along its own way: to step aside or back at such a speed would scatter a crowd. Until it has
// dashed, it is judged by its last speed.
static void leave_to_dash(const Surroundings *around, Vec velocity, bool drives, Move *move) {
    const Mover *self = around->self;
    Vec whole = scale(velocity, TICK_SECONDS), taken = sub(move->to, self->at);
    Vec way = normalized(around->units->regulated.at[self->unit]),
        rest = at_most(sub(whole, taken), length(whole) - length(taken)), onward = scale(way, dot(rest, way));
    if (dot(rest, way) <= 0 || (drives && dot(taken, whole) < DRIVING_COSINE * length(taken) * length(whole)))
        return;
    float aside = distance(rest, onward), most = SHARED_STEP_RADII * self->radius;
    move->dash = aside <= most ? rest : drives ? scale(rest, most / aside) : mix(onward, rest, most / aside);

    around->units->velocity.at[self->unit] =
        at_most(velocity, greater(length(self->velocity), length(taken) * MUSTER_TICKS_PER_SECOND));
}

Move avoidance_move(const Orders *orders, const Surroundings *around) {
    Units *units = orders->units;
    const Mover *self = around->self;
    uint32_t unit = self->unit, flags = self->snapshot->flags;
    Move move = {.courtesy = {.avoidance = flags & MOVER_FIXED ? vec(0, 0) : units->regulated.at[unit],
                              .wakes = {NONE, NONE}}};
    Vec velocity = move.courtesy.avoidance, faced = units->heading.at[unit];
    bool walks = !(flags & (MOVER_FIXED | MOVER_KNOCKED)), drives = walks && units_is_vehicle(units, unit);
    if (walks) {
        velocity = at_most(velocity, self->snapshot->top_speed);
        if (drives) velocity = vehicle_arc(orders, unit, velocity);
        move.courtesy.avoidance = velocity;
        if (orders->settings->give_way != 0)
            move.courtesy = right_of_way(around, velocity, units_route_left(units, unit),
                                         orders_is_shifting(orders, unit));
        bool faces = faces_at_last(orders, unit, move.courtesy.avoidance);
        if (faces)
            move.turns = heading_turn(units, unit, orders_of(orders, unit)->facing);
        else if (drives)
            move.turns = vehicle_turn(units, unit, velocity, move.courtesy.avoidance);
        walks = !faces && !drives;
        velocity = ease(around, move.courtesy.avoidance, units_type(units, unit)->def.acceleration);
    }
    float fastest = update_rate_longest_step(units, unit) * MUSTER_TICKS_PER_SECOND;
    bool dashes = !(flags & MOVER_KNOCKED) && fastest < FAR_AWAY && length(velocity) > fastest;
    if (dashes && drives) velocity = heading_allow(units, unit, faced, velocity);
    Vec shared = dashes ? at_most(velocity, fastest) : velocity;
    Step step =
        drives ? drive_safely(around, faced, shared) : step_safely(around, scale(shared, TICK_SECONDS));
    INVARIANT(step_is_safe(around, step.to));
    Journey *journey = &units->journey.at[unit];
    move.to = journey->hosted ? self->at : step.to;
    move.blocker = step.blocker;
    if (!journey->reported) units->velocity.at[unit] = scale(sub(move.to, self->at), MUSTER_TICKS_PER_SECOND);
    if (dashes && !journey->hosted) leave_to_dash(around, velocity, drives, &move);
    journey->reported = false;
    units->avoidance.at[unit] =
        flags & MOVER_KNOCKED && !journey->hosted ? units->velocity.at[unit] : move.courtesy.avoidance;
    units->clearance.at[unit] = greater(units->clearance.at[unit] - distance(move.to, self->at), 0);
    if (walks) heading_follow(units, unit, units->velocity.at[unit]);
    return move;
}
