// A hash table of trimmed pictures in one block of pixels, and the blend that stamps them.
#include "game/draw/sprites.h"

#include "game/draw/quads.h"

#include <stdlib.h>

#define TABLE_BITS 15
#define TABLE_SIZE (1U << TABLE_BITS)
#define MOST_PIXELS (8U << 20)
#define EASEL_SIDE (2 * MOST_SPRITE_REACH)
#define HASH_MULTIPLIER 0x9E3779B97F4A7C15U

typedef struct sprite {
    uint64_t key;
    uint32_t first_pixel;
    int8_t left, top; // from its middle
    uint8_t width, height;
} sprite;

void sprite_cache_free(sprite_cache *cache) {
    free(cache->table);
    free(cache->pixels);
    canvas_free(&cache->easel);
    *cache = (sprite_cache){0};
}

static bool open_cache(sprite_cache *cache, float scale) {
    sprite_cache_free(cache);
    cache->table = calloc(TABLE_SIZE, sizeof *cache->table);
    cache->pixels = calloc(MOST_PIXELS, sizeof *cache->pixels);
    if (cache->table && cache->pixels && canvas_resize(&cache->easel, EASEL_SIDE, EASEL_SIDE, scale))
        return true;
    sprite_cache_free(cache);
    return false;
}

static sprite *slot_for(const sprite_cache *cache, uint64_t key) {
    uint32_t at = (uint32_t)(key * HASH_MULTIPLIER >> (64 - TABLE_BITS));
    while (cache->table[at].key && cache->table[at].key != key) at = (at + 1) % TABLE_SIZE;
    return &cache->table[at];
}

static pixel_box painted_part(const canvas *easel) {
    pixel_box found = {EASEL_SIDE, EASEL_SIDE, 0, 0};
    for (int y = 0; y < easel->clip.bottom; y++) {
        const colour *row = canvas_row(easel, y);
        int left = 0, right = easel->clip.right;
        while (left < right && !row[left]) left++;
        while (left < right && !row[right - 1]) right--;
        if (left < right)
            found = (pixel_box){lesser_int(found.left, left), lesser_int(found.top, y),
                                greater_int(found.right, right), y + 1};
    }
    return found.right > 0 ? found : (pixel_box){0};
}

// The easel is left clear.
static const sprite *add_sprite(sprite_cache *cache, const sprite_recipe *recipe) {
    if (cache->count >= TABLE_SIZE / 2 || cache->used_pixels + EASEL_SIDE * (EASEL_SIDE + 1) > MOST_PIXELS) {
        memset(cache->table, 0, TABLE_SIZE * sizeof *cache->table);
        cache->count = cache->used_pixels = 0;
    }
    canvas *easel = &cache->easel;
    int reach = lesser_int(recipe->reach, MOST_SPRITE_REACH);
    easel->clip = (pixel_box){0, 0, 2 * reach, 2 * reach};
    recipe->paint(easel, (vec){(float)reach / easel->scale, (float)reach / easel->scale}, recipe->context);
    pixel_box part = painted_part(easel);
    sprite *added = slot_for(cache, recipe->key);
    *added = (sprite){recipe->key,
                      cache->used_pixels,
                      (int8_t)(part.left - reach),
                      (int8_t)(part.top - reach),
                      (uint8_t)(part.right - part.left),
                      (uint8_t)(part.bottom - part.top)};
    for (int y = part.top; y < part.bottom; y++, cache->used_pixels += added->width) {
        memcpy(cache->pixels + cache->used_pixels, canvas_row(easel, y) + part.left,
               added->width * sizeof(colour));
        memset(canvas_row(easel, y) + part.left, 0, added->width * sizeof(colour));
    }
    cache->count++;
    return added;
}

// As in quad_paint_row, up to three pixels past the end are read, and written back as they were.
static void stamp_row(colour *row, const colour *source, int count) {
    for (int x = 0; x < count; x += 4) {
        quad_int over;
        quad_channels under;
        memcpy(&over, source + x, sizeof over);
        memcpy(&under, row + x, sizeof under);
        over &= (quad_int){0, 1, 2, 3} < count - x;
        quad_int alpha = over >> 24 & UINT8_MAX;
        quad_channels rest = (uint16_t)FULL_WEIGHT - (quad_channels)(alpha | alpha << 16);
        under = ((under & UINT8_MAX) * rest) >> 8 | (((under >> 8) * rest) & (UINT8_MAX << 8));
        under += (quad_channels)over;
        memcpy(row + x, &under, sizeof under);
    }
}

bool sprite_draw(sprite_cache *cache, canvas *target, const sprite_recipe *recipe, int x, int y) {
    if (cache->easel.scale != target->scale && !open_cache(cache, target->scale)) return false;
    const sprite *found = slot_for(cache, recipe->key);
    if (!found->key) found = add_sprite(cache, recipe);
    int left = x + found->left, top = y + found->top, width = found->width;
    pixel_box area =
        pixel_box_intersect(target->clip, (pixel_box){left, top, left + width, top + found->height});
    if (area.right <= area.left) return true;
    const colour *source = cache->pixels + found->first_pixel + (area.left - left);
    for (int row = area.top; row < area.bottom; row++)
        stamp_row(canvas_row(target, row) + area.left, source + (size_t)((row - top) * width),
                  area.right - area.left);
    return true;
}
