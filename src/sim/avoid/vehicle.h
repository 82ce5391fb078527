// How a vehicle drives. Within a cone around its heading it moves as any unit does, so the rules of traffic
// hold for it. For a way outside that cone it takes an arc, or turns on the spot, and it gives way by nudges.
#ifndef SIM_AVOID_VEHICLE_H
#define SIM_AVOID_VEHICLE_H

#include "sim/orders/orders.h"

// The arc that takes it toward its regulated velocity.
Vec vehicle_arc(const Orders *orders, uint32_t unit, Vec regulated);

// Turns it, given the arc and what was left of that after giving way. Returns whether it turns toward its own
// way.
bool vehicle_turn(Units *units, uint32_t unit, Vec arc, Vec avoidance);

#endif
