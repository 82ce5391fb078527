// Turns a unit to face the way that it goes.
#ifndef SIM_AVOID_HEADING_H
#define SIM_AVOID_HEADING_H

#include "sim/units/units.h"

// For a unit that is no vehicle.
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
