// Finding the deepest overlap with a hashed grid.
#include "play/overlap.h"

#include "files/text/grow.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t ROW_STRIDE = 7919; // a prime, so that rows of cells do not fall on each other

static uint32_t *chain_of(const overlap_meter *meter, int32_t column, int32_t row) {
    return &meter->first[((uint32_t)column + (uint32_t)row * ROW_STRIDE) & (meter->first_capacity - 1)];
}

static float deepest_in_chain(const overlap_meter *meter, const muster_bodies *bodies, uint32_t row,
                              uint32_t link) {
    float deepest = 0;
    for (; link; link = meter->next[link - 1]) {
        if (bodies->layer[row] != bodies->layer[link - 1]) continue;
        muster_vec a = bodies->position[row], b = bodies->position[link - 1];
        float reach = bodies->radius[row] + bodies->radius[link - 1];
        float squared = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
        if (squared < reach * reach) deepest = fmaxf(deepest, reach - sqrtf(squared));
    }
    return deepest;
}

bool overlap_measure(overlap_meter *meter, const muster_bodies *bodies, float *worst) {
    uint32_t *first =
        grow_array(meter->first, &meter->first_capacity, 2 * (size_t)bodies->count, sizeof *first);
    if (first) meter->first = first;
    uint32_t *next = grow_array(meter->next, &meter->next_capacity, bodies->count, sizeof *next);
    if (next) meter->next = next;
    if (!first || !next) return false;
    memset(first, 0, meter->first_capacity * sizeof *first);
    float cell = 1;
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (bodies->id[row].serial) cell = fmaxf(cell, 2 * bodies->radius[row]);
    }
    // Each body meets those entered before it, so every pair is seen once.
    for (uint32_t row = 0; row < bodies->count; row++) {
        if (!bodies->id[row].serial || bodies->state[row] == MUSTER_JUMPING || bodies->is_ghostly[row])
            continue;
        int32_t x = (int32_t)(bodies->position[row].x / cell), y = (int32_t)(bodies->position[row].y / cell);
        for (int near = 0; near < 9; near++) {
            uint32_t link = *chain_of(meter, x + near % 3 - 1, y + near / 3 - 1);
            if (link) *worst = fmaxf(*worst, deepest_in_chain(meter, bodies, row, link));
        }
        next[row] = *chain_of(meter, x, y);
        *chain_of(meter, x, y) = row + 1;
    }
    return true;
}

void overlap_meter_free(overlap_meter *meter) {
    free(meter->first);
    free(meter->next);
    *meter = (overlap_meter){0};
}
