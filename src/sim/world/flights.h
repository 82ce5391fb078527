// Units in the air. Each flies straight at its landing, and comes down once that is free. Idle units are sent
// off a landing. If it stays taken, the unit makes for the nearest free ground instead.
#ifndef SIM_WORLD_FLIGHTS_H
#define SIM_WORLD_FLIGHTS_H

#include "sim/world/world.h"

// After the units on the ground have moved.
void flights_run(muster_world *world);

#endif
