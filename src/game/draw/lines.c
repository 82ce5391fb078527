// Lines, arrows and convex polygons.
#include "game/draw/quads.h"
#include "game/draw/shapes.h"

#define ARROW_HEAD_IN_WIDTHS 4.0F

static vec transposed(vec point) {
    return (vec){point.y, point.x};
}

// Steps along x, and gives each pixel of a column the share of it that the line's thickness covers.
// A steep line comes with x and y exchanged, and so do its clip and strides.
static void paint_columns(colour *pixels, size_t stride_x, size_t stride_y, pixel_box clip, vec from, vec to,
                          float width, colour paint) {
    float slope = (to.y - from.y) / (to.x - from.x);
    float half = width / 2 * sqrtf(1 + slope * slope);
    float start = lesser(from.x, to.x);
    float end = greater(from.x, to.x);
    int right = lesser_int(ceil_int(end), clip.right);
    for (int x = greater_int(floor_int(start), clip.left); x < right; x++) {
        float along = lesser((float)x + 1, end) - greater((float)x, start);
        float middle = from.y + ((float)x + 0.5F - from.x) * slope;
        int bottom = lesser_int(ceil_int(middle + half), clip.bottom);
        for (int y = greater_int(floor_int(middle - half), clip.top); y < bottom; y++) {
            float across = lesser((float)y + 1, middle + half) - greater((float)y, middle - half);
            paint_pixel(&pixels[(size_t)x * stride_x + (size_t)y * stride_y], paint, along * across);
        }
    }
}

void draw_line(canvas *target, vec from, vec to, float width, colour paint) {
    from = vec_scale(from, target->scale);
    to = vec_scale(to, target->scale);
    width *= target->scale;
    pixel_box clip = canvas_touched(target, box_grow(box_between(from, to), width));
    if (clip.right <= clip.left || clip.bottom <= clip.top) return;
    size_t row = (size_t)target->width;
    if (fabsf(to.x - from.x) > fabsf(to.y - from.y))
        paint_columns(target->pixels, 1, row, clip, from, to, width, paint);
    else if (to.y != from.y)
        paint_columns(target->pixels, row, 1, (pixel_box){clip.top, clip.left, clip.bottom, clip.right},
                      transposed(from), transposed(to), width, paint);
}

void draw_dashes(canvas *target, vec from, vec to, float width, float dash, colour paint) {
    // Only the stretch that can be on the canvas is walked: zoomed in, a line may be a million points long.
    box bounds = canvas_bounds(target);
    vec way = vec_direction(vec_subtract(to, from));
    float nearest = vec_dot(vec_subtract(box_centre(bounds), from), way);
    float reach = (bounds.width + bounds.height) / 2;
    float length = lesser(vec_distance(from, to), nearest + reach);
    int count = ceil_int(length / (2 * dash));
    for (int i = greater_int(0, floor_int((nearest - reach) / (2 * dash))); i < count; i++) {
        float start = (float)i * 2 * dash;
        draw_line(target, vec_advance(from, way, start), vec_advance(from, way, lesser(start + dash, length)),
                  width, paint);
    }
}

void draw_arrow(canvas *target, vec from, vec to, float width, colour paint) {
    vec way = vec_direction(vec_subtract(to, from));
    float head = lesser(width * ARROW_HEAD_IN_WIDTHS, vec_distance(from, to));
    vec neck = vec_advance(to, way, -head);
    draw_line(target, from, neck, width, paint);
    draw_triangle(target, to, vec_advance(neck, vec_right(way), head / 2),
                  vec_advance(neck, vec_right(way), -head / 2), paint);
}

void draw_stroke(canvas *target, vec from, vec to, float width, colour paint) {
    from = vec_scale(from, target->scale);
    to = vec_scale(to, target->scale);
    float reach = width * target->scale / 2 + 0.5F;
    vec way = vec_subtract(to, from);
    vec to_share = vec_scale(way, 1 / greater(vec_dot(way, way), 1e-6F));
    float steepness = 1 / greater(2 * reach - 1, 1);
    quad_paint four = quad_paint_of(paint);
    pixel_box pixels = canvas_touched(target, box_grow(box_between(from, to), reach - 0.5F));
    for (int y = pixels.top; y < pixels.bottom; y++) {
        float down = (float)y + 0.5F - from.y;
        for (int x = pixels.left; x < pixels.right; x += 4) {
            quad_float across = quad_middles(x) - from.x;
            quad_float share = quad_saturate(across * to_share.x + down * to_share.y);
            quad_float off_x = across - share * way.x;
            quad_float off_y = down - share * way.y;
            quad_paint_row(canvas_row(target, y), x, pixels.right, &four,
                           (reach * reach - off_x * off_x - off_y * off_y) * steepness);
        }
    }
}

// A point p lies vec_dot(inward, p) + offset pixels inside the edge.
typedef struct edge {
    vec inward;
    float offset;
} edge;

