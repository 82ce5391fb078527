// A map sampled on a grid: where a body can stand and step, how much room it has, and how far it has to walk.
#ifndef RULES_SITES_TERRAIN_GRID_H
#define RULES_SITES_TERRAIN_GRID_H

#include "muster.h"

typedef struct terrain_cell {
    float cost;    // of its area; 0 if no body can stand here
    float room;    // about how far it is to the nearest wall
    uint8_t steps; // a bit for each of the eight neighbours that a body can walk to
    bool has_link;
} terrain_cell;

typedef struct terrain_link {
    uint32_t ends[2];
} terrain_link;

// It has only the largest piece of ground: no body can stand on the rest.
typedef struct terrain_grid {
    terrain_cell *cells;
    uint32_t columns, rows, count;
    muster_vec spacing;
    terrain_link *links; // those that go both ways
    uint32_t link_count;
} terrain_grid;

// It bakes no navmesh. Free the grid even on failure.
muster_status terrain_grid_sample(terrain_grid *grid, const muster_world_def *map, float body_radius);
void terrain_grid_free(terrain_grid *grid);

muster_vec terrain_grid_place(const terrain_grid *grid, uint32_t cell);

// Fills in what the walk from a cell to each other costs, or INFINITY past `most`. False for want of memory.
bool terrain_grid_walk(const terrain_grid *grid, uint32_t from, float most, float *costs);

#endif
