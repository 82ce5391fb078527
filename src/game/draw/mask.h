// How much of each pixel a set of shapes covers. Exact areas add up, so shapes that touch leave no seam.
#ifndef GAME_DRAW_MASK_H
#define GAME_DRAW_MASK_H

#include "game/draw/canvas.h"
#include "game/draw/figures.h"

typedef struct mask {
    int width, height;
    size_t capacity;  // pixels
    float *changes;   // from one pixel's coverage to the next one's, along each row
    uint8_t *covered; // after mask_finish
    uint8_t *blurred; // after mask_blur
    uint8_t *scratch;
} mask;

// Empties the mask. False for want of memory.
bool mask_begin(mask *shapes, int width, int height);
void mask_free(mask *shapes);

// Adds the shape as it lies after scaling by `zoom` and then moving `corner` to the origin.
void mask_add(mask *shapes, const muster_shape *shape, float zoom, vec corner);
void mask_finish(mask *shapes);

// Paints a finished mask with its corner at this pixel.
void mask_paint(const mask *shapes, canvas *target, int left, int top, colour paint);

// Pixels within 2 * radius of the border are not to be trusted afterwards.
void mask_blur(mask *shapes, int radius);

#endif
