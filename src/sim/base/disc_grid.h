// A grid of numbered discs that come and go one at a time: sleeping bodies, and claims.
//
// The grid wraps around, so its size follows the number of discs and not the map. Discs are kept in tiers
// by radius, so that one large disc does not coarsen the cells of all. Tiers and layers share one table of
// lists, each from a corner of its own.
#ifndef SIM_BASE_DISC_GRID_H
#define SIM_BASE_DISC_GRID_H

#include "sim/base/layers.h"
#include "sim/base/vec.h"

enum { DISC_TIERS = 4 };

STATE_BEGIN
typedef struct Disc {
    Vec at;
    float radius; // 0 while it is not in the grid
    uint32_t next;
    uint32_t layer; // may be NO_LAYER
} Disc;

typedef struct DiscGridShape {
    uint32_t side; // cells; a power of two
    uint32_t in_tier[DISC_TIERS];
    uint32_t oversize;                  // by how much a radius has been over MUSTER_MAX_RADIUS
    uint32_t layers[NO_LAYER / 32 + 1]; // a bit for each that has had a disc
} DiscGridShape;
STATE_END

typedef struct DiscGrid {
    DiscGridShape shape;
    ARRAY(Disc) discs;
    Indices heads;
} DiscGrid;

// Makes room for the numbers below `count`.
bool disc_grid_reserve(DiscGrid *grid, Memory *memory, uint32_t count);
bool disc_grid_set_aside(DiscGrid *grid, Memory *memory, uint32_t count); // so that this allocates nothing
void disc_grid_clear(DiscGrid *grid);
void disc_grid_release(DiscGrid *grid, Memory *memory); // like array_release
void disc_grid_free(DiscGrid *grid, Memory *memory);

// Moves it if it is there.
void disc_grid_put(DiscGrid *grid, uint32_t number, Vec at, float radius, uint32_t layer);
void disc_grid_take(DiscGrid *grid, uint32_t number); // harmless if it is not

static inline bool disc_grid_has(const DiscGrid *grid, uint32_t number) {
    return grid->discs.at[number].radius > 0;
}

// Calls `visit` for each disc of a layer that overlaps the given one, until it returns true. Returns that
// disc, or NONE. With no `visit`, returns the first disc that overlaps. In NO_LAYER it finds none.
uint32_t disc_grid_find(const DiscGrid *grid, uint32_t layer, Vec at, float radius,
                        bool (*visit)(void *, uint32_t), void *context);

// Calls `visit` once for each disc whose bounds touch a box on the map, in any layer or none.
void disc_grid_scan(const DiscGrid *grid, Box box, void (*visit)(void *, uint32_t), void *context);

#endif
