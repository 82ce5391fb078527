// Keeps the size classes, and snaps points to their ground.
#include "sim/nav/nav.h"

#include "sim/base/error.h"
#include "sim/nav/rebuild.h"
#include <xxhash.h>

static uint64_t hash_outlines(const Walls *walls, uint64_t seed) {
    return XXH3_64bits_withSeed(walls->edges.at, walls->edges.count * sizeof *walls->edges.at, seed);
}

static uint64_t hash_map(const Nav *nav) {
    uint64_t hash = hash_outlines(&nav->areas.outlines,
                                  hash_outlines(&nav->walls, XXH3_64bits(&nav->walls.size, sizeof(Vec))));
    for (uint32_t i = 0; i < nav->walls.list.count; i++) {
        const Wall *wall = &nav->walls.list.at[i];
        if (wall->kind) hash = XXH3_64bits_withSeed(wall, sizeof *wall, hash);
    }
    hash = XXH3_64bits_withSeed(nav->areas.list.at, nav->areas.list.count * sizeof(muster_cost), hash);
    return XXH3_64bits_withSeed(nav->links.list.at, nav->links.list.count * sizeof(Link), hash);
}

muster_status nav_init(Nav *nav, const muster_world_def *def, muster_error *error) {
    muster_status status = walls_build(&nav->walls, nav->memory, def, error);
    if (status == MUSTER_OK) status = areas_build(&nav->areas, nav->memory, def, error);
    if (status == MUSTER_OK) status = links_build(&nav->links, nav->memory, def, error);
    if (status != MUSTER_OK) return status;
    nav->map_hash = hash_map(nav);
    nav->state.last_wall = def->wall_count;
    nav->workers = workers_create(nav->memory, def->threads);
    bool fine = small_obstacles_find(&nav->walls, nav->memory) &&
                array_copy(nav->memory, &nav->map.list, &nav->walls.list) &&
                array_copy(nav->memory, &nav->map.edges, &nav->walls.edges);
    return fine ? MUSTER_OK : refuse_memory(error);
}

Outlook nav_outlook(const Nav *nav, uint32_t size_count) {
    Outlook outlook = {&nav->walls, nav->seen, size_count, FAR_AWAY, 0, nav->state.map_revision > 0, NULL};
    for (uint32_t size = 0; size < size_count; size++) {
        outlook.least_radius = lesser(outlook.least_radius, nav->state.radii[size]);
        outlook.largest_radius = greater(outlook.largest_radius, nav->state.radii[size]);
    }
    for (uint32_t i = 0; i < nav->prebakes.count; i++)
        if (lookahead_suits(&nav->prebakes.at[i].ahead, &outlook)) outlook.ahead = &nav->prebakes.at[i].ahead;
    return outlook;
}

uint32_t nav_find_class(const Nav *nav, float radius, uint32_t passes) {
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        if (nav->state.radii[size] == radius && nav->state.passes[size] == passes) return size;
    return NONE;
}

static uint32_t count_other_radii(const NavState *state, float radius) {
    uint32_t count = 0;
    for (uint32_t size = 0; size < state->size_count; size++) {
        uint32_t first = 0;
        while (state->radii[first] != state->radii[size]) first++;
        count += first == size && state->radii[size] != radius;
    }
    return count;
}

static Walls *find_view(Nav *nav, uint32_t passes) {
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        if (nav->state.passes[size] == passes) return nav->seen[size];
    return passes == PASSES_NOTHING ? &nav->walls : &nav->views[nav->state.size_count];
}

muster_status nav_add_class(Nav *nav, float radius, uint32_t passes, bool is_strict, muster_error *error) {
    NavState *state = &nav->state;
    uint32_t size = state->size_count;
    if (count_other_radii(state, radius) == MUSTER_MAX_RADII)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d different radii", MUSTER_MAX_RADII);
    if (size == MUSTER_MAX_CLASSES)
        return refuse(error, MUSTER_ERROR_LIMIT,
                      "past the limit of %d combinations of a radius and the kinds of wall that are passed",
                      MUSTER_MAX_CLASSES);
    Walls *walls = nav->seen[size] = find_view(nav, passes);
    if (!walls->view) walls->view = UINT64_C(1) << size;
    state->radii[size] = radius;
    state->passes[size] = passes;
    state->size_count++;
    nav->edits_in_mesh[size] = nav->changes.pending.count;
    muster_status status = walls != &nav->views[size] || nav_gather_walls(nav, passes, walls)
                               ? prebake_lend(nav, error)
                               : refuse_memory(error);
    if (status == MUSTER_ERROR_NO_NAVMESH)
        status = mesh_bake(&nav->meshes[size], nav->memory, nav_landscape(nav, size), radius, is_strict,
                           nav->workers, nav->progress, error);
    if (status != MUSTER_OK) nav_drop_class(nav);
    return status;
}

void nav_drop_class(Nav *nav) {
    uint32_t size = --nav->state.size_count;
    nav->state.radii[size] = 0;
    nav->state.passes[size] = PASSES_NOTHING;
    nav->seen[size]->view &= ~(UINT64_C(1) << size);
    walls_free(&nav->views[size], nav->memory);
    prebake_take_back(nav, size);
    mesh_free(&nav->meshes[size], nav->memory);
}

void nav_take_gates(Nav *nav, Gates *gates) {
    SWAP(Gates, nav->gates, *gates);
    nav->state.gated_count = nav->state.size_count;
    nav->state.gate_revision++;
}

void nav_free(Nav *nav) {
    prebake_forget_all(nav);
    while (nav->state.size_count) nav_drop_class(nav);
    walls_free(&nav->walls, nav->memory);
    walls_free(&nav->map, nav->memory);
    areas_free(&nav->areas, nav->memory);
    links_free(&nav->links, nav->memory);
    gates_free(&nav->gates, nav->memory);
    box_tree_free(&nav->standing.tree, nav->memory);
}

Spot nav_snap_in_reach(const Nav *nav, uint32_t size_class, Vec point, uint32_t region) {
    const Mesh *mesh = &nav->meshes[size_class];
    if (!mesh->hops.count) return nav_snap(nav, size_class, point, region);
    Spot best = nav_snap(nav, size_class, point, NONE);
    if (mesh_reaches(mesh, region, mesh_region(mesh, best.polygon))) return best;
    best = nav_snap(nav, size_class, point, region);
    for (uint32_t other = 0; other < mesh->region_bounds.count; other++) {
        float apart = distance(best.at, point);
        if (other == region || distance(box_clamp(mesh->region_bounds.at[other], point), point) >= apart ||
            !mesh_reaches(mesh, region, other))
            continue;
        Spot spot = nav_snap(nav, size_class, point, other);
        if (distance(spot.at, point) < apart) best = spot;
    }
    return best;
}
