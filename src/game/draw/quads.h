// Four pixels at a time, in the compiler's portable vectors.
#ifndef GAME_DRAW_QUADS_H
#define GAME_DRAW_QUADS_H

#include "game/draw/canvas.h"

#include <string.h>

typedef float quad_float __attribute__((vector_size(16)));
typedef int32_t quad_int __attribute__((vector_size(16)));
typedef uint16_t quad_channels __attribute__((vector_size(16))); // two of each pixel's four

typedef struct quad_paint {
    quad_channels even, odd;
    float weight;
} quad_paint;

static inline quad_paint quad_paint_of(colour paint) {
    quad_channels all = (quad_channels)((quad_int){0} + (int32_t)(paint | COLOUR_BLACK));
    return (quad_paint){all & UINT8_MAX, all >> 8, (float)colour_weight(paint)};
}

static inline quad_float quad_saturate(quad_float value) {
    const quad_float one = {1, 1, 1, 1};
    quad_int is_over = value > one;
    return (quad_float)(((quad_int)value & (value > 0) & ~is_over) | ((quad_int)one & is_over));
}

// `coverage` is from 0 to 1.
static inline quad_int quad_blend(quad_int pixels, const quad_paint *paint, quad_float coverage) {
    quad_int whole = __builtin_convertvector(coverage * paint->weight + 0.5F, quad_int);
    quad_channels weight = (quad_channels)(whole | whole << 16);
    quad_channels rest = (uint16_t)FULL_WEIGHT - weight;
    quad_channels under = (quad_channels)pixels;
    quad_channels even = (paint->even * weight + (under & UINT8_MAX) * rest) >> 8;
    quad_channels odd = (paint->odd * weight + (under >> 8) * rest) & (UINT8_MAX << 8);
    return (quad_int)(even | odd);
}

// The middles of the pixels from `x` on.
static inline quad_float quad_middles(int x) {
    return (float)x + (quad_float){0.5F, 1.5F, 2.5F, 3.5F};
}

// Paints the pixels from `x` that are before `right`. The others are read, and written back as they were.
static inline void quad_paint_row(colour *row, int x, int right, const quad_paint *paint,
                                  quad_float coverage) {
    quad_int pixels;
    memcpy(&pixels, row + x, sizeof pixels);
    quad_int is_inside = (quad_int){0, 1, 2, 3} < right - x;
    pixels = quad_blend(pixels, paint, (quad_float)((quad_int)quad_saturate(coverage) & is_inside));
    memcpy(row + x, &pixels, sizeof pixels);
}

// Spreads `area` square pixels over the four nearest to `centre`, so that a distant crowd glides and
// does not flicker.
static inline void quad_paint_dot(const canvas *target, vec centre, float area, const quad_paint *paint) {
    typedef int64_t pixel_pairs __attribute__((vector_size(16)));
    float x = centre.x - 0.5F;
    float y = centre.y - 0.5F;
    int left = (int)x;
    int top = (int)y;
    const pixel_box *clip = &target->clip;
    if (x < 0 || y < 0 || left < clip->left || top < clip->top || left + 1 >= clip->right ||
        top + 1 >= clip->bottom)
        return;
    quad_float across = (quad_float){1, 0, 1, 0} + (quad_float){-1, 1, -1, 1} * (x - (float)left);
    quad_float down = (quad_float){1, 1, 0, 0} + (quad_float){-1, -1, 1, 1} * (y - (float)top);
    colour *upper = canvas_row(target, top) + left;
    int64_t above;
    int64_t below;
    memcpy(&above, upper, sizeof above);
    memcpy(&below, upper + target->width, sizeof below);
    pixel_pairs rows = (pixel_pairs)quad_blend((quad_int)(pixel_pairs){above, below}, paint,
                                               quad_saturate(across * down * area));
    above = rows[0];
    below = rows[1];
    memcpy(upper, &above, sizeof above);
    memcpy(upper + target->width, &below, sizeof below);
}

#endif
