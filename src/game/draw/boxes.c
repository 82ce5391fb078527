// Boxes with square or rounded corners.
#include "game/draw/shapes.h"

typedef struct rounded {
    vec centre, half; // pixels
    float corner;
} rounded;

// What is painted, by distance outside the shape: it rises past `inner` and falls over `fade` to `outer`.
typedef struct band {
    float inner, outer, fade;
} band;

void draw_box(canvas *target, box area, colour paint) {
    pixel_box pixels = pixel_box_intersect(canvas_snap(target, area), target->clip);
    for (int y = pixels.top; y < pixels.bottom; y++)
        paint_span(canvas_row(target, y), pixels.left, pixels.right, paint);
}

static rounded rounded_from(const canvas *target, box area, float corner) {
    pixel_box pixels = canvas_snap(target, area);
    vec half = {(float)(pixels.right - pixels.left) / 2, (float)(pixels.bottom - pixels.top) / 2};
    return (rounded){{(float)pixels.left + half.x, (float)pixels.top + half.y},
                     half,
                     lesser(corner * target->scale, lesser(half.x, half.y))};
}

static inline float band_coverage(const rounded *shape, band painted, int x, int y) {
    vec out = {fabsf((float)x + 0.5F - shape->centre.x) - shape->half.x + shape->corner,
               fabsf((float)y + 0.5F - shape->centre.y) - shape->half.y + shape->corner};
    float distance = (out.x > 0 && out.y > 0 ? vec_length(out) : greater(out.x, out.y)) - shape->corner;
    float falling = saturate((painted.outer + 0.5F - distance) / painted.fade);
    if (painted.fade > 1) falling *= falling;
    return falling * saturate(distance - painted.inner + 0.5F);
}

// Between the corners a row has one coverage, so only its two ends are worked out pixel by pixel.
static void paint_band(canvas *target, const rounded *shape, band painted, float end_width, colour paint) {
    if (shape->half.x <= 0 || shape->half.y <= 0) return;
    box bounds = box_between(vec_subtract(shape->centre, shape->half), vec_add(shape->centre, shape->half));
    pixel_box pixels = canvas_touched(target, box_grow(bounds, painted.outer));
    if (pixels.right <= pixels.left) return;
    int flat_left = clamp_int(ceil_int(bounds.x + end_width), pixels.left, pixels.right);
    int flat_right = clamp_int(floor_int(box_right(bounds) - end_width), flat_left, pixels.right);
    for (int y = pixels.top; y < pixels.bottom; y++) {
        colour *row = canvas_row(target, y);
        for (int x = pixels.left; x < flat_left; x++)
            paint_pixel(&row[x], paint, band_coverage(shape, painted, x, y));
        float flat = band_coverage(shape, painted, flat_left, y);
        if (flat > 0) paint_span(row, flat_left, flat_right, colour_fade(paint, flat));
        for (int x = flat_right; x < pixels.right; x++)
            paint_pixel(&row[x], paint, band_coverage(shape, painted, x, y));
    }
}

void draw_rounded(canvas *target, box area, float corner, colour paint) {
    rounded shape = rounded_from(target, area, corner);
    paint_band(target, &shape, (band){-INFINITY, 0, 1}, shape.corner, paint);
}

void draw_rounded_outline(canvas *target, box area, float corner, float width, colour paint) {
    rounded shape = rounded_from(target, area, corner);
    float pixels = greater(1, floorf(width * target->scale));
    paint_band(target, &shape, (band){-pixels, 0, 1}, greater(shape.corner, pixels), paint);
}

void draw_rounded_glow(canvas *target, box area, float corner, float reach, colour paint) {
    rounded shape = rounded_from(target, area, corner);
    float pixels = reach * target->scale;
    paint_band(target, &shape, (band){-1, pixels, pixels}, greater(shape.corner, 1), paint);
}
