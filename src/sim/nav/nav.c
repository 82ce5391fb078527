// Keeps the size classes, and snaps points to their ground.
#include "sim/nav/nav.h"

#include "sim/base/error.h"
#include <xxhash.h>

static uint64_t hash_outlines(const Walls *walls, uint64_t seed) {
    return XXH3_64bits_withSeed(walls->edges.at, walls->edges.count * sizeof *walls->edges.at, seed);
}

static uint64_t hash_map(const Nav *nav) {
    uint64_t hash = hash_outlines(&nav->areas.outlines,
                                  hash_outlines(&nav->walls, XXH3_64bits(&nav->walls.size, sizeof(Vec))));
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

bool nav_find_gates(const Nav *nav, uint32_t size_count, Gates *gates, FormerGates former) {
    float least = FAR_AWAY, largest = 0;
    for (uint32_t i = 0; i < size_count; i++) {
        least = lesser(least, nav->meshes[i].radius);
        largest = greater(largest, nav->meshes[i].radius);
    }
    if (size_count && !gates_find(gates, nav->memory, &nav->walls, &nav->links, least, largest, former))
        return false;
    for (uint32_t i = 0; i < gates->list.count; i++) {
        const Portal *mouth = &gates->portals.at[gates->list.at[i].mouth[0]];
        SmallObstacle a = small_obstacles_at(&nav->walls, mouth->a),
                      b = small_obstacles_at(&nav->walls, mouth->b);
        gates->list.at[i].jamb = a.radius < b.radius ? a : b;
    }
    return true;
}

static bool find_gates(Nav *nav, uint32_t size_count) {
    Gates found = {0};
    if (!nav_find_gates(nav, size_count, &found, (FormerGates){0})) return false;
    gates_free(&nav->gates, nav->memory);
    nav->gates = found;
    return true;
}

muster_status nav_size_class(Nav *nav, float radius, uint32_t *size_class, muster_error *error) {
    NavState *state = &nav->state;
    for (*size_class = 0; *size_class < state->size_count; ++*size_class)
        if (state->radii[*size_class] == radius) return MUSTER_OK;
    if (state->size_count == MUSTER_MAX_RADII)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d different radii", MUSTER_MAX_RADII);
    Mesh *mesh = &nav->meshes[state->size_count];
    muster_status status =
        mesh_bake(mesh, nav->memory, nav_landscape(nav), radius, nav->workers, nav->progress, error);
    if (status != MUSTER_OK) return status;
    if (!find_gates(nav, state->size_count + 1)) {
        mesh_free(mesh, nav->memory);
        return refuse_memory(error);
    }
    state->radii[state->size_count++] = radius;
    state->gate_revision++;
    return MUSTER_OK;
}

muster_status nav_match_sizes(Nav *nav, const NavState *wanted, muster_error *error) {
    NavState *state = &nav->state;
    uint32_t common = 0, size_class;
    while (common < state->size_count && common < wanted->size_count &&
           state->radii[common] == wanted->radii[common])
        common++;
    if (common < state->size_count && !find_gates(nav, common)) return refuse_memory(error);
    while (state->size_count > common) mesh_free(&nav->meshes[--state->size_count], nav->memory);
    muster_status status = MUSTER_OK;
    for (uint32_t i = common; i < wanted->size_count && status == MUSTER_OK; i++)
        status = nav_size_class(nav, wanted->radii[i], &size_class, error);
    return status;
}

void nav_free(Nav *nav) {
    for (uint32_t i = 0; i < nav->state.size_count; i++) mesh_free(&nav->meshes[i], nav->memory);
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
