// DetourCrowd, and a navmesh baked as Recast's demo bakes it, behind a C interface. Lengths are world units;
// inside, they are scaled so that `radius` is the demo's 0.6 m, which its constants are made for.
#ifndef BENCH_CROWD_SHIM_H
#define BENCH_CROWD_SHIM_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CROWD_DEMO_CELLS = 2, // to a radius
    CROWD_FINE_CELLS = 4,

    CROWD_TILE_CELLS = 128,
    CROWD_TILE_BORDER = CROWD_FINE_CELLS + 3,
    CROWD_TILE_SPAN = CROWD_TILE_CELLS + 2 * CROWD_TILE_BORDER,
    CROWD_MOST_COST_STEPS = 60,
    CROWD_STEPS_PER_COST = 2,
    CROWD_MAX_AGENTS = 16000, // its grid has four 16-bit entries for each
};

typedef struct crowd crowd;

// What a user of DetourCrowd can tune. Whole numbers are floats too, so that one table can set them all.
typedef struct crowd_tuning {
    float rate;       // steps a second; it divides Muster's
    float range;      // collisionQueryRange, in radii
    float separation; // separationWeight; 0 turns it off
    float anticipate; // 1 for DT_CROWD_ANTICIPATE_TURNS
    float shortcuts;  // 1 for DT_CROWD_OPTIMIZE_VIS
    // dtObstacleAvoidanceParams. A depth of 0 turns avoidance off.
    float divisions, rings, depth, bias, horizon;
    float desired_weight, current_weight, side_weight, impact_weight;
} crowd_tuning;

typedef struct crowd_def {
    uint32_t columns, rows; // of tiles
    float radius;           // that the mesh is baked for
    int cells;              // to that radius
    float largest_radius;
    uint32_t capacity;
    const muster_link *links; // borrowed
    uint32_t link_count;
    crowd_tuning tuning;
} crowd_def;

crowd *crowd_create(const crowd_def *def); // NULL for want of memory
void crowd_destroy(crowd *peer);

// `cells` is CROWD_TILE_SPAN square, with 0 for a wall, 1 for plain ground, and more for each step of cost
// above that. It replaces the tile that was there.
bool crowd_bake_tile(crowd *peer, uint32_t column, uint32_t row, const uint8_t *cells);

// The agent's number, or -1 if there is no room.
int crowd_add(crowd *peer, const muster_type_def *type, muster_vec position, muster_vec velocity);

// Finds the whole path at once. DetourCrowd's own queue would keep a large crowd waiting for minutes.
// False for want of memory, and the agent then stands still.
bool crowd_send(crowd *peer, int agent, muster_vec goal);

void crowd_stop(crowd *peer, int agent);
void crowd_remove(crowd *peer, int agent);
void crowd_set_pace(crowd *peer, int agent, float speed, float acceleration);

void crowd_step(crowd *peer); // by one step of its own rate
muster_vec crowd_position(crowd *peer, int agent);
muster_vec crowd_velocity(crowd *peer, int agent); // without pushes
bool crowd_is_jumping(crowd *peer, int agent);
float crowd_way_left(crowd *peer, int agent); // roughly, but it falls as the agent gets on

// Where a shove along the mesh would leave it.
muster_vec crowd_slide(crowd *peer, int agent, muster_vec by);

// DetourCrowd has no fixed agents, so one that was pushed is put back.
void crowd_pin(crowd *peer, int agent, muster_vec position);

#ifdef __cplusplus
}
#endif

#endif
