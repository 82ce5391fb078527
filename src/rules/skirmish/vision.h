// What one side sees and has seen, on a grid of square cells.
#ifndef RULES_SKIRMISH_VISION_H
#define RULES_SKIRMISH_VISION_H

#include "rules/skirmish/view.h"

// The grid is centred on the map, so that it favours no corner.
typedef struct vision_grid {
    muster_vec origin;
    float cell_size;
    uint32_t columns, rows;
} vision_grid;

// A bit for each cell, row by row.
struct vision {
    vision_grid grid;
    uint32_t *seen, *explored;
};

// A place off the map counts as the nearest cell.
uint32_t vision_cell_at(const vision_grid *grid, muster_vec at);

static inline bool vision_bit(const uint32_t *bits, uint32_t cell) {
    return (bits[cell / 32] >> (cell % 32)) & 1U;
}

static inline bool vision_sees(const vision *sight, muster_vec at) {
    return vision_bit(sight->seen, vision_cell_at(&sight->grid, at));
}

static inline bool vision_has_explored(const vision *sight, muster_vec at) {
    return vision_bit(sight->explored, vision_cell_at(&sight->grid, at));
}

#endif
