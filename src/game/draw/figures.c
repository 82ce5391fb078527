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

static float polygon_distance(const vec *points, uint32_t count, vec place) {
    float least = INFINITY;
    bool is_inside = false;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        vec from = points[before];
        vec to = points[i];
        least = lesser(least, segment_distance(from, to, place));
        if ((from.y > place.y) != (to.y > place.y) &&
            place.x < from.x + (to.x - from.x) * (place.y - from.y) / (to.y - from.y))
            is_inside = !is_inside;
    }
    return is_inside ? 0 : least;
}

float shape_distance(const muster_shape *shape, vec place) {
    if (shape->kind == MUSTER_SHAPE_POLYGON)
        return polygon_distance(shape->points, shape->point_count, place);
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return greater(vec_distance(shape->at, place) - shape->radius, 0);
    return vec_distance(box_nearest(shape_bounds(shape), place), place);
}
