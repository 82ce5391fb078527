// A grid of numbered discs that come and go one at a time: sleeping bodies, and claims.
//
// The grid wraps around, so its size follows the number of discs and not the map. Discs are kept in tiers
// by radius, so that one large disc does not coarsen the cells of all. Tiers and layers share one table of
// lists, each from a corner of its own.
#ifndef SIM_BASE_DISC_GRID_H
#define SIM_BASE_DISC_GRID_H

#include "sim/base/layers.h"
#include "sim/base/vec.h"

enum { DISC_TIERS = 4, NO_DISC = (1 << 23) - 1 };
_Static_assert(MUSTER_MAX_UNITS < NO_DISC && NO_LAYER < 1 << 9, "they fit a Disc");

STATE_BEGIN
typedef struct Disc {
    Vec at;
    float radius; // 0 while it is not in the grid
    uint32_t next : 23;
    uint32_t layer : 9; // may be NO_LAYER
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

// The same discs as a list, which is about twice as fast among many. Returns how many there are, even if
// that is more than the list holds. Its last entry is scratch.
uint32_t disc_grid_list(const DiscGrid *grid, uint32_t layer, Vec at, float radius, uint32_t *list,
                        uint32_t room);

// Calls `visit` once for each disc whose bounds touch a box on the map, in any layer or none.
void disc_grid_scan(const DiscGrid *grid, Box box, void (*visit)(void *, uint32_t), void *context);

// The same lists for discs that are kept elsewhere, at a quarter of the memory. It knows no layers.
typedef struct DiscIndex {
    DiscGridShape shape;
    Indices next; // by number, and NONE if that is not in it. The last of a list names the list
    Indices heads;
    uint32_t count;
} DiscIndex;

// Makes room for the numbers below `count`. Nothing else allocates.
bool disc_index_reserve(DiscIndex *index, Memory *memory, uint32_t count);
void disc_index_free(DiscIndex *index, Memory *memory);

// Empties it, and sizes its cells for that many discs. It costs what was in it, not what there is room for.
void disc_index_clear(DiscIndex *index, uint32_t expected);
void disc_index_put(DiscIndex *index, uint32_t number, Vec at, float radius); // moves it if it is there
bool disc_index_has_cells_for(const DiscIndex *index, uint32_t more); // or else its lists would grow long

// Like disc_grid_scan. A disc that has changed since it was put may be missed.
void disc_index_scan(const DiscIndex *index, const Vec *centres, const float *radii, Box box,
                     void (*visit)(void *, uint32_t), void *context);

#endif
