// Any shape of the world, filled with a colour, a pattern and a rim.
#ifndef GAME_DRAW_FILLS_H
#define GAME_DRAW_FILLS_H

#include "game/draw/canvas.h"
#include "game/draw/mask.h"

typedef enum pattern { PATTERN_NONE, PATTERN_STRIPES, PATTERN_DASHES, PATTERN_DOTS, PATTERN_LATTICE } pattern;

// Any of the colours may be clear.
typedef struct fill_style {
    colour ground, ink, rim;
    pattern marks; // in `ink`; they move with the map, and keep their size on the screen
} fill_style;

// In pixels: `zoom` for each world unit, and the world's (0, 0) at `origin`. False for want of memory.
bool draw_filled(canvas *target, mask *scratch, const muster_shape *shape, float zoom, vec origin,
                 const fill_style *style);

#endif
