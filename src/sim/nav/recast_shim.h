// Recast and Detour behind a C interface. Coordinates here count cells, so they are exact on any map.
#ifndef SIM_NAV_RECAST_SHIM_H
#define SIM_NAV_RECAST_SHIM_H

#include "muster.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TILE_CELLS = 128,
    TILE_BORDER = 2, // cells of the neighbours that Recast needs to see
    TILE_SPAN = TILE_CELLS + 2 * TILE_BORDER,
    POLYGON_POINTS = 6,
};

typedef struct Detour Detour;

typedef struct BakedTile {
    unsigned char *data; // NULL if the tile has no ground
    int size;
    uint32_t polygon_count;
} BakedTile;

// A polygon, by its tile (numbered row by row) and its number within that tile.
typedef struct TilePolygon {
    uint32_t tile, index;
} TilePolygon;

typedef struct TileLink {
    TilePolygon to;
    uint32_t edge;
    bool mutual; // Detour keeps at most four links on an edge, so some exist in one direction only
} TileLink;

// `cells` is TILE_SPAN square, with 0 for a blocked cell. Safe on any thread. False for want of memory.
bool recast_bake(const uint8_t *cells, uint32_t column, uint32_t row, BakedTile *baked);
void recast_discard(BakedTile *baked);

Detour *detour_create(uint32_t columns, uint32_t rows);
void detour_destroy(Detour *detour);
uint32_t detour_most_polygons(const Detour *detour); // in one tile

// Exchanges a tile for `baked`, so a second call undoes the first. The tile must not have too many polygons.
void detour_swap_tile(Detour *detour, uint32_t tile, BakedTile *baked);

uint32_t detour_polygon_count(const Detour *detour, uint32_t tile);
uint8_t detour_polygon_mark(const Detour *detour, TilePolygon polygon); // the value of its cells
uint32_t detour_polygon_points(const Detour *detour, TilePolygon polygon, muster_vec *points);
uint32_t detour_polygon_links(const Detour *detour, TilePolygon polygon, TileLink *links, uint32_t capacity);

// Visits each polygon near a point, with its own nearest point.
void detour_nearby(const Detour *detour, muster_vec point, float reach,
                   void (*visit)(void *context, TilePolygon polygon, muster_vec nearest), void *context);

#ifdef __cplusplus
}
#endif

#endif
