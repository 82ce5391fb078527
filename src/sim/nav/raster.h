// Marks the cells of one tile on which a body may stand, from the exact distance to the walls.
#ifndef SIM_NAV_RASTER_H
#define SIM_NAV_RASTER_H

#include "sim/nav/areas.h"
#include "sim/nav/recast_shim.h"
#include "sim/nav/walls.h"

// `cells` is TILE_SPAN square. A cell is open if its centre is `clearance` or more from every wall.
void raster_tile(const Walls *walls, float cell_size, float clearance, uint32_t column, uint32_t row,
                 uint8_t *cells);

// Recast tells 63 kinds of ground apart. Areas that are near in the list get different ones.
static inline uint8_t raster_area_mark(uint32_t area) {
    return (uint8_t)(2 + area % 62);
}

// Then marks the open cells by area. The dearer of two grows by `margin` cells, so that routes keep off its
// edge.
void raster_areas(const Areas *areas, float cell_size, int margin, uint32_t column, uint32_t row,
                  uint8_t *cells);

// Blocks each square of this many cells a side unless it is all open. `block` divides TILE_CELLS.
void raster_coarsen(uint8_t *cells, int block);

#endif
