// Bounds and distances.
#include "game/draw/figures.h"

box shape_bounds(const muster_shape *shape) {
    if (shape->kind == MUSTER_SHAPE_RECT) return box_between(shape->at, vec_add(shape->at, shape->size));
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return box_around(shape->at, shape->radius);
    box bounds = box_around(shape->points[0], 0);
    for (uint32_t i = 1; i < shape->point_count; i++) bounds = box_include(bounds, shape->points[i]);
    return bounds;
}

float segment_distance(vec from, vec to, vec place) {
    vec way = vec_subtract(to, from);
    float squared = vec_dot(way, way);
    float share = squared > 0 ? saturate(vec_dot(vec_subtract(place, from), way) / squared) : 0;
    return vec_distance(place, vec_between(from, to, share));
}
