// The table of a world's state, which drives the hash, the snapshot and the freeing of arrays.
#ifndef SIM_WORLD_STATE_H
#define SIM_WORLD_STATE_H

#include "sim/world/world.h"

void state_free(muster_world *world);

// Tells apart builds whose snapshots do not suit each other.
uint64_t state_layout_hash(void);

#endif
