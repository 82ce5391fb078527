// Turning the figures of Tiled's objects into shapes.
#include "files/tiled/tiled_figures.h"

#include "files/map/shapes.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_ARC_SIDES = 3, MOST_ARC_SIDES = 32 }; // in a quarter of an ellipse
static const double ARC_TOLERANCE = 0.25;           // world units
static const double ROUNDING = 1e-9;

typedef struct placed_figure {
    const tiled_figure *figure;
    tiled_frame frame;
    tiled_view view;
} placed_figure;

muster_vec tiled_to_world(tiled_view view, tiled_point point) {
    return (muster_vec){(float)((point.x - view.origin.x) * view.scale),
                        (float)((point.y - view.origin.y) * view.scale)};
}

// Quarter turns are exact, so that a rectangle stays one.
static tiled_point direction_of(double degrees) {
    double radians = fmod(degrees, 360) * M_PI / 180;
    tiled_point direction = {cos(radians), sin(radians)};
    return fmod(degrees, 90) == 0 ? (tiled_point){round(direction.x), round(direction.y)} : direction;
}

tiled_frame tiled_frame_at(tiled_point origin, double degrees) {
    tiled_point right = direction_of(degrees);
    return (tiled_frame){origin, right, {-right.y, right.x}};
}

tiled_point tiled_frame_place(const tiled_frame *frame, tiled_point point) {
    return (tiled_point){frame->origin.x + point.x * frame->right.x + point.y * frame->down.x,
                         frame->origin.y + point.x * frame->right.y + point.y * frame->down.y};
}

tiled_frame tiled_frame_within(const tiled_frame *outer, const tiled_frame *inner) {
    tiled_frame axes = {{0, 0}, outer->right, outer->down};
    return (tiled_frame){tiled_frame_place(outer, inner->origin), tiled_frame_place(&axes, inner->right),
                         tiled_frame_place(&axes, inner->down)};
}

static muster_vec place(const placed_figure *placed, double x, double y) {
    return tiled_to_world(placed->view, tiled_frame_place(&placed->frame, (tiled_point){x, y}));
}

static muster_vec *begin_polygon(uint32_t count, muster_shape *shape) {
    muster_vec *points = calloc((size_t)count + 1, sizeof *points);
    *shape = (muster_shape){.kind = MUSTER_SHAPE_POLYGON, .points = points, .point_count = count};
    return points;
}

static bool shape_polygon(const placed_figure *placed, muster_shape *shape) {
    const tiled_figure *figure = placed->figure;
    muster_vec *points = begin_polygon(figure->point_count, shape);
    for (uint32_t i = 0; points && i < figure->point_count; i++)
        points[i] = place(placed, figure->points[i].x, figure->points[i].y);
    return points != NULL;
}

static bool shape_box(const placed_figure *placed, muster_shape *shape) {
    tiled_point low = placed->figure->corner, size = placed->figure->size;
    tiled_point high = {low.x + size.x, low.y + size.y}, right = placed->frame.right,
                down = placed->frame.down;
    muster_vec a = place(placed, low.x, low.y), b = place(placed, high.x, high.y);
    if ((right.y == 0 && down.x == 0) || (right.x == 0 && down.y == 0)) {
        *shape = (muster_shape){MUSTER_SHAPE_RECT,
                                {fminf(a.x, b.x), fminf(a.y, b.y)},
                                .size = {fabsf(b.x - a.x), fabsf(b.y - a.y)}};
        return true;
    }
    muster_vec *points = begin_polygon(4, shape);
    if (!points) return false;
    points[0] = a;
    points[1] = place(placed, high.x, low.y);
    points[2] = b;
    points[3] = place(placed, low.x, high.y);
    return true;
}

// The box with its corners rounded by these radii: an ellipse, a capsule or a circle.
static bool shape_round(const placed_figure *placed, tiled_point radii, muster_shape *shape) {
    tiled_point size = placed->figure->size, right = placed->frame.right, down = placed->frame.down;
    tiled_point stretch = {hypot(right.x, right.y), hypot(down.x, down.y)};
    double radius = fmax(radii.x, radii.y) * fmax(stretch.x, stretch.y) * placed->view.scale;
    if (size.x == size.y && fabs(stretch.x - stretch.y) < ROUNDING &&
        fabs(right.x * down.x + right.y * down.y) < ROUNDING) {
        *shape = (muster_shape){MUSTER_SHAPE_CIRCLE, place(placed, size.x / 2, size.y / 2),
                                .radius = (float)radius};
        return true;
    }
    double needed = ceil(M_PI / 2 * sqrt(radius / (8 * ARC_TOLERANCE)));
    uint32_t sides = (uint32_t)fmin(fmax(needed, FEWEST_ARC_SIDES), MOST_ARC_SIDES);
    muster_vec *points = begin_polygon(4 * (sides + 1), shape);
    if (!points) return false;
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        tiled_point centre = {quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                              quarter < 2 ? size.y - radii.y : radii.y};
        for (uint32_t side = 0; side <= sides; side++) {
            tiled_point out = direction_of(90 * (quarter + (double)side / sides));
            *points++ = place(placed, centre.x + out.x * radii.x, centre.y + out.y * radii.y);
        }
    }
    return true;
}

static bool shape_figure(const placed_figure *placed, muster_shape *shape) {
    const tiled_figure *figure = placed->figure;
    if (figure->kind == FIGURE_POLYGON || figure->kind == FIGURE_LINE) return shape_polygon(placed, shape);
    tiled_point radii = {figure->size.x / 2, figure->size.y / 2};
    double least = fmin(radii.x, radii.y);
    if (least > 0 && figure->kind == FIGURE_ELLIPSE) return shape_round(placed, radii, shape);
    if (least > 0 && figure->kind == FIGURE_CAPSULE)
        return shape_round(placed, (tiled_point){least, least}, shape);
    return shape_box(placed, shape);
}

bool tiled_make_shape(const tiled_figure *figure, const tiled_frame *outer, tiled_view view,
                      muster_shape *shape) {
    if (!shape_figure(&(placed_figure){figure, tiled_frame_within(outer, &figure->frame), view}, shape))
        return false;
    if (shape->points)
        shape->point_count = shape_drop_repeats((muster_vec *)shape->points, shape->point_count);
    return true;
}
