// The cells of the field, and the hash table of those with bodies at rest: each entry is a cell above and a
// value below, and 0 is empty.
#ifndef SIM_FIELD_CELLS_H
#define SIM_FIELD_CELLS_H

#include "sim/base/keys.h"
#include "sim/base/layers.h"
#include "sim/base/tuning.h"
#include "sim/base/vec.h"

// A cell is its layer, row and column, from the high bits down.
enum { CELL_BITS = 11, CELL_ROW = 1 << CELL_BITS, CELL_MASK = CELL_ROW - 1 };

_Static_assert((int)(MUSTER_MAX_SIDE_IN_RADII / (int)CELL_RADII) < CELL_MASK - 1, "a map has too many cells");

static inline uint32_t cell_at(uint32_t layer, Vec at, float side) {
    return layer << 2 * CELL_BITS | ((uint32_t)(clamp(at.y / side, 0, CELL_MASK - 1)) + 1) << CELL_BITS |
           ((uint32_t)(clamp(at.x / side, 0, CELL_MASK - 1)) + 1);
}

static inline uint32_t cell_layer(uint32_t cell) {
    return cell >> 2 * CELL_BITS;
}

static inline Vec cell_middle(uint32_t cell, float side) {
    return scale(vec((float)(cell & CELL_MASK) - 0.5f, (float)(cell >> CELL_BITS & CELL_MASK) - 0.5f), side);
}

// The bodies of one layer, whose mean sets the side of its cells.
typedef struct Radii {
    double sum;
    uint32_t count;
} Radii;

static inline float radii_cell(Radii radii) {
    return radii.count ? CELL_RADII * (float)(radii.sum / radii.count) : 0;
}

// Empties the table, and makes room for that many cells.
static inline bool cells_reset(Keys *table, Memory *memory, uint32_t cells) {
    size_t size = cells ? 16 : 0;
    while (size < (size_t)cells + cells / 4 + (cells > 0)) size *= 2;
    return array_reset(memory, table, size, 0);
}

// The cell's entry, or the empty one that it would have. The table is not of size 0.
static inline uint64_t *cells_find(const Keys *table, uint32_t cell) {
    uint32_t slot = scramble(cell) & (table->count - 1);
    while (table->at[slot] && key_whole(table->at[slot]) != cell) slot = (slot + 1) & (table->count - 1);
    return &table->at[slot];
}

#endif
