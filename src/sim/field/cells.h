// The hash table of the field: each entry is a cell above and a value below, and 0 is empty.
#ifndef SIM_FIELD_CELLS_H
#define SIM_FIELD_CELLS_H

#include "sim/base/array.h"
#include "sim/base/keys.h"
#include "sim/base/vec.h"

static inline uint32_t cell_at(Vec at, float side) {
    return ((uint32_t)(clamp(at.y / side, 0, 0x3fff)) + 1) << 16 |
           ((uint32_t)(clamp(at.x / side, 0, 0x3fff)) + 1);
}

static inline Vec cell_middle(uint32_t cell, float side) {
    return scale(vec((float)(cell & 0xffff) - 0.5f, (float)(cell >> 16) - 0.5f), side);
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
