// Marks the cells of one tile on which a body may stand, from the exact distance to the walls.
#ifndef SIM_NAV_RASTER_H
#define SIM_NAV_RASTER_H

#include "sim/nav/recast_shim.h"
#include "sim/nav/walls.h"

// `cells` is TILE_SPAN square. A cell is open if its centre is `clearance` or more from every wall.
void raster_tile(const Walls *walls, float cell_size, float clearance, uint32_t column, uint32_t row,
                 uint8_t *cells);

#endif
