// Everything that is known about the ground: walls, a navmesh for each size class, gates and standing bodies.
#ifndef SIM_NAV_NAV_H
#define SIM_NAV_NAV_H

#include "sim/nav/gates.h"
#include "sim/nav/mesh.h"
#include "sim/nav/small_obstacles.h"
#include "sim/nav/standing.h"

STATE_BEGIN
typedef struct NavState {
    uint32_t map_revision;      // of the walls
    uint32_t gate_revision;     // gates are numbered afresh when it changes
    uint32_t standing_revision; // of the standing bodies
    uint32_t last_wall;         // serial
    uint32_t size_count;
    float radii[MUSTER_MAX_RADII];
} NavState;
STATE_END

// How the walls differ from the map's own. Only this is state, so a snapshot of a large map stays small.
typedef struct WallChanges {
    WallList added;
    EdgeList edges;
    Indices removed; // serials of the map's own walls, ascending
} WallChanges;

typedef struct Nav {
    Memory *memory;
    Workers *workers;
    muster_progress progress;
    NavState state;
    uint64_t map_hash; // of all that the world was made from
    Walls map;         // its own walls, with no trees
    WallChanges changes;
    Walls walls; // as they are now
    Areas areas;
    Links links;
    Mesh meshes[MUSTER_MAX_RADII];
    Gates gates;
    Standing standing;
} Nav;

muster_status nav_init(Nav *nav, const muster_world_def *def, muster_error *error);

// The walls that are there for a size class. Nav.walls holds them all, and is for the host's eyes.
static inline const Walls *nav_walls(const Nav *nav, uint32_t size_class) {
    (void)size_class;
    return &nav->walls;
}

static inline Box nav_bounds(const Nav *nav) {
    return walls_bounds(&nav->walls);
}

static inline Landscape nav_landscape(const Nav *nav) {
    return (Landscape){&nav->walls, &nav->areas, &nav->links};
}

// For the first `size_count` meshes, into empty gates.
bool nav_find_gates(const Nav *nav, uint32_t size_count, Gates *gates, FormerGates former);

// Finds the size class of a radius, and bakes it if it is new.
muster_status nav_size_class(Nav *nav, float radius, uint32_t *size_class, muster_error *error);

// Bakes and drops size classes until they are those of `preferred`.
muster_status nav_match_sizes(Nav *nav, const NavState *wanted, muster_error *error);
void nav_free(Nav *nav);

// The point itself if a body can stand there, or else the nearest ground; in one region, unless that is NONE.
static inline Spot nav_snap(const Nav *nav, uint32_t size_class, Vec point, uint32_t region) {
    return mesh_snap(&nav->meshes[size_class], nav_walls(nav, size_class), point, region);
}

// The same, in any region that can be reached from this one.
Spot nav_snap_in_reach(const Nav *nav, uint32_t size_class, Vec point, uint32_t region);

static inline bool nav_reaches(const Nav *nav, uint32_t size_class, uint32_t from_region,
                               uint32_t to_region) {
    return mesh_reaches(&nav->meshes[size_class], from_region, to_region);
}

// The region of a point on the ground.
static inline uint32_t nav_region_at(const Nav *nav, uint32_t size_class, Vec point) {
    const Mesh *mesh = &nav->meshes[size_class];
    return mesh_region(mesh, mesh_locate(mesh, nav_walls(nav, size_class), point, NONE));
}

// The region of the ground nearest to any point.
static inline uint32_t nav_region_near(const Nav *nav, uint32_t size_class, Vec point) {
    return mesh_region(&nav->meshes[size_class], nav_snap(nav, size_class, point, NONE).polygon);
}

// Clear of walls and of standing bodies.
static inline bool nav_open(const Nav *nav, const Walls *walls, PushPriority walker, Vec from, Vec to,
                            float radius) {
    return walls_passable(walls, from, to, radius) &&
           standing_in_the_way(&nav->standing, walker, from, to, radius) == NONE;
}

#endif
