// Laying a shape over the navmesh.
#include "play/region_ground.h"

#include "files/map/shapes.h"
#include "muster_inspect.h"

#include <math.h>

typedef struct survey {
    region_ground *ground;
    const muster_shape *shape;
    muster_vec anchor;
    float margin;
} survey;

// The verdicts rest on it, and hypotf differs from one C library to the next.
float point_distance(muster_vec a, muster_vec b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

muster_vec point_between(muster_vec a, muster_vec b, float share) {
    return (muster_vec){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

muster_vec shape_anchor(const muster_shape *shape) {
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    muster_vec middle = point_between(low, high, 0.5F);
    return shape->kind != MUSTER_SHAPE_POLYGON || shape_covers(shape, middle) ? middle : shape->points[0];
}

// Each stride is the distance to the shape, and so cannot step over it.
static bool edge_touches(const survey *job, muster_vec from, muster_vec to) {
    float length = point_distance(from, to), along = 0;
    while (along < length) {
        float apart = shape_distance(job->shape, point_between(from, to, along / length));
        if (apart <= job->margin) return true;
        along += apart;
    }
    return false;
}

static void note_polygon(void *context, const muster_polygon *polygon) {
    const survey *job = context;
    region_ground *ground = job->ground;
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->pieces[i] == polygon->region) return;
    }
    muster_shape outline = {MUSTER_SHAPE_POLYGON, .points = polygon->points,
                            .point_count = polygon->point_count};
    bool touches = shape_covers(&outline, job->anchor);
    muster_vec middle = {0};
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        touches =
            touches || edge_touches(job, polygon->points[i], polygon->points[(i + 1) % polygon->point_count]);
        middle = point_between(middle, polygon->points[i], 1 / (float)(i + 1));
    }
    if (!touches) return;
    ground->is_unknown |= ground->count == REGION_MOST_PIECES;
    if (ground->is_unknown) return;
    ground->pieces[ground->count] = polygon->region;
    ground->spots[ground->count++] = middle;
}

static void survey_ground(region_ground *ground, const muster_world *world, const muster_shape *shape,
                          muster_type_id type) {
    int32_t size = muster_inspect_type_size(world, type);
    *ground = (region_ground){.is_surveyed = true, .is_unknown = size < 0, .type = type};
    if (size < 0) return;
    float margin = muster_inspect_size_radius(world, (uint32_t)size);
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    muster_inspect_navmesh(world, (uint32_t)size, (muster_vec){low.x - margin, low.y - margin},
                           (muster_vec){high.x + margin, high.y + margin}, note_polygon,
                           &(survey){ground, shape, shape_anchor(shape), margin});
}

bool region_ground_is_in_reach(region_ground *ground, const muster_world *world, const muster_shape *shape,
                               muster_type_id type, muster_vec from) {
    if (!ground->is_surveyed || ground->type.serial != type.serial) survey_ground(ground, world, shape, type);
    bool reachable = ground->is_unknown;
    for (uint32_t i = 0; i < ground->count && !reachable; i++) {
        if (muster_can_reach(world, type, from, ground->spots[i], &reachable) != MUSTER_OK) return true;
    }
    return reachable;
}
