// What a batch of units knows of the bodies and walls around them, all as they were when the tick's movement
// began. Each unit has a lane, and its neighbours fill that lane of the first few slots.
#ifndef SIM_AVOID_SURROUNDINGS_H
#define SIM_AVOID_SURROUNDINGS_H

#include "sim/base/wide_vec.h"
#include "sim/orders/orders.h"
#include "sim/units/crowd.h"

enum { MOST_NEIGHBOURS = 64, MOST_EDGES = 32 };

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
    PUSH_DEPTH_SHIFT = 16,
};

STATE_BEGIN
// What a unit showed its neighbours at its last update.
typedef struct Snapshot {
    Vec way; // the direction in which it wants to go
    uint32_t rank;
    uint32_t flags;      // and above PUSH_DEPTH_SHIFT, its place in the chain of pushes
    uint32_t pushes_for; // itself, or the unit whose rank it has taken on
} Snapshot;
STATE_END

// Units as their neighbours see them, by lane.
typedef struct MoverLanes {
    VecLanes at, velocity, avoidance, way;
    float radius[MOST_LANES];
    uint32_t unit[MOST_LANES], rank[MOST_LANES], flags[MOST_LANES];
} MoverLanes;

typedef struct Slot {
    MoverLanes other;
    VecLanes toward;
    float apart[MOST_LANES], gap[MOST_LANES];
} Slot;

typedef struct Batch {
    _Alignas(MOST_LANES * sizeof(float)) MoverLanes self;
    float top_speed[MOST_LANES];
    Slot slots[MOST_NEIGHBOURS];
    uint32_t neighbour_count[MOST_LANES], edge_count[MOST_LANES];
    float safe_step[MOST_LANES]; // no longer step may be taken, if there was more around than can be listed
    Edge edges[MOST_LANES][MOST_EDGES];
    uint32_t size;                  // the lanes in use
    uint32_t slot_count;            // the most neighbours that any has
    uint32_t by_walls, by_sleepers; // a bit for each lane that has some near
    const Orders *orders;
    const Units *units;
    const Crowd *crowd;
    const Snapshot *snapshots; // by unit
} Batch;

// One unit's part of a batch, for the rules that few need at a time.
typedef struct Surroundings {
    const Batch *batch;
    uint32_t lane;
} Surroundings;

typedef struct Mover {
    Vec at, velocity, avoidance, way;
    float radius;
    uint32_t unit, rank, flags;
} Mover;

static inline Mover mover_in(const MoverLanes *movers, uint32_t lane) {
    return (Mover){vec_in(&movers->at, lane),
                   vec_in(&movers->velocity, lane),
                   vec_in(&movers->avoidance, lane),
                   vec_in(&movers->way, lane),
                   movers->radius[lane],
                   movers->unit[lane],
                   movers->rank[lane],
                   movers->flags[lane]};
}

static inline Mover surroundings_self(Surroundings around) {
    return mover_in(&around.batch->self, around.lane);
}

static inline float surroundings_top_speed(Surroundings around) {
    return around.batch->top_speed[around.lane];
}

static inline uint32_t surroundings_count(Surroundings around) {
    return around.batch->neighbour_count[around.lane];
}

static inline Mover surroundings_other(Surroundings around, uint32_t slot) {
    return mover_in(&around.batch->slots[slot].other, around.lane);
}

void snapshot_take(const Units *units, uint32_t unit, Snapshot *snapshot);

// In a large crowd a unit's rows are seldom in the cache, so they are asked for first.
static inline void snapshot_prefetch(const Units *units, uint32_t unit, const Snapshot *snapshots) {
    __builtin_prefetch(&snapshots[unit]);
    __builtin_prefetch(&units->regulated.at[unit]);
    __builtin_prefetch(&units->path.at[unit].in_ranks);
    __builtin_prefetch(&units->journey.at[unit].chase);
    __builtin_prefetch(&units->progress.at[unit].pushed_for);
    __builtin_prefetch(&units->progress.at[unit].slow_ticks);
    __builtin_prefetch(&units->rank.at[unit]);
    __builtin_prefetch(&units->clocks.at[unit]);
}

// For a unit with more awake neighbours than there are slots: keeps the nearest.
void surroundings_gather_crush(Batch *batch, uint32_t lane, const CrowdGrid *grid, float reach);

// A sleeper is a neighbour if its body comes this near to a unit's centre.
static inline float surroundings_sleeper_range(float radius, float reach) {
    return 2 * reach - radius;
}

void surroundings_gather_sleepers(Batch *batch, uint32_t lane, float reach);

// Refreshes the unit's own `clearance`.
void surroundings_gather_walls(Batch *batch, uint32_t lane, float reach);

bool surroundings_walls_allow(Surroundings around, Vec step);

// Whether it would end deeper in a wall than touching, and than it is now.
bool surroundings_sinks_in_wall(Surroundings around, Vec to);

#endif
