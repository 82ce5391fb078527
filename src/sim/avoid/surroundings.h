// What one unit knows of the bodies and walls around it, all as they were when the tick's movement began.
#ifndef SIM_AVOID_SURROUNDINGS_H
#define SIM_AVOID_SURROUNDINGS_H

#include "sim/avoid/half_planes.h"
#include "sim/avoid/kernels.h"
#include "sim/orders/orders.h"
#include "sim/units/crowd.h"

enum { MOST_NEIGHBOURS = 64, MOST_EDGES = MOST_HALF_PLANES - MOST_NEIGHBOURS - 1 };

enum {
    MOVER_ASLEEP = 1 << 0,
    MOVER_FIXED = 1 << 1,     // nothing can move it
    MOVER_KNOCKED = 1 << 2,   // gives way to nobody, and pushes nobody
    MOVER_IN_STREAM = 1 << 3, // keeps its turn among those that go its way, whatever its rank
    MOVER_SHARES_GOAL = 1 << 4,
    MOVER_PARKED = 1 << 5,    // has nowhere to go but back to its spot
    MOVER_SHUT_OUT = 1 << 6,  // a body that will not make way blocks its path
    MOVER_CLOSES_UP = 1 << 7, // has a corner ahead, so it keeps close behind those that go its way
    MOVER_IN_RANKS = 1 << 8,
    MOVER_CHASES = 1 << 9,
    MOVER_FEELS = 1 << 10, // its way hugs whatever stands, so it needs no slack to that
    MOVER_PAUSES = 1 << 11,
};

STATE_BEGIN
// What a unit showed its neighbours at its last update.
typedef struct Snapshot {
    Vec way; // the direction in which it wants to go
    float top_speed;
    uint32_t rank;
    uint16_t flags, push_depth;
    uint32_t pushes_for; // itself, or the unit whose rank it has taken on
} Snapshot;
STATE_END

// A unit as its neighbours see it.
typedef struct Mover {
    Vec at;
    Vec velocity, avoidance;
    float radius;
    uint32_t unit;
    const Snapshot *snapshot;
} Mover;

typedef struct Neighbour {
    const Mover *mover;
    Vec toward;
    float apart, gap;
} Neighbour;

typedef struct Surroundings {
    const Units *units;
    const Mover *self;
    uint32_t neighbour_count, edge_count;
    float safe_step; // no longer step may be taken, if there was more around than can be listed
    Neighbour neighbours[MOST_NEIGHBOURS];
    Mover own, others[MOST_NEIGHBOURS];
    Snapshot sleepers[MOST_NEIGHBOURS];
    Edge edges[MOST_EDGES];
} Surroundings;

Snapshot snapshot_of_awake(const Units *units, uint32_t unit);

// `index` is in Units.awake, and `snapshots` are by unit. Refreshes the unit's own `clearance`.
void surroundings_gather(Surroundings *around, const Orders *orders, const Crowd *crowd,
                         const Kernels *kernels, const Snapshot *snapshots, uint32_t index);

// Adds a limit for each wall, on a vector that is walked for `seconds`.
void surroundings_limit_by_walls(const Surroundings *around, HalfPlanes *limits, float seconds);
bool surroundings_walls_allow(const Surroundings *around, Vec step);

#endif
