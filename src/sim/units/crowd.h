// The awake units, sorted by grid cell once a tick, so that neighbours lie together in memory. It holds them
// as they were when the tick's movement began.
//
// The grid wraps around, so its size follows the number of units and not the map. Units are kept in tiers by
// their reach, so that one large or fast body does not coarsen the cells of all. Each layer has a grid of
// its own, and the ghostly come last, in a grid with no cells to look in.
#ifndef SIM_UNITS_CROWD_H
#define SIM_UNITS_CROWD_H

#include "sim/base/workers.h"
#include "sim/units/units.h"

enum { CROWD_TIERS = 3, CELL_BIAS = 1 << 16 };

typedef struct CrowdTier {
    uint32_t count, first_cell, side;
    float reach, cells_per_unit;
} CrowdTier;

typedef struct CrowdGrid {
    CrowdTier tiers[CROWD_TIERS];
    uint32_t first, end; // in Units.awake
} CrowdGrid;

// By index in Units.awake.
#define CROWD_COLUMNS(X)                                                                                     \
    X(x) X(y) X(reach) X(radius) X(velocity_x) X(velocity_y) X(avoidance_x) X(avoidance_y)

typedef struct Crowd {
    Indices cell_start;
    Indices cell; // scratch
#define X(name) ARRAY(float) name;
    CROWD_COLUMNS(X)
#undef X
    CrowdGrid grids[LAYERS + 1]; // by layer slot
} Crowd;

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count);
void crowd_free(Crowd *crowd, Memory *memory);

// Reorders Units.awake, and spoils Units.due. Two units are neighbours if their reaches overlap.
void crowd_sort(Crowd *crowd, Units *units, Workers *workers);

static inline uint32_t crowd_slot_of(const Units *units, uint32_t unit) {
    return units_is_ghostly(units, unit) ? units->now.last_slot + 1 : units_layer_slot(units, unit);
}

static inline uint32_t crowd_cell_of(const CrowdTier *tier, float coordinate) {
    return (uint32_t)((int32_t)(coordinate * tier->cells_per_unit) + CELL_BIAS);
}

// Never more than once around the grid.
static inline uint32_t crowd_cell_span(const CrowdTier *tier, uint32_t first, float last_coordinate) {
    uint32_t span = crowd_cell_of(tier, last_coordinate) - first + 1;
    return span < tier->side ? span : tier->side;
}

static inline uint32_t crowd_row_start(const CrowdTier *tier, uint32_t row) {
    return tier->first_cell + (row & (tier->side - 1)) * tier->side;
}

// Visits runs of indices that hold every unit of a grid whose reach overlaps a disc. It is inlined, visitor
// and all.
static inline __attribute__((always_inline)) void
crowd_scan(const Crowd *crowd, const CrowdGrid *grid, Vec at, float reach,
           void (*visit)(void *context, uint32_t first, uint32_t end), void *context) {
    for (const CrowdTier *tier = grid->tiers; tier < grid->tiers + CROWD_TIERS; tier++) {
        if (!tier->count) continue;
        uint32_t column = (crowd_cell_of(tier, at.x) - 1) & (tier->side - 1),
                 above = crowd_cell_of(tier, at.y) - 1;
        // Nearly always, the three cells by three around it will do.
        if (reach <= tier->reach && column + 3 <= tier->side) {
#pragma GCC unroll 3
            for (uint32_t row = 0; row < 3; row++) {
                const uint32_t *start = crowd->cell_start.at + crowd_row_start(tier, above + row) + column;
                visit(context, start[0], start[3]);
            }
            continue;
        }
        float range = reach + tier->reach;
        uint32_t left = crowd_cell_of(tier, at.x - range),
                 columns = crowd_cell_span(tier, left, at.x + range);
        uint32_t top = crowd_cell_of(tier, at.y - range), rows = crowd_cell_span(tier, top, at.y + range);
        left &= tier->side - 1;
        uint32_t wrapped = left + columns > tier->side ? left + columns - tier->side : 0;
        for (uint32_t row = top; row < top + rows; row++) {
            const uint32_t *start = crowd->cell_start.at + crowd_row_start(tier, row);
            visit(context, start[left], start[left + columns - wrapped]);
            if (wrapped) visit(context, start[0], start[wrapped]);
        }
    }
}

#endif
