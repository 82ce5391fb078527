// The ground in a shape that a type can stand on, and whether a unit can get to any of it.
#ifndef PLAY_REGION_GROUND_H
#define PLAY_REGION_GROUND_H

#include "muster.h"

enum { REGION_MOST_PIECES = 32 };

// A spot on each piece of ground that touches the shape and is not joined to another. The navmesh keeps a
// little farther from the walls than a body must, so ground within a radius counts. Zeroed, it is not
// yet surveyed.
typedef struct region_ground {
    bool is_surveyed;
    bool is_unknown; // it has too many pieces, or the type has no navmesh, and so counts as in reach
    muster_type_id type;
    muster_vec spots[REGION_MOST_PIECES];
    uint32_t pieces[REGION_MOST_PIECES];
    uint32_t count;
} region_ground;

// `ground` keeps the survey for the next call with the same shape and walls.
bool region_ground_is_in_reach(region_ground *ground, const muster_world *world, const muster_shape *shape,
                               muster_type_id type, muster_vec from);

// A point that is in the shape or on its outline: its middle, where that is.
muster_vec shape_anchor(const muster_shape *shape);

float point_distance(muster_vec a, muster_vec b);
muster_vec point_between(muster_vec a, muster_vec b, float share);

#endif
