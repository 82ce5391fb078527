// Builds the new ground beside the old, which is put back if anything fails.
#include "sim/nav/rebuild.h"

#include "sim/base/error.h"
#include "sim/nav/shape.h"

typedef ARRAY(Box) Boxes;

static bool copy_wall(WallList *list, EdgeList *edges, Memory *memory, Wall wall, const EdgeList *from) {
    if (!array_reserve(memory, edges, (size_t)edges->count + wall.edge_count)) return false;
    for (uint32_t i = 0; i < wall.edge_count; i++)
        edges->at[edges->count + i] = from->at[wall.first_edge + i];
    wall.first_edge = edges->count;
    edges->count += wall.edge_count;
    return array_push(memory, list, wall);
}

static bool gather_walls(const Nav *nav, const WallChanges *changes, Walls *walls) {
    for (uint32_t i = 0, removed = 0; i < nav->map.list.count; i++) {
        if (removed < changes->removed.count && changes->removed.at[removed] == i + 1)
            removed++;
        else if (!copy_wall(&walls->list, &walls->edges, nav->memory, nav->map.list.at[i], &nav->map.edges))
            return false;
    }
    for (uint32_t i = 0; i < changes->added.count; i++)
        if (!copy_wall(&walls->list, &walls->edges, nav->memory, changes->added.at[i], &changes->edges))
            return false;
    return walls_index(walls, nav->memory);
}

static void swap_ground(Nav *nav, Former *former) {
    SWAP(Walls, nav->walls, former->walls);
    SWAP(Gates, nav->gates, former->gates);
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        SWAP(Mesh, nav->meshes[size], former->meshes[size]);
}

static muster_status build_ground(Nav *nav, const WallChanges *changes, const Box *boxes, uint32_t count,
                                  Former *former, muster_error *error) {
    if (!gather_walls(nav, changes, &nav->walls) || !small_obstacles_find(&nav->walls, nav->memory) ||
        !nav_find_gates(nav, nav->state.size_count, &nav->gates, (FormerGates){&former->gates, boxes, count}))
        return refuse_memory(error);
    for (Mesh *mesh = nav->meshes; mesh < nav->meshes + nav->state.size_count; mesh++) {
        muster_status status = mesh_rebake(mesh, nav->memory, nav_landscape(nav), boxes, count, nav->workers,
                                           &former->tiles, error);
        if (status != MUSTER_OK) return status;
        if (!mesh_build_graph(mesh, nav->memory, nav_landscape(nav))) return refuse_memory(error);
    }
    return MUSTER_OK;
}

static muster_status rebuild(Nav *nav, const WallChanges *changes, const Box *boxes, uint32_t count,
                             Former *former, muster_error *error) {
    former->walls.size = nav->walls.size;
    for (uint32_t size = 0; size < nav->state.size_count; size++) {
        const Mesh *mesh = &nav->meshes[size];
        former->meshes[size] = (Mesh){.radius = mesh->radius,
                                      .cell_size = mesh->cell_size,
                                      .columns = mesh->columns,
                                      .rows = mesh->rows,
                                      .tiles_baked = mesh->tiles_baked,
                                      .detour = mesh->detour};
    }
    swap_ground(nav, former);
    muster_status status = build_ground(nav, changes, boxes, count, former, error);
    if (status == MUSTER_OK) return status;
    for (uint32_t i = 0; i < former->tiles.count; i++)
        detour_swap_tile(former->tiles.at[i].detour, former->tiles.at[i].tile, &former->tiles.at[i].baked);
    swap_ground(nav, former);
    return status;
}

// Takes `changes`, whatever the result.
static muster_status change_to(Nav *nav, WallChanges *changes, bool complete, Former *former,
                               muster_error *error) {
    muster_status status =
        complete ? rebuild(nav, changes, &former->changed, 1, former, error) : refuse_memory(error);
    if (status == MUSTER_OK) {
        SWAP(WallChanges, nav->changes, *changes);
        nav->state.map_revision++;
        nav->state.gate_revision++;
    }
    wall_changes_free(changes, nav->memory);
    return status;
}

// All but the added wall of this serial.
static bool copy_changes(const Nav *nav, uint32_t dropped, WallChanges *copy) {
    for (uint32_t i = 0; i < nav->changes.added.count; i++)
        if (nav->changes.added.at[i].serial != dropped &&
            !copy_wall(&copy->added, &copy->edges, nav->memory, nav->changes.added.at[i],
                       &nav->changes.edges))
            return false;
    return array_copy(nav->memory, &copy->removed, &nav->changes.removed);
}

muster_status nav_add_wall(Nav *nav, const muster_shape *shape, Former *former, muster_error *error) {
    if (nav->walls.edges.count + shape_point_count(shape) > MUSTER_MAX_WALL_VERTICES)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d wall vertices",
                      MUSTER_MAX_WALL_VERTICES);
    WallChanges changes = {0};
    bool complete = copy_changes(nav, 0, &changes) &&
                    outline_add(&changes.added, &changes.edges, nav->memory, shape, nav->state.last_wall + 1);
    if (complete) former->changed = array_last(&changes.added).bounds;
    muster_status status = change_to(nav, &changes, complete, former, error);
    nav->state.last_wall += status == MUSTER_OK;
    return status;
}

static bool note_removed(Indices *removed, Memory *memory, uint32_t serial) {
    if (!array_push(memory, removed, serial)) return false;
    for (uint32_t i = removed->count - 1; i > 0 && removed->at[i - 1] > serial; i--)
        SWAP(uint32_t, removed->at[i - 1], removed->at[i]);
    return true;
}

