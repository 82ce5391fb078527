// What one side sees and has seen, on a grid of square cells.
#ifndef RULES_SKIRMISH_VISION_H
#define RULES_SKIRMISH_VISION_H

#include "rules/base/archive.h"

enum { VISION_TICKS = 15 };      // from one look to the next
enum { VISION_MOST_SIDE = 200 }; // cells

// The grid is centred on the map, so that it favours no corner.
typedef struct vision_grid {
    muster_vec origin;
    float cell_size;
    uint32_t columns, rows;
} vision_grid;

enum { VISION_WORDS = (VISION_MOST_SIDE * VISION_MOST_SIDE + 31) / 32 };

// Each array has a bit for each cell, row by row.
typedef struct vision {
    vision_grid grid;
    uint32_t latest[VISION_WORDS];   // by the last look alone
    uint32_t seen[VISION_WORDS];     // by the last two, so that nothing flickers at the edge of sight
    uint32_t was_seen[VISION_WORDS]; // `seen` before the last look, for a host that fades between them
    uint32_t explored[VISION_WORDS], was_explored[VISION_WORDS];
} vision;

// Which walls hide what is behind them.
typedef struct wall_screens {
    const bool *is_low; // borrowed; for each of the map's own walls, whether one sees over it. May be NULL
    uint32_t wall_count;
    bool may_change; // walls come and go during the game
} wall_screens;

vision_grid vision_grid_for(muster_vec map_size);

// Sets the bit of each cell that hides those behind it, and clears the others.
void vision_find_screens(const vision_grid *grid, const muster_world *world, const wall_screens *screens,
                         uint32_t *opaque);

// A look: begin it, add each pair of eyes, and end it. With no `opaque`, they see over everything.
void vision_begin_look(vision *sight);
void vision_add(vision *sight, const uint32_t *opaque, muster_vec from, float range);
void vision_end_look(vision *sight);

void vision_archive(vision *sight, archive *walk);

// A place off the map counts as the nearest cell.
uint32_t vision_cell_at(const vision_grid *grid, muster_vec at);

static inline uint32_t vision_word_count(const vision_grid *grid) {
    return (grid->columns * grid->rows + 31) / 32;
}

static inline bool vision_bit(const uint32_t *bits, uint32_t cell) {
    return (bits[cell / 32] >> (cell % 32)) & 1U;
}

static inline void vision_set_bit(uint32_t *bits, uint32_t cell) {
    bits[cell / 32] |= 1U << (cell % 32);
}

static inline bool vision_sees(const vision *sight, muster_vec at) {
    return vision_bit(sight->seen, vision_cell_at(&sight->grid, at));
}

static inline bool vision_has_explored(const vision *sight, muster_vec at) {
    return vision_bit(sight->explored, vision_cell_at(&sight->grid, at));
}

#endif
