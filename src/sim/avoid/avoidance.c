// The parts of a move that only some units need: final facings, vehicles, hosts, knockbacks and dashes.
#include "sim/avoid/avoidance.h"

#include "sim/avoid/heading.h"

bool avoidance_faces_at_last(const Orders *orders, uint32_t unit, Vec avoidance) {
    const Units *units = orders->units;
    return units->has_goal.at[unit] && !orders_passing(orders, unit) &&
           units_route_left(units, unit) <
               greater(units->radius.at[unit] / 2, units_tolerance(units, unit)) &&
           (units_is_vehicle(units, unit) || length(avoidance) < NUDGE_SHARE * units->top_speed.at[unit]);
}

Vec avoidance_keep_to_cone(Surroundings around, Vec faced, Vec to) {
    Mover self = surroundings_self(around);
    Vec taken = scale(sub(to, self.at), MUSTER_TICKS_PER_SECOND),
        allowed = heading_allow(around.batch->units, self.unit, faced, taken);
    return is_zero(sub(taken, allowed)) ? to : add_scaled(self.at, allowed, TICK_SECONDS);
}

// A host may have said how fast its body goes. Others expect a knocked one to go on as it really does.
void avoidance_mind_outside_forces(Surroundings around) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around);
    Journey *journey = &units->journey.at[self.unit];
    if (journey->reported) units->velocity.at[self.unit] = self.velocity;
    journey->reported = false;
    if (self.flags & MOVER_KNOCKED && !journey->hosted)
        units->avoidance.at[self.unit] = units->velocity.at[self.unit];
}

// It dashes only along its own way: to step aside or back at such a speed would scatter a crowd. Until it has
// dashed, it is judged by its last speed.
void avoidance_leave_to_dash(Surroundings around, Vec velocity, bool drives, Move *move) {
    const Units *units = around.batch->units;
    Mover self = surroundings_self(around);
    Vec whole = scale(velocity, TICK_SECONDS), taken = sub(move->to, self.at);
    Vec way = normalized(units->regulated.at[self.unit]),
        rest = at_most(sub(whole, taken), length(whole) - length(taken)), onward = scale(way, dot(rest, way));
    if (dot(rest, way) <= 0 || (drives && dot(taken, whole) < DRIVING_COSINE * length(taken) * length(whole)))
        return;
    float aside = distance(rest, onward), most = SHARED_STEP_RADII * self.radius;
    move->dash = aside <= most ? rest : drives ? scale(rest, most / aside) : mix(onward, rest, most / aside);
    units->velocity.at[self.unit] =
        at_most(velocity, greater(length(self.velocity), length(taken) * MUSTER_TICKS_PER_SECOND));
}
