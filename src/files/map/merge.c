// Joining a map's rectangles into fewer.
#include "files/map/map.h"

#include <math.h>
#include <stdlib.h>

static int compare(float a, float b) {
    return (a > b) - (a < b);
}

static int by_band_then_left(const void *left, const void *right) {
    const muster_shape *a = left, *b = right;
    if (a->at.y != b->at.y) return compare(a->at.y, b->at.y);
    if (a->size.y != b->size.y) return compare(a->size.y, b->size.y);
    return a->at.x != b->at.x ? compare(a->at.x, b->at.x) : compare(a->size.x, b->size.x);
}

// No edge may move, so two stay apart if their joint width would be rounded.
static bool absorb(muster_shape *rect, const muster_shape *next) {
    float edge = rect->at.x + rect->size.x;
    if (next->at.y != rect->at.y || next->size.y != rect->size.y || next->at.x > edge) return false;
    edge = fmaxf(edge, next->at.x + next->size.x);
    float width = edge - rect->at.x;
    if (width == 0 || rect->at.x + width != edge) return false;
    rect->size.x = width;
    return true;
}

// Joins along x, and then swaps x and y, so that the next call joins along y.
static uint32_t join_and_transpose(muster_shape *rects, uint32_t count) {
    qsort(rects, count, sizeof *rects, by_band_then_left);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (kept == 0 || !absorb(&rects[kept - 1], &rects[i])) rects[kept++] = rects[i];
    }
    for (muster_shape *rect = rects; rect < rects + kept; rect++) {
        rect->at = (muster_vec){rect->at.y, rect->at.x};
        rect->size = (muster_vec){rect->size.y, rect->size.x};
    }
    return kept;
}

bool map_merge_walls(map_data *map) {
    muster_shape *rects = calloc((size_t)map->wall_count + 1, sizeof *rects);
    if (!rects) return false;
    uint32_t count = 0, others = 0;
    for (uint32_t i = 0; i < map->wall_count; i++) {
        if (map->walls[i].kind == MUSTER_SHAPE_RECT && !map->wall_ids[i] && !map->wall_kinds[i] &&
            map->wall_looks[i] == LOOK_STONE) {
            rects[count++] = map->walls[i];
        } else {
            map->walls[others] = map->walls[i];
            map->wall_looks[others] = map->wall_looks[i];
            map->wall_kinds[others] = map->wall_kinds[i];
            map->wall_ids[others++] = map->wall_ids[i];
        }
    }
    count = join_and_transpose(rects, join_and_transpose(rects, count));
    qsort(rects, count, sizeof *rects, by_band_then_left);
    map->vertex_count -= 4 * (map->wall_count - others - count);
    map->wall_count = others + count;
    for (uint32_t i = 0; i < count; i++) {
        map->walls[others + i] = rects[i];
        map->wall_ids[others + i] = NULL;
        map->wall_kinds[others + i] = 0;
        map->wall_looks[others + i] = LOOK_STONE;
    }
    free(rects);
    return true;
}
