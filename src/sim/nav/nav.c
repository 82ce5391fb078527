// Keeps the size classes, and snaps points to their ground.
#include "sim/nav/nav.h"

#include "sim/base/error.h"

enum { MOST_SNAP_CELLS = 8 };

static bool find_gates(Nav *nav, uint32_t size_count) {
    float least = FAR_AWAY, largest = 0;
    for (uint32_t i = 0; i < size_count; i++) {
        least = lesser(least, nav->meshes[i].radius);
        largest = greater(largest, nav->meshes[i].radius);
    }
    Gates found = {0};
    if (size_count && !gates_find(&found, nav->memory, &nav->walls, least, largest)) return false;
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
        mesh_bake(mesh, nav->memory, &nav->walls, radius, nav->workers, nav->progress, error);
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
    array_free(nav->memory, &nav->islets.by_wall);
    gates_free(&nav->gates, nav->memory);
    box_tree_free(&nav->standing.tree, nav->memory);
}

// Moves a point off the walls. False if a body still does not fit there, as in a wedge or a slot.
static bool make_room(const Walls *walls, Vec *at, float radius) {
    if (walls_clearance(walls, *at, radius) < radius)
        *at = walls_keep_off(walls, *at, radius + WALL_ALLOWANCE);
    return walls_clearance(walls, *at, radius) >= radius;
}

// The mesh is only near the truth: the point may be good ground just off it, or on it and too near a wall.
Spot nav_snap(const Nav *nav, uint32_t size_class, Vec point, uint32_t region) {
    const Mesh *mesh = &nav->meshes[size_class];
    const Walls *walls = &nav->walls;
    point = box_clamp(box_of(vec(0, 0), walls->size), point);
    Spot spot = mesh_nearest(mesh, point, region);
    if (spot.polygon == NONE) return spot;
    if (distance(point, spot.at) < mesh->radius && !walls_contain(walls, point) &&
        walls_passable(walls, spot.at, point, mesh->radius) && make_room(walls, &point, mesh->radius))
        return (Spot){point, spot.polygon};
    Vec middle = polygon_middle(&mesh->polygons.at[spot.polygon]);
    for (int cells = 0; cells <= MOST_SNAP_CELLS; cells++) {
        point = add(spot.at, at_most(sub(middle, spot.at), (float)cells * mesh->cell_size));
        if (make_room(walls, &point, mesh->radius)) break;
    }
    return (Spot){point, spot.polygon};
}
