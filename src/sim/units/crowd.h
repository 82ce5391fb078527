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
    uint32_t count, first_cell;
    uint32_t columns, rows; // powers of two
    uint32_t row_bits;
    uint32_t skew; // columns, by which the rows shift each time that they wrap
    float reach;
    Vec cells_per_unit;
} CrowdTier;

typedef struct CrowdGrid {
    CrowdTier tiers[CROWD_TIERS]; // those that have units come first
    uint32_t tier_count;
    uint32_t first, end; // in Units.awake
} CrowdGrid;

// With its position, all that a step needs to know of a neighbour.
typedef struct Body {
    Vec avoidance;
    float radius;
    uint32_t unit;
} Body;

// By index in Units.awake.
typedef struct Crowd {
    Indices cell_start;
    ARRAY(float) x, y, reach;
    ARRAY(Body) bodies;
    Points velocity;
    CrowdGrid grids[LAYERS + 1]; // by layer slot
} Crowd;

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count);
void crowd_free(Crowd *crowd, Memory *memory);

// Reorders Units.awake, and spoils Units.due. Two units are neighbours if their reaches overlap.
void crowd_sort(Crowd *crowd, Units *units, Workers *workers);

static inline Vec crowd_position(const Crowd *crowd, uint32_t index) {
    return vec(crowd->x.at[index], crowd->y.at[index]);
}

static inline uint32_t crowd_slot_of(const Units *units, uint32_t unit) {
    return units_is_ghostly(units, unit) ? units->now.last_slot + 1 : units_layer_slot(units, unit);
}

static inline uint32_t crowd_column_of(const CrowdTier *tier, float x) {
    return (uint32_t)((int32_t)(x * tier->cells_per_unit.x) + CELL_BIAS);
}

static inline uint32_t crowd_row_of(const CrowdTier *tier, float y) {
    return (uint32_t)((int32_t)(y * tier->cells_per_unit.y) + CELL_BIAS);
}

static inline uint32_t crowd_row_start(const CrowdTier *tier, uint32_t row) {
    return tier->first_cell + (row & (tier->rows - 1)) * tier->columns;
}

static inline uint32_t crowd_place_in_row(const CrowdTier *tier, uint32_t row, uint32_t column) {
    return (column + (row >> tier->row_bits) * tier->skew) & (tier->columns - 1);
}

typedef void (*CrowdVisit)(void *context, uint32_t first, uint32_t end);

static inline __attribute__((always_inline)) void crowd_scan_row(const Crowd *crowd, const CrowdTier *tier,
                                                                 uint32_t row, uint32_t column, uint32_t span,
                                                                 CrowdVisit visit, void *context) {
    const uint32_t *start = crowd->cell_start.at + crowd_row_start(tier, row);
    uint32_t left = crowd_place_in_row(tier, row, column), end = left + span;
    if (__builtin_expect(end <= tier->columns, true)) {
        visit(context, start[left], start[end]);
        return;
    }
    visit(context, start[left], start[tier->columns]);
    visit(context, start[0], start[span < tier->columns ? end - tier->columns : left]);
}

// Visits runs of indices that hold every unit of a grid that is nearer to a point than `own` and a share of
// the unit's reach. No index comes twice. It is inlined, visitor and all.
static inline __attribute__((always_inline)) void crowd_scan(const Crowd *crowd, const CrowdGrid *grid,
                                                             Vec at, float own, float share, CrowdVisit visit,
                                                             void *context) {
    for (const CrowdTier *tier = grid->tiers; tier < grid->tiers + grid->tier_count; tier++) {
        float range = own + share * tier->reach;
        uint32_t left = crowd_column_of(tier, at.x - range),
                 span = crowd_column_of(tier, at.x + range) - left + 1;
        // Three rows nearly always do, and a loop that always ends there is foreseen.
        uint32_t row = crowd_row_of(tier, at.y) - 1, rows = 3;
        if (range > 2 * tier->reach) {
            row = crowd_row_of(tier, at.y - range);
            rows = crowd_row_of(tier, at.y + range) - row + 1;
        }
        if (rows > tier->rows) { // once around will do, but then the skew may put them in any column
            rows = tier->rows;
            span = tier->skew ? tier->columns : span;
        }
        for (; rows; rows--, row++) crowd_scan_row(crowd, tier, row, left, span, visit, context);
    }
}

#endif