muster_status nav_remove_wall(Nav *nav, uint32_t serial, Former *former, muster_error *error) {
    uint32_t wall = nav_find_wall(nav, serial);
    if (wall == NONE) return refuse(error, MUSTER_ERROR_STALE_ID, "there is no wall with id %u", serial);
    former->changed = nav->walls.list.at[wall].bounds;
    WallChanges changes = {0};
    bool complete = copy_changes(nav, serial, &changes) &&
                    (serial > nav->map.list.count || note_removed(&changes.removed, nav->memory, serial));
    return change_to(nav, &changes, complete, former, error);
}

static uint32_t find_serial(const WallList *list, uint32_t serial) {
    for (uint32_t low = 0, high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (list->at[middle].serial == serial) return middle;
        if (list->at[middle].serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return NONE;
}

uint32_t nav_find_wall(const Nav *nav, uint32_t serial) {
    return find_serial(&nav->walls.list, serial);
}

// On another branch of history, the same serial may name another wall.
static bool has_added(const WallChanges *changes, const Wall *wall, const EdgeList *edges) {
    uint32_t twin = find_serial(&changes->added, wall->serial);
    if (twin == NONE || changes->added.at[twin].edge_count != wall->edge_count) return false;
    const Edge *own = edges->at + wall->first_edge,
               *other = changes->edges.at + changes->added.at[twin].first_edge;
    for (uint32_t i = 0; i < wall->edge_count; i++)
        if (!is_zero(sub(own[i].a, other[i].a)) || own[i].radius != other[i].radius) return false;
    return true;
}

// Lists the bounds of the changes in `own` that are not in `other`.
static bool list_differences(const Nav *nav, const WallChanges *own, const WallChanges *other, Boxes *boxes) {
    for (uint32_t i = 0; i < own->added.count; i++)
        if (!has_added(other, &own->added.at[i], &own->edges) &&
            !array_push(nav->memory, boxes, own->added.at[i].bounds))
            return false;
    for (uint32_t i = 0, k = 0; i < own->removed.count; i++) {
        uint32_t serial = own->removed.at[i];
        while (k < other->removed.count && other->removed.at[k] < serial) k++;
        bool shared = k < other->removed.count && other->removed.at[k] == serial;
        if (!shared && !array_push(nav->memory, boxes, nav->map.list.at[serial - 1].bounds)) return false;
    }
    return true;
}

muster_status nav_match_walls(Nav *nav, const WallChanges *before, muster_error *error) {
    Boxes boxes = {0};
    Former former = {0};
    bool listed = list_differences(nav, before, &nav->changes, &boxes) &&
                  list_differences(nav, &nav->changes, before, &boxes);
    muster_status status = listed ? MUSTER_OK : refuse_memory(error);
    if (listed && boxes.count) status = rebuild(nav, &nav->changes, boxes.at, boxes.count, &former, error);
    former_free(&former, nav->memory);
    array_free(nav->memory, &boxes);
    return status;
}

void wall_changes_free(WallChanges *changes, Memory *memory) {
    array_free(memory, &changes->added);
    array_free(memory, &changes->edges);
    array_free(memory, &changes->removed);
}

void former_free(Former *former, Memory *memory) {
    walls_free(&former->walls, memory);
    gates_free(&former->gates, memory);
    for (uint32_t size = 0; size < MUSTER_MAX_RADII; size++) mesh_free_graph(&former->meshes[size], memory);
    for (uint32_t i = 0; i < former->tiles.count; i++) recast_discard(&former->tiles.at[i].baked);
    array_free(memory, &former->tiles);
}

// Things are numbered tile by tile, so one keeps its place within its tile. NONE if the tile has fewer now.
static uint32_t shift_by_tile(const Indices *former_starts, const Indices *starts, uint32_t index) {
    uint32_t low = 0, high = former_starts->count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (former_starts->at[middle] <= index)
            low = middle;
        else
            high = middle - 1;
    }
    uint32_t shifted = starts->at[low] + index - former_starts->at[low];
    return low + 1 < starts->count && shifted >= starts->at[low + 1] ? NONE : shifted;
}

uint32_t former_polygon(const Former *former, const Nav *nav, uint32_t size_class, uint32_t polygon) {
    const Mesh *then = &former->meshes[size_class], *now = &nav->meshes[size_class];
    uint32_t shifted = shift_by_tile(&then->tile_start, &now->tile_start, polygon);
    if (shifted == NONE) return NONE;
    const Polygon *before = &then->polygons.at[polygon], *after = &now->polygons.at[shifted];
    bool same = before->point_count == after->point_count && before->node_count == after->node_count;
    for (int i = 0; same && i < before->point_count; i++)
        same = is_zero(sub(before->points[i], after->points[i]));
    return same ? shifted : NONE;
}

uint32_t former_node(const Former *former, const Nav *nav, uint32_t size_class, uint32_t node) {
    const Mesh *then = &former->meshes[size_class], *now = &nav->meshes[size_class];
    uint32_t shifted = shift_by_tile(&then->tile_first_node, &now->tile_first_node, node);
    if (shifted == NONE || node >= then->nodes.count) return shifted; // a search's own nodes come last
    for (int side = 0; side < 2; side++) {
        uint32_t before = then->nodes.at[node].polygon[side], after = now->nodes.at[shifted].polygon[side];
        if (before == NONE ? after != NONE
                           : after == NONE || after != former_polygon(former, nav, size_class, before))
            return NONE;
    }
    return is_zero(sub(then->nodes.at[node].at, now->nodes.at[shifted].at)) ? shifted : NONE;
}
