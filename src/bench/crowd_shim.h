// DetourCrowd, and a navmesh baked as Recast's demo bakes it, behind a C interface. Lengths are world units;
// inside, they are scaled so that `radius` is the demo's 0.6 m, which its constants are made for.
#ifndef BENCH_CROWD_SHIM_H
#define BENCH_CROWD_SHIM_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CROWD_CELLS_PER_RADIUS = 2,
    CROWD_TILE_CELLS = 128,
    CROWD_TILE_BORDER = CROWD_CELLS_PER_RADIUS + 3,
    CROWD_TILE_SPAN = CROWD_TILE_CELLS + 2 * CROWD_TILE_BORDER,
    CROWD_MAX_AGENTS = 16000, // its grid has four 16-bit entries for each
};

typedef struct crowd crowd;

typedef struct crowd_def {
    uint32_t columns, rows; // of tiles
    float radius;           // that the mesh is baked for
    float largest_radius;
    uint32_t capacity;
    bool tuned; // looks 4 radii around and samples 22 velocities, where the demo has 12 and 45
} crowd_def;

crowd *crowd_create(const crowd_def *def); // NULL for want of memory
void crowd_destroy(crowd *peer);

// `cells` is CROWD_TILE_SPAN square, with 0 for a wall. It replaces the tile that was there.
bool crowd_bake_tile(crowd *peer, uint32_t column, uint32_t row, const uint8_t *cells);

// The agent's number, or -1 if there is no room.
int crowd_add(crowd *peer, const muster_type_def *type, muster_vec position, muster_vec velocity);

// Finds the whole path at once. DetourCrowd's own queue would keep a large crowd waiting for minutes.
void crowd_send(crowd *peer, int agent, muster_vec goal);

void crowd_step(crowd *peer);
void crowd_read(crowd *peer, int agent, muster_vec *position, muster_vec *velocity);

#ifdef __cplusplus
}
#endif

#endif
