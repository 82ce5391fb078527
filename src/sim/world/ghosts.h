// Ghosts that are done with their orders turn solid, each on free ground.
#ifndef SIM_WORLD_GHOSTS_H
#define SIM_WORLD_GHOSTS_H

#include "sim/world/world.h"

// Once all bodies have moved and landed. One that rests on another body is sent to the nearest free ground.
void ghosts_settle(muster_world *world);

#endif
