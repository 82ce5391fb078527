// Vehicles in the ranks. Each faces the way that its slot is about to go, and the anchor creeps until they
// do.
#ifndef SIM_FORMATION_VEHICLES_H
#define SIM_FORMATION_VEHICLES_H

#include "sim/formation/formations.h"

// Gives the vehicles among Formations.members their bearings. Returns the pace that they are ready for.
float vehicles_take_bearings(const Formations *formations, const Formation *formation, Vec way);

// Whether a vehicle is still swinging round to where it wants to go.
bool vehicle_is_turning(const Units *units, uint32_t unit);

#endif
