// Changes the walls, whole or not at all. Only the tiles that a change touches are baked again. Everything
// that is derived comes out as if the map had been made that way, so the history of changes cannot matter.
#ifndef SIM_NAV_REBUILD_H
#define SIM_NAV_REBUILD_H

#include "sim/nav/nav.h"

// What a change has replaced, for those who still hold its numbers.
typedef struct Former {
    Walls walls;
    Gates gates;
    Mesh meshes[MUSTER_MAX_RADII]; // their graphs
    SwappedTiles tiles;
    Box changed;
} Former;

// The shape is checked already. `former` is empty, and is to be freed whatever the result.
muster_status nav_add_wall(Nav *nav, const muster_shape *shape, Former *former, muster_error *error);
muster_status nav_remove_wall(Nav *nav, uint32_t serial, Former *former, muster_error *error);
void former_free(Former *former, Memory *memory);

// The index of a wall that is there now, or NONE.
uint32_t nav_find_wall(const Nav *nav, uint32_t serial);

// After a restore has replaced Nav.changes.
muster_status nav_match_walls(Nav *nav, const WallChanges *before, muster_error *error);
void wall_changes_free(WallChanges *changes, Memory *memory);

// The numbers that a polygon and a node of a former mesh have now, or NONE if their ground has changed.
uint32_t former_polygon(const Former *former, const Nav *nav, uint32_t size_class, uint32_t polygon);
uint32_t former_node(const Former *former, const Nav *nav, uint32_t size_class, uint32_t node);

#endif
