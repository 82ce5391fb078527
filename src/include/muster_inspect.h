// Read-only views of a world's internals, for overlays and tests. Unlike muster.h, this header may change.
// Pointers stay valid until the next command, step or restore.
#ifndef MUSTER_INSPECT_H
#define MUSTER_INSPECT_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

// Every unit, as arrays of `count` rows in no particular order. A row whose id is null is empty.
typedef struct muster_bodies {
    uint32_t count;
    const muster_unit_id *id;
    const muster_vec *position;
    const muster_vec *velocity; // the last tick began at position - velocity / MUSTER_TICKS_PER_SECOND
    const muster_vec *wanted;   // the velocity that it would have had with nobody in its way
    const muster_vec *heading;  // a unit vector
    const muster_vec *goal;     // only where has_goal is set
    const uint8_t *has_goal;
    const float *radius;
    const uint8_t *state; // a muster_state
    const uint32_t *tag;
    const muster_type_id *type;
} muster_bodies;

muster_bodies muster_inspect_bodies(const muster_world *world);

// The unit's position, the corners left of its route, and its goal. Returns how many points were written.
uint32_t muster_inspect_route(const muster_world *world, muster_unit_id unit, muster_vec *points,
                              uint32_t capacity);

// The clicks of the unit's present order and of those queued after it. Returns how many were written.
uint32_t muster_inspect_waypoints(const muster_world *world, muster_unit_id unit, muster_vec *points,
                                  uint32_t capacity);

// Each radius that has been spawned is a size class, with a navmesh and gates of its own.
uint32_t muster_inspect_size_count(const muster_world *world);
float muster_inspect_size_radius(const muster_world *world, uint32_t size_class);

typedef struct muster_polygon {
    muster_vec points[6]; // convex
    uint32_t point_count;
    uint32_t wall_edges; // bit i: nothing lies across the edge from point i to the next
    uint32_t region;     // polygons that are connected share one
} muster_polygon;

// Visits the polygons of every navmesh tile that touches the box.
void muster_inspect_navmesh(const muster_world *world, uint32_t size_class, muster_vec low, muster_vec high,
                            void (*visit)(void *context, const muster_polygon *polygon), void *context);

typedef struct muster_planner_info {
    uint32_t waiting;    // plans in the queue, the one under way included
    uint64_t searches;   // finished so far
    uint32_t work_spent; // in the last tick, out of the `planning_budget` setting
} muster_planner_info;

muster_planner_info muster_inspect_planner(const muster_world *world);

// Units that the last tick had to look at. The rest are asleep.
uint32_t muster_inspect_awake_count(const muster_world *world);

#ifdef __cplusplus
}
#endif

#endif
