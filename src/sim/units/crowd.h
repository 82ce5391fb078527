// The awake units, sorted by grid cell once a tick, so that neighbours lie together in memory. It holds them
// as they were when the tick's movement began.
//
// The grid wraps around, so its size follows the number of units and not the map. Units are kept in layers by
// their reach, so that one large or fast body does not coarsen the cells of all.
#ifndef SIM_UNITS_CROWD_H
#define SIM_UNITS_CROWD_H

#include "sim/base/workers.h"
#include "sim/units/units.h"

enum { CROWD_LAYERS = 3, CELL_BIAS = 1 << 16 };

typedef struct CrowdLayer {
    uint32_t count, first_cell, side;
    float reach, cells_per_unit;
} CrowdLayer;

// By index in Units.awake.
#define CROWD_COLUMNS(X)                                                                                     \
    X(x) X(y) X(reach) X(radius) X(velocity_x) X(velocity_y) X(avoidance_x) X(avoidance_y)

typedef struct Crowd {
    CrowdLayer layers[CROWD_LAYERS];
    Indices cell_start;
    Indices cell; // scratch
#define X(name) ARRAY(float) name;
    CROWD_COLUMNS(X)
#undef X
} Crowd;

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count);
void crowd_free(Crowd *crowd, Memory *memory);

// Reorders Units.awake, and spoils Units.due. Two units are neighbours if their reaches overlap.
void crowd_sort(Crowd *crowd, Units *units, Workers *workers);

static inline uint32_t crowd_cell_of(const CrowdLayer *layer, float coordinate) {
    return (uint32_t)((int32_t)(coordinate * layer->cells_per_unit) + CELL_BIAS);
}

// Never more than once around the grid.
static inline uint32_t crowd_cell_span(const CrowdLayer *layer, uint32_t first, float last_coordinate) {
    uint32_t span = crowd_cell_of(layer, last_coordinate) - first + 1;
    return span < layer->side ? span : layer->side;
}

static inline uint32_t crowd_row_start(const CrowdLayer *layer, uint32_t row) {
    return layer->first_cell + (row & (layer->side - 1)) * layer->side;
}

// Visits runs of indices that hold every unit whose reach overlaps a disc. It is inlined, visitor and all.
static inline __attribute__((always_inline)) void
crowd_scan(const Crowd *crowd, Vec at, float reach,
           void (*visit)(void *context, uint32_t first, uint32_t end), void *context) {
    for (const CrowdLayer *layer = crowd->layers; layer < crowd->layers + CROWD_LAYERS; layer++) {
        if (!layer->count) continue;
        uint32_t column = (crowd_cell_of(layer, at.x) - 1) & (layer->side - 1),
                 above = crowd_cell_of(layer, at.y) - 1;
        // Nearly always, the three cells by three around it will do.
        if (reach <= layer->reach && column + 3 <= layer->side) {
#pragma GCC unroll 3
            for (uint32_t row = 0; row < 3; row++) {
                const uint32_t *start = crowd->cell_start.at + crowd_row_start(layer, above + row) + column;
                visit(context, start[0], start[3]);
            }
            continue;
        }
        float range = reach + layer->reach;
        uint32_t left = crowd_cell_of(layer, at.x - range),
                 columns = crowd_cell_span(layer, left, at.x + range);
        uint32_t top = crowd_cell_of(layer, at.y - range), rows = crowd_cell_span(layer, top, at.y + range);
        left &= layer->side - 1;
        uint32_t wrapped = left + columns > layer->side ? left + columns - layer->side : 0;
        for (uint32_t row = top; row < top + rows; row++) {
            const uint32_t *start = crowd->cell_start.at + crowd_row_start(layer, row);
            visit(context, start[left], start[left + columns - wrapped]);
            if (wrapped) visit(context, start[0], start[wrapped]);
        }
    }
}

#endif
