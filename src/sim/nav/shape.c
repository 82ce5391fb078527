// Reads and checks the host's shapes.
#include "sim/nav/shape.h"

#include "sim/base/box_tree.h"
#include "sim/base/error.h"

// Shapes may reach outside the map, but not so far that floats lose their edges.
#define FARTHEST (4.0f * MUSTER_MAX_MAP_SIDE)

uint32_t shape_point_count(const muster_shape *shape) {
    return shape->kind == MUSTER_SHAPE_POLYGON ? shape->point_count
           : shape->kind == MUSTER_SHAPE_RECT  ? 4
                                               : 1;
}

Vec shape_point(const muster_shape *shape, uint32_t index) {
    index %= shape_point_count(shape);
    if (shape->kind == MUSTER_SHAPE_POLYGON) return shape->points[index];
    return add(shape->at, vec(index == 1 || index == 2 ? shape->size.x : 0, index >= 2 ? shape->size.y : 0));
}

static double turn(Vec a, Vec b, Vec c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

double shape_winding(const muster_shape *shape) {
    double sum = 0;
    for (uint32_t i = 2; i < shape_point_count(shape); i++)
        sum += turn(shape_point(shape, 0), shape_point(shape, i - 1), shape_point(shape, i));
    return sum;
}

static Box side_box(const void *shape, uint32_t side) {
    return box_of(shape_point(shape, side), shape_point(shape, side + 1));
}

static bool sides_cross(const muster_shape *shape, uint32_t first, uint32_t second) {
    Vec a = shape_point(shape, first), b = shape_point(shape, first + 1);
    Vec c = shape_point(shape, second), d = shape_point(shape, second + 1);
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

static muster_status check_simple(const muster_shape *shape, Memory *memory, muster_error *error) {
    BoxTree sides = {0};
    muster_status status = MUSTER_OK;
    if (!box_tree_build(&sides, memory, shape->point_count, side_box, shape)) status = refuse_memory(error);
    for (uint32_t side = 0, other; side < shape->point_count && status == MUSTER_OK; side++) {
        BoxWalk walk;
        box_walk_segment(&walk, &sides, shape_point(shape, side), shape_point(shape, side + 1), 0);
        while (status == MUSTER_OK && box_walk_next(&walk, &other))
            if (sides_cross(shape, side, other))
                status =
                    refuse(error, MUSTER_ERROR_INVALID,
                           "the polygon crosses itself: the sides from its points %u and %u", side, other);
    }
    box_tree_free(&sides, memory);
    return status;
}

static muster_status check_size(const muster_shape *shape, muster_error *error) {
    switch (shape->kind) {
    case MUSTER_SHAPE_RECT:
        if (shape->size.x > 0 && shape->size.y > 0) return MUSTER_OK;
        return refuse(error, MUSTER_ERROR_INVALID, "a rectangle's width and height must be above 0");
    case MUSTER_SHAPE_CIRCLE:
        if (shape->radius > 0 && shape->radius <= FARTHEST) return MUSTER_OK;
        return refuse(error, MUSTER_ERROR_INVALID, "a circle's radius must be above 0 and at most %.0f",
                      FARTHEST);
    case MUSTER_SHAPE_POLYGON:
        if (shape->point_count > MUSTER_MAX_WALL_VERTICES)
            return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d wall vertices",
                          MUSTER_MAX_WALL_VERTICES);
        if (shape->points && shape->point_count >= 3) return MUSTER_OK;
        return refuse(error, MUSTER_ERROR_INVALID, "a polygon needs at least 3 points");
    }
    return refuse(error, MUSTER_ERROR_INVALID, "unknown kind of shape");
}

muster_status shape_check(const muster_shape *shape, Memory *memory, muster_error *error) {
    muster_status status = check_size(shape, error);
    if (status != MUSTER_OK) return status;
    for (uint32_t i = 0; i < shape_point_count(shape); i++) {
        Vec point = shape_point(shape, i);
        if (!(fabsf(point.x) <= FARTHEST && fabsf(point.y) <= FARTHEST))
            return refuse(error, MUSTER_ERROR_INVALID, "a shape must lie within %.0f of the origin",
                          FARTHEST);
    }
    if (shape->kind != MUSTER_SHAPE_POLYGON) return MUSTER_OK;
    if (memory) status = check_simple(shape, memory, error);
    if (status == MUSTER_OK && shape_winding(shape) == 0)
        return refuse(error, MUSTER_ERROR_INVALID, "the polygon has no area");
    return status;
}

muster_status muster_shape_check(const muster_shape *shape, muster_error *error) {
    return shape ? shape_check(shape, &(Memory){0}, error)
                 : refuse(error, MUSTER_ERROR_INVALID, "the shape is missing");
}
