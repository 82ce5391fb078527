// The peer's navmesh, baked from a world's true walls.
#ifndef BENCH_PEER_GROUND_H
#define BENCH_PEER_GROUND_H

#include "bench/crowd_shim.h"
#include "play/session.h"

// Sets the tiles that a map of this size needs for `def->radius`.
void peer_ground_measure(crowd_def *def, muster_vec size);

// What a crowd's mesh was baked from. Zeroed, it has no tiles yet.
typedef struct peer_ground {
    uint64_t *hashes; // of each tile's cells
    uint32_t map_revision;
} peer_ground;

// Bakes the tiles that differ. False for want of memory.
bool peer_ground_bake(peer_ground *ground, crowd *agents, const crowd_def *def, const session *play);
void peer_ground_free(peer_ground *ground);

// What the ground there costs a type. Where areas overlap the last counts, as in Muster.
float peer_ground_cost(const session *play, muster_type_id type, muster_vec at);

#endif
