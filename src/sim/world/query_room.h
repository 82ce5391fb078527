// The scratch of the queries. It is set aside whenever the world changes, so that they allocate nothing. No
// part of it is state, and the simulation never reads it.
#ifndef SIM_WORLD_QUERY_ROOM_H
#define SIM_WORLD_QUERY_ROOM_H

#include "sim/nav/nav.h"
#include "sim/units/units.h"

// The units that are not among the sleepers. The first query after a step sorts them into a grid, and
// commands keep that up to date.
typedef struct Movers {
    DiscIndex index; // by unit. Some may have come to rest or gone since they were put
    uint32_t awake;  // how many of Units.awake are entered
    bool fresh;
} Movers;

typedef struct WalkVisit {
    uint32_t node, parent;
    float cost;
    bool closed, jumped; // the last: from its parent
} WalkVisit;

// A bit for each cell along each side of a tile.
typedef struct TileRim {
    uint8_t reached[4][TILE_CELLS / 8];
    bool is_listed;
} TileRim;

typedef struct QueryRoom {
    Movers movers;

    ARRAY(WalkVisit) visits;
    Indices visit_of; // by node, and never cleared either
    Keys open;
    Points line;

    ARRAY(uint8_t) seen; // by polygon, and then by jump
    Indices polygons, tiles;
    ARRAY(TileRim) rims;
    Keys landings; // cells
} QueryRoom;

bool query_room_reserve_units(QueryRoom *room, Memory *memory, uint32_t rows);

// Whether there is room to query this mesh. With `memory`, the room is made if need be.
bool query_room_fits(QueryRoom *room, Memory *memory, const Nav *nav, const Mesh *mesh);

// For all the meshes. A refusal harms only the queries, which report it, so the world is not told.
void query_room_follow_meshes(QueryRoom *room, const Nav *nav);
void query_room_free(QueryRoom *room, Memory *memory);

// Calls `visit` once for each unit, at rest or not, whose bounds touch a box on the map.
void query_room_scan_units(QueryRoom *room, const Units *units, Box box, void (*visit)(void *, uint32_t),
                           void *context);

// After a command that may have moved or woken these units, and woken others.
void movers_follow(Movers *movers, const Units *units, const Indices *members);

#endif
