// The awake units, sorted by grid cell once a tick, so that neighbours lie together in memory.
//
// The grid wraps around, so its size follows the number of units and not the map. Units are kept in layers by
// their reach, so that one large or fast body does not coarsen the cells of all.
#ifndef SIM_UNITS_CROWD_H
#define SIM_UNITS_CROWD_H

#include "sim/units/units.h"

enum { CROWD_LAYERS = 3 };

typedef struct CrowdLayer {
    uint32_t count, first_cell, side;
    float reach, cells_per_unit;
} CrowdLayer;

typedef struct Crowd {
    CrowdLayer layers[CROWD_LAYERS];
    Indices cell_start;
    Indices cell, sorted;                     // scratch
    ARRAY(float) x, y, reach, unsorted_reach; // by index in Units.awake
} Crowd;

bool crowd_reserve(Crowd *crowd, Memory *memory, uint32_t count);
void crowd_free(Crowd *crowd, Memory *memory);

// Reorders Units.awake. Two units are neighbours if their reaches overlap.
void crowd_sort(Crowd *crowd, Units *units);

// How far from its centre a unit needs to know of others in this tick.
float crowd_reach(const Units *units, uint32_t unit);

// Writes the indices of up to `capacity` neighbours. Returns how many there are.
uint32_t crowd_neighbours(const Crowd *crowd, uint32_t index, uint32_t *neighbours, uint32_t capacity);

#endif
