// The table of a world's state, which drives the hash, the snapshot and the freeing of arrays.
#ifndef SIM_WORLD_STATE_H
#define SIM_WORLD_STATE_H

#include "sim/world/world.h"

void state_free(muster_world *world);

#endif
