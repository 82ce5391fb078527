// Everything that is known about the ground: walls, a navmesh for each size class, gates and standing bodies.
#ifndef SIM_NAV_NAV_H
#define SIM_NAV_NAV_H

#include "sim/nav/gates.h"
#include "sim/nav/mesh.h"
#include "sim/nav/passes.h"
#include "sim/nav/prebake.h"
#include "sim/nav/small_obstacles.h"
#include "sim/nav/standing.h"

STATE_BEGIN
typedef struct NavState {
    uint32_t edit_count;        // walls added and removed so far
    uint32_t map_revision;      // of the ground that steps work with
    uint32_t gate_revision;     // gates are numbered afresh when it changes
    uint32_t standing_revision; // of the standing bodies
    uint32_t last_wall;         // serial
    uint32_t edits_baked;       // of those that are pending, for a command that needed the meshes
    uint32_t regions_mixed;     // such a command has given some units the new numbers of their regions
    uint32_t size_count;        // a size class is a radius and a set of kinds that are passed
    uint32_t gated_count;       // those that the gates were found for
    float radii[MUSTER_MAX_CLASSES];
    uint32_t passes[MUSTER_MAX_CLASSES];
} NavState;
STATE_END

// How the walls differ from the map's own. Only this is state, so a snapshot of a large map stays small.
typedef struct WallChanges {
    // As of the last step:
    WallList added;
    EdgeList edges;
    Indices removed; // serials of the map's own walls, ascending
    // Since then, in their order. One that went has no edges.
    WallList pending;
    EdgeList pending_edges;
} WallChanges;

typedef struct Nav {
    Memory *memory;
    Workers *workers;
    muster_progress progress;
    NavState state;
    uint64_t map_hash; // of all that the world was made from
    Walls map;         // its own walls, with no trees
    WallChanges changes;
    Passes passes;
    Walls walls;                     // all that are there now
    Walls *seen[MUSTER_MAX_CLASSES]; // by size class: those, or a view
    Walls views[MUSTER_MAX_CLASSES]; // by the first size class that passes just those kinds
    bool walls_are_unsure;           // a restore has failed
    Areas areas;
    Links links;
    Mesh meshes[MUSTER_MAX_CLASSES];
    uint32_t edits_in_mesh[MUSTER_MAX_CLASSES]; // of those that are pending
    Prebakes prebakes;
    Gates gates;
    Standing standing;
} Nav;

// clang-format off
#define NAV_PARTS(VALUE, LIST) \
    VALUE(nav.state) LIST(nav.standing.bodies) LIST(nav.changes.added) LIST(nav.changes.edges) \
    LIST(nav.changes.removed) LIST(nav.changes.pending) LIST(nav.changes.pending_edges) \
    LIST(nav.passes.kinds) LIST(nav.passes.ends) LIST(nav.gates.seeds)
// clang-format on

muster_status nav_init(Nav *nav, const muster_world_def *def, muster_error *error);

// The walls that are there for a size class. Nav.walls holds them all, and is for the host's eyes.
static inline const Walls *nav_walls(const Nav *nav, uint32_t size_class) {
    return size_class < nav->state.size_count ? nav->seen[size_class] : &nav->walls;
}

static inline bool nav_passes(const Nav *nav, uint32_t size_class, uint32_t kind) {
    return passes_has(&nav->passes, nav->state.passes[size_class], kind);
}

// Whether the other size class passes all that this one does, and more.
static inline bool nav_passes_less(const Nav *nav, uint32_t size_class, uint32_t other) {
    const uint32_t *sets = nav->state.passes;
    return sets[size_class] != sets[other] && passes_cover(&nav->passes, sets[other], sets[size_class]);
}

static inline Box nav_bounds(const Nav *nav) {
    return walls_bounds(&nav->walls);
}

static inline Landscape nav_landscape(const Nav *nav, uint32_t size_class) {
    return (Landscape){nav->seen[size_class], &nav->areas, &nav->links};
}

Outlook nav_outlook(const Nav *nav, uint32_t size_count);

// NONE if there is none yet.
uint32_t nav_find_class(const Nav *nav, float radius, uint32_t passes);

// Bakes a new size class from the walls as they are now. It has no gates yet. For `is_strict`, see mesh_bake.
muster_status nav_add_class(Nav *nav, float radius, uint32_t passes, bool is_strict, muster_error *error);
void nav_drop_class(Nav *nav); // the last

// Puts gates that were found for all size classes in the place of the present ones, which it leaves in
// `gates`.
void nav_take_gates(Nav *nav, Gates *gates);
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