// Narrows a span of a row to what is less than `margin` outside every edge.
static void row_span(const edge *edges, int count, float y, float margin, float *left, float *right) {
    for (int i = 0; i < count; i++) {
        float inside = edges[i].inward.y * y + edges[i].offset + margin;
        if (edges[i].inward.x > 0)
            *left = greater(*left, lesser(-inside / edges[i].inward.x, *right));
        else if (edges[i].inward.x < 0)
            *right = lesser(*right, greater(-inside / edges[i].inward.x, *left));
        else if (inside < 0)
            *right = *left;
    }
}

static void paint_fringe(colour *row, int left, int right, float y, const edge *edges, int count,
                         colour paint) {
    for (int x = left; x < right; x++) {
        float coverage = 1;
        for (int i = 0; i < count; i++)
            coverage *=
                saturate(vec_dot(edges[i].inward, (vec){(float)x + 0.5F, y}) + edges[i].offset + 0.5F);
        paint_pixel(&row[x], paint, coverage);
    }
}

// Returns the polygon's bounds. Both are in pixels.
static box find_edges(const canvas *target, const vec *points, int count, edge *edges) {
    box bounds = box_around(vec_scale(points[0], target->scale), 0);
    vec middle = {0, 0};
    for (int i = 0; i < count; i++) middle = vec_advance(middle, points[i], target->scale / (float)count);
    for (int i = 0; i < count; i++) {
        vec start = vec_scale(points[i], target->scale);
        vec inward = vec_right(vec_direction(vec_subtract(points[(i + 1) % count], points[i])));
        if (vec_dot(inward, vec_subtract(middle, start)) < 0) inward = vec_scale(inward, -1);
        edges[i] = (edge){inward, -vec_dot(inward, start)};
        bounds = box_include(bounds, start);
    }
    return bounds;
}

void draw_grown_convex(canvas *target, const vec *points, int count, float growth, colour paint) {
    if (count < 3 || count > MAX_CONVEX_POINTS) return;
    edge edges[MAX_CONVEX_POINTS];
    growth *= target->scale;
    pixel_box pixels = canvas_touched(target, box_grow(find_edges(target, points, count, edges), growth));
    quad_paint four = quad_paint_of(paint);
    for (int y = pixels.top; y < pixels.bottom; y++) {
        for (int x = pixels.left; x < pixels.right; x += 4) {
            quad_float coverage = {1, 1, 1, 1};
            for (const edge *side = edges; side < edges + count; side++)
                coverage *=
                    quad_saturate(quad_middles(x) * side->inward.x +
                                  (((float)y + 0.5F) * side->inward.y + side->offset + growth + 0.5F));
            quad_paint_row(canvas_row(target, y), x, pixels.right, &four, coverage);
        }
    }
}

void draw_convex(canvas *target, const vec *points, int count, colour paint) {
    if (count < 3 || count > MAX_CONVEX_POINTS) return;
    edge edges[MAX_CONVEX_POINTS];
    box bounds = find_edges(target, points, count, edges);
    pixel_box pixels = canvas_touched(target, bounds);
    if (pixels.right <= pixels.left) return;
    for (int y = pixels.top; y < pixels.bottom; y++) {
        colour *row = canvas_row(target, y);
        float centre = (float)y + 0.5F;
        float left = (float)pixels.left;
        float right = (float)pixels.right;
        row_span(edges, count, centre, 0.5F, &left, &right);
        float solid_left = left;
        float solid_right = right;
        row_span(edges, count, centre, -0.5F, &solid_left, &solid_right);
        paint_fringe(row, round_int(left), round_int(solid_left), centre, edges, count, paint);
        paint_span(row, round_int(solid_left), round_int(solid_right), paint);
        paint_fringe(row, round_int(solid_right), round_int(right), centre, edges, count, paint);
    }
}

void draw_triangle(canvas *target, vec a, vec b, vec c, colour paint) {
    draw_convex(target, (vec[]){a, b, c}, 3, paint);
}

// The same for either triangle at an edge, since both take it from its upper end.
static float edge_x(vec upper, vec lower, float y) {
    return upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
}

static void put_upper_first(vec *first, vec *second) {
    vec upper = first->y <= second->y ? *first : *second;
    *second = first->y <= second->y ? *second : *first;
    *first = upper;
}

int draw_facet(canvas *target, vec a, vec b, vec c, colour paint) {
    a = vec_scale(a, target->scale);
    b = vec_scale(b, target->scale);
    c = vec_scale(c, target->scale);
    put_upper_first(&a, &b);
    put_upper_first(&b, &c);
    put_upper_first(&a, &b);
    pixel_box pixels = canvas_touched(target, box_include(box_between(a, b), c));
    int painted = 0;
    for (int y = pixels.top; y < pixels.bottom && pixels.left < pixels.right; y++) {
        float centre = (float)y + 0.5F;
        if (centre < a.y || centre >= c.y) continue;
        float one = edge_x(a, c, centre);
        float other = centre < b.y ? edge_x(a, b, centre) : edge_x(b, c, centre);
        int left = greater_int(round_int(lesser(one, other)), pixels.left);
        int right = lesser_int(round_int(greater(one, other)), pixels.right);
        if (right <= left) continue;
        paint_span(canvas_row(target, y), left, right, paint);
        painted += right - left;
    }
    return painted;
}
