// Turns a unit to face the way that it goes.
#ifndef SIM_AVOID_HEADING_H
#define SIM_AVOID_HEADING_H

#include "sim/base/wide_vec.h"
#include "sim/units/units.h"

#define ALIGNED_SINE 0.005f

// Eases the headings of some units on foot toward their velocities.
WIDE WideVec headings_follow(WideTest lanes, WideVec heading, WideVec velocity, Wide top_speed) {
    Wide least = HEADING_LEAST_SPEED * top_speed, along = wide_dot(velocity, heading);
    lanes &= (wide_dot(velocity, velocity) >= least * least) &
             ~((along > 0) & (wide_abs(wide_cross(velocity, heading)) < ALIGNED_SINE * along));
    if (!wide_bits(lanes)) return heading;
    WideVec ahead = wide_normalized(velocity),
            sideways = wide_scale(wide_right_of(heading),
                                  wide_pick(wide_cross(heading, ahead) < 0, wide_of(-2), wide_of(2)));
    ahead = wide_pick_vec(wide_dot(ahead, heading) < 0, sideways, ahead);
    return wide_pick_vec(
        lanes, wide_normalized(wide_add_scaled(heading, wide_sub(ahead, heading), wide_of(HEADING_SHARE))),
        heading);
}

// Likewise, for one.
void heading_follow(const Units *units, uint32_t unit, Vec velocity);

// Turns toward a direction, as fast as the unit may. Returns whether it still has to turn on.
bool heading_turn(Units *units, uint32_t unit, Vec way);

// UnitType.turn for a turn rate.
Vec heading_turn_of(float turn_rate);

// A vehicle's velocity, cut to a nudge unless it is near both its heading and the one `before` this tick's
// turn.
Vec heading_allow(const Units *units, uint32_t unit, Vec before, Vec velocity);

#define TRAVEL_COSINE 0.875f // a little under 30 degrees

#endif
