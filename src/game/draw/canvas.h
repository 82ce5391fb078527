// A picture in memory. The game paints every frame itself, so a screenshot needs no display or GPU.
#ifndef GAME_DRAW_CANVAS_H
#define GAME_DRAW_CANVAS_H

#include "game/draw/colour.h"

// `right` and `bottom` are just outside.
typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

// Callers measure in points. A point is `scale` pixels.
typedef struct canvas {
    colour *pixels;
    int width, height;
    float scale;
    pixel_box clip;
} canvas;

// The content is undefined afterwards. For want of memory it returns false, and changes nothing.
bool canvas_resize(canvas *target, int width, int height, float scale);
void canvas_free(canvas *target);

box canvas_bounds(const canvas *target);

// The pixels nearest to `area`, whether or not they exist.
pixel_box canvas_snap(const canvas *target, box area);

box canvas_points(const canvas *target, pixel_box pixels);

// Narrows the clip, and returns the one to put back.
pixel_box canvas_clip(canvas *target, box area);

// Copies `source` pixel for pixel, with its corner at (left, top).
void canvas_copy(canvas *target, const canvas *source, int left, int top);

// Moves the content. What is uncovered keeps its old pixels.
void canvas_scroll(canvas *target, int right, int down);

static inline colour *canvas_row(const canvas *target, int y) {
    return target->pixels + (size_t)y * (size_t)target->width;
}

// `coverage` is clamped to 0 to 1.
static inline void paint_pixel(colour *pixel, colour paint, float coverage) {
    *pixel = colour_blend(*pixel, paint,
                          (uint32_t)(int)(saturate(coverage) * (float)(int)colour_weight(paint) + 0.5F));
}

void paint_span(colour *row, int left, int right, colour paint);

static inline pixel_box pixel_box_intersect(pixel_box a, pixel_box b) {
    return (pixel_box){greater_int(a.left, b.left), greater_int(a.top, b.top), lesser_int(a.right, b.right),
                       lesser_int(a.bottom, b.bottom)};
}

// The pixels inside the clip that `area`, which is in pixels, touches.
static inline pixel_box canvas_touched(const canvas *target, box area) {
    pixel_box touched = {floor_int(area.x), floor_int(area.y), ceil_int(box_right(area)),
                         ceil_int(box_bottom(area))};
    return pixel_box_intersect(touched, target->clip);
}

#endif
