// The peer's navmesh, baked from a world's true walls.
#ifndef BENCH_PEER_GROUND_H
#define BENCH_PEER_GROUND_H

#include "bench/crowd_shim.h"

// Sets the tiles that a map of this size needs for `def->radius`.
void peer_ground_measure(crowd_def *def, muster_vec size);

// False for want of memory.
bool peer_ground_bake(crowd *agents, const crowd_def *def, const muster_world *world, muster_vec size);

#endif
