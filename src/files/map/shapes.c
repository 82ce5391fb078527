// Reading the shapes of walls, areas and zones.
#include "files/map/shapes.h"

#include <math.h>

static bool same_point(muster_vec a, muster_vec b) {
    return a.x == b.x && a.y == b.y;
}

uint32_t shape_drop_repeats(muster_vec *points, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || !same_point(points[i], points[kept - 1])) points[kept++] = points[i];
    }
    return kept - (kept > 1 && same_point(points[0], points[kept - 1]));
}

static bool read_polygon(const json_node *node, muster_shape *shape) {
    if (!json_list(node)) return false;
    uint32_t count = json_length(node);
    if (count > MUSTER_MAX_WALL_VERTICES) {
        return JSON_FAIL(node, "passes the limit of %d wall vertices", MUSTER_MAX_WALL_VERTICES);
    }
    muster_vec *points = json_allocate_entries(node, sizeof *points);
    if (!points) return false;
    *shape = (muster_shape){.kind = MUSTER_SHAPE_POLYGON, .points = points};
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!json_point(&entry, &points[entry.index])) return false;
    }
    shape->point_count = count = shape_drop_repeats(points, count);
    return count >= 3 || JSON_FAIL(node, "needs at least 3 different points, and has %u", count);
}

static int shapes_given(const json_node *object) {
    return json_has(object, "rect") + json_has(object, "circle") + json_has(object, "polygon");
}

bool shape_is_given(const json_node *object) {
    return shapes_given(object) > 0;
}

void shape_extent(const muster_shape *shape, muster_vec *low, muster_vec *high) {
    muster_vec at = shape->point_count ? shape->points[0] : shape->at;
    *low = (muster_vec){at.x - shape->radius, at.y - shape->radius};
    *high = (muster_vec){at.x + shape->radius + shape->size.x, at.y + shape->radius + shape->size.y};
    for (uint32_t i = 0; i < shape->point_count; i++) {
        muster_vec point = shape->points[i];
        *low = (muster_vec){fminf(low->x, point.x), fminf(low->y, point.y)};
        *high = (muster_vec){fmaxf(high->x, point.x), fmaxf(high->y, point.y)};
    }
}

bool shape_covers(const muster_shape *shape, muster_vec point) {
    float x = point.x - shape->at.x, y = point.y - shape->at.y;
    if (shape->kind == MUSTER_SHAPE_CIRCLE) return x * x + y * y < shape->radius * shape->radius;
    if (shape->kind == MUSTER_SHAPE_RECT) return x > 0 && y > 0 && x < shape->size.x && y < shape->size.y;
    bool inside = false;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        muster_vec a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        inside ^=
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static float edge_distance(muster_vec a, muster_vec b, muster_vec point) {
    float x = b.x - a.x, y = b.y - a.y, squared = x * x + y * y;
    float along = squared > 0 ? ((point.x - a.x) * x + (point.y - a.y) * y) / squared : 0;
    along = fminf(fmaxf(along, 0), 1);
    x = a.x + along * x - point.x;
    y = a.y + along * y - point.y;
    return sqrtf(x * x + y * y);
}

float shape_distance(const muster_shape *shape, muster_vec point) {
    if (shape->kind == MUSTER_SHAPE_CIRCLE)
        return fmaxf(edge_distance(shape->at, shape->at, point) - shape->radius, 0);
    if (shape->kind == MUSTER_SHAPE_RECT) {
        muster_vec at = shape->at, nearest = {fminf(fmaxf(point.x, at.x), at.x + shape->size.x),
                                              fminf(fmaxf(point.y, at.y), at.y + shape->size.y)};
        return edge_distance(nearest, nearest, point);
    }
    if (shape_covers(shape, point)) return 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < shape->point_count; i++)
        least =
            fminf(least, edge_distance(shape->points[i], shape->points[(i + 1) % shape->point_count], point));
    return least;
}

void shape_warn_if_outside(const json_node *object, const muster_shape *shape, muster_vec size) {
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    if (high.x < 0 || high.y < 0 || low.x > size.x || low.y > size.y)
        json_warn(object, "lies outside the map of %g x %g", size.x, size.y);
}

bool shape_read(const json_node *object, muster_vec map_size, muster_shape *shape) {
    if (shapes_given(object) != 1)
        return JSON_FAIL(object, "needs exactly one of \"rect\", \"circle\" and \"polygon\"");
    json_node rect = json_member(object, "rect"), circle = json_member(object, "circle");
    float values[4] = {0};
    if (!json_coordinates(&rect, "[x, y, width, height]", 4, values)) return false;
    if (!json_coordinates(&circle, "[x, y, radius]", 3, values)) return false;
    muster_vec at = {values[0], values[1]};
    if (rect.item)
        *shape = (muster_shape){MUSTER_SHAPE_RECT, at, .size = {values[2], values[3]}};
    else if (circle.item)
        *shape = (muster_shape){MUSTER_SHAPE_CIRCLE, at, .radius = values[2]};
    else if (!read_polygon(MEMBER(object, "polygon"), shape))
        return false;
    muster_error refusal;
    if (muster_shape_check(shape, &refusal) != MUSTER_OK) return JSON_FAIL(object, "%s", refusal.message);
    shape_warn_if_outside(object, shape, map_size);
    return true;
}
