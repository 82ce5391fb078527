// Small pictures that are painted once and then stamped, for crowds of figures with many parts.
#ifndef GAME_DRAW_SPRITES_H
#define GAME_DRAW_SPRITES_H

#include "game/draw/canvas.h"

enum { MOST_SPRITE_REACH = 126 }; // pixels from its middle

// Zeroed, it is empty. It starts afresh when it is full, so its memory is bounded.
typedef struct sprite_cache {
    struct sprite *table;
    colour *pixels; // with their colours multiplied by their alpha
    uint32_t count, used_pixels;
    canvas easel;
} sprite_cache;

// `paint` draws on a clear canvas, within `reach` pixels of `middle`. Only discs, strokes and grown polygons
// keep a canvas's alpha.
typedef struct sprite_recipe {
    uint64_t key; // not 0; the same for the same picture
    int reach;
    void (*paint)(canvas *easel, vec middle, const void *context);
    const void *context;
} sprite_recipe;

// Stamps it with its middle on this corner between pixels. False for want of memory.
bool sprite_draw(sprite_cache *cache, canvas *target, const sprite_recipe *recipe, int x, int y);
void sprite_cache_free(sprite_cache *cache);

#endif
