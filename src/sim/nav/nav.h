// Everything that is known about the ground: walls, a navmesh for each size class, gates and standing bodies.
#ifndef SIM_NAV_NAV_H
#define SIM_NAV_NAV_H

#include "sim/nav/gates.h"
#include "sim/nav/islets.h"
#include "sim/nav/mesh.h"
#include "sim/nav/standing.h"

#define WALL_ALLOWANCE 0.5f // kept between a wall and a body on its place

STATE_BEGIN
typedef struct NavState {
    uint32_t map_revision;      // of the walls
    uint32_t gate_revision;     // gates are numbered afresh when it changes
    uint32_t standing_revision; // of the standing bodies
    uint32_t size_count;
    float radii[MUSTER_MAX_RADII];
} NavState;
STATE_END

typedef struct Nav {
    Memory *memory;
    Workers *workers;
    muster_progress progress;
    NavState state;
    Walls walls;
    Mesh meshes[MUSTER_MAX_RADII];
    Gates gates;
    Islets islets;
    Standing standing;
} Nav;

// Finds the size class of a radius, and bakes it if it is new.
muster_status nav_size_class(Nav *nav, float radius, uint32_t *size_class, muster_error *error);

// Bakes and drops size classes until they are those of `wanted`.
muster_status nav_match_sizes(Nav *nav, const NavState *wanted, muster_error *error);
void nav_free(Nav *nav);

// The point itself if a body can stand there, or else the nearest ground; in one region, unless that is NONE.
Spot nav_snap(const Nav *nav, uint32_t size_class, Vec point, uint32_t region);

// Clear of walls and of standing bodies.
static inline bool nav_open(const Nav *nav, Vec from, Vec to, float radius) {
    return walls_passable(&nav->walls, from, to, radius) &&
           standing_in_the_way(&nav->standing, from, to, radius) == NONE;
}

#endif
