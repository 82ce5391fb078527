// Changes of the walls. The walls themselves change at once, whole or not at all. What is derived from them
// follows later, for all changes together and only near them, and comes out as if the map had been made that
// way.
#ifndef SIM_NAV_REBUILD_H
#define SIM_NAV_REBUILD_H

#include "sim/nav/nav.h"

// The wall is the only one of `alone`. It gets the serial after NavState.last_wall.
muster_status nav_add_wall(Nav *nav, const Walls *alone, muster_error *error);
muster_status nav_remove_wall(Nav *nav, uint32_t serial, muster_error *error);

// The index in Nav.walls of a wall that is there now, or NONE.
uint32_t nav_find_wall(const Nav *nav, uint32_t serial);

// Brings the meshes up to date. It changes no state, so a command that is refused may have done it.
bool nav_bake(Nav *nav);

// For an accepted command that has used them, with that many of the pending changes in them.
void nav_note_baked(Nav *nav, uint32_t edits);

static inline bool nav_is_behind(const Nav *nav) {
    return nav->changes.pending.count || nav->state.gated_count != nav->state.size_count;
}

// For a step: bakes, makes room for nav_settle, and brings the gates up to date. If only that last finds no
// memory, there are no gates until the next time.
bool nav_catch_up(Nav *nav);

// After that, and after all who hold numbers of polygons, regions and gates have followed.
void nav_settle(Nav *nav);

// Makes the walls for a set of kinds from the map and all changes. On failure they are to be freed.
bool nav_gather_walls_for(const Nav *nav, const Passes *sets, uint32_t set, Walls *walls);

static inline bool nav_gather_walls(const Nav *nav, uint32_t passes, Walls *walls) {
    return nav_gather_walls_for(nav, &nav->passes, passes, walls);
}

// Makes one of the pending changes to the walls of every view.
bool nav_edit_walls(Nav *nav, Wall edit);

#endif
