// Keeps the list of pending changes, and has each derived part follow it.
#include "sim/nav/rebuild.h"

#include "sim/base/error.h"
#include "sim/nav/wall_edits.h"

static void strike(Walls *walls, uint32_t serial) {
    uint32_t index = walls_find(walls, serial);
    if (index != NONE) walls_strike(walls, index);
}

static bool append_edits(const Nav *nav, const Passes *sets, uint32_t set, Walls *walls,
                         const WallList *edits, const EdgeList *edges) {
    for (uint32_t i = 0; i < edits->count; i++) {
        Wall edit = edits->at[i];
        if (!edit.edge_count)
            strike(walls, edit.serial);
        else if (!passes_has(sets, set, edit.kind) && !walls_append(walls, nav->memory, edit, edges))
            return false;
    }
    return true;
}

bool nav_gather_walls_for(const Nav *nav, const Passes *sets, uint32_t set, Walls *walls) {
    const WallChanges *changes = &nav->changes;
    walls_free(walls, nav->memory);
    walls->size = nav->walls.size;
    for (uint32_t i = 0; i < nav->map.list.count; i++)
        if (!passes_has(sets, set, nav->map.list.at[i].kind) &&
            !outline_copy(&walls->list, &walls->edges, nav->memory, nav->map.list.at[i], &nav->map.edges))
            return false;
    if (!walls_index(walls, nav->memory)) return false;
    for (uint32_t i = 0; i < changes->removed.count; i++) strike(walls, changes->removed.at[i]);
    return append_edits(nav, sets, set, walls, &changes->added, &changes->edges) &&
           append_edits(nav, sets, set, walls, &changes->pending, &changes->pending_edges) &&
           walls_finish(walls, nav->memory);
}

static void remove_everywhere(Nav *nav, uint32_t serial) {
    for (uint32_t size = 0; size <= nav->state.size_count; size++) {
        Walls *walls = size < nav->state.size_count ? &nav->views[size] : &nav->walls;
        walls_remove(walls, serial);
        walls_tidy(walls, nav->memory);
    }
}

bool nav_edit_walls(Nav *nav, Wall edit) {
    const EdgeList *edges = &nav->changes.pending_edges;
    prebake_note_change(nav, edit.bounds);
    bool is_added = edit.edge_count && walls_add(&nav->walls, nav->memory, edit, edges);
    for (uint32_t size = 0; is_added && size < nav->state.size_count; size++)
        if (nav->seen[size] == &nav->views[size] && !nav_passes(nav, size, edit.kind))
            is_added = walls_add(&nav->views[size], nav->memory, edit, edges);
    if (!is_added) remove_everywhere(nav, edit.serial);
    return is_added || !edit.edge_count;
}

muster_status nav_add_wall(Nav *nav, const Walls *alone, muster_error *error) {
    WallChanges *changes = &nav->changes;
    Wall wall = alone->list.at[0];
    wall.serial = nav->state.last_wall + 1;
    if (nav->walls.edges.count - nav->walls.edges_gone + wall.edge_count > MUSTER_MAX_WALL_VERTICES)
        return refuse(error, MUSTER_ERROR_LIMIT, "past the limit of %d wall vertices",
                      MUSTER_MAX_WALL_VERTICES);
    if (!outline_copy(&changes->pending, &changes->pending_edges, nav->memory, wall, &alone->edges))
        return refuse_memory(error);
    if (!nav_edit_walls(nav, array_last(&changes->pending))) {
        changes->pending.count--;
        changes->pending_edges.count -= wall.edge_count;
        return refuse_memory(error);
    }
    nav->state.last_wall++;
    nav->state.edit_count++;
    return MUSTER_OK;
}

muster_status nav_remove_wall(Nav *nav, uint32_t serial, muster_error *error) {
    uint32_t index = nav_find_wall(nav, serial);
    if (index == NONE) return refuse(error, MUSTER_ERROR_STALE_ID, "there is no wall with id %u", serial);
    Wall edit = {serial, nav->walls.list.at[index].kind, .bounds = nav->walls.list.at[index].bounds};
    if (!array_push(nav->memory, &nav->changes.pending, edit)) return refuse_memory(error);
    prebake_note_change(nav, edit.bounds);
    remove_everywhere(nav, serial);
    nav->state.edit_count++;
    return MUSTER_OK;
}

uint32_t nav_find_wall(const Nav *nav, uint32_t serial) {
    return walls_find(&nav->walls, serial);
}

bool nav_bake(Nav *nav) {
    const WallList *edits = &nav->changes.pending;
    Boxes boxes = {0};
    bool fine = true;
    for (uint32_t size = 0; fine && size < nav->state.size_count; size++) {
        boxes.count = 0;
        for (uint32_t i = nav->edits_in_mesh[size]; fine && i < edits->count; i++)
            fine = nav_passes(nav, size, edits->at[i].kind) ||
                   array_push(nav->memory, &boxes, edits->at[i].bounds);
        fine = fine &&
               mesh_rebake(&nav->meshes[size], nav->memory, nav_landscape(nav, size), &boxes, nav->workers);
        if (fine) nav->edits_in_mesh[size] = edits->count;
    }
    array_free(nav->memory, &boxes);
    return fine;
}

void nav_note_baked(Nav *nav, uint32_t edits) {
    nav->state.edits_baked = edits;
    for (uint32_t size = 0; size < nav->state.size_count; size++)
        nav->state.regions_mixed |= nav->meshes[size].regions_moved;
}

static bool reserve_changes(WallChanges *changes, Memory *memory) {
    return array_reserve(memory, &changes->added, (size_t)changes->added.count + changes->pending.count) &&
           array_reserve(memory, &changes->edges,
                         (size_t)changes->edges.count + changes->pending_edges.count) &&
           array_reserve(memory, &changes->removed, (size_t)changes->removed.count + changes->pending.count);
}

bool nav_catch_up(Nav *nav) {
    NavState *state = &nav->state;
    state->map_revision += nav->changes.pending.count > 0;
    if (!nav_bake(nav) || !reserve_changes(&nav->changes, nav->memory)) return false;
    Outlook outlook = nav_outlook(nav, state->size_count);
    if (state->gated_count == state->size_count &&
        gates_follow(&nav->gates, nav->memory, outlook, &nav->changes.pending))
        return true;
    gates_free(&nav->gates, nav->memory);
    state->gated_count = gates_find(&nav->gates, nav->memory, outlook, &nav->links) ? state->size_count : 0;
    state->gate_revision++;
    return true;
}

static void note_removed(Indices *removed, uint32_t serial) {
    uint32_t hole = removed->count++;
    for (; hole > 0 && removed->at[hole - 1] > serial; hole--) removed->at[hole] = removed->at[hole - 1];
    removed->at[hole] = serial;
}

// Those that have gone are marked by empty bounds, and none comes before `first`.
static void close_up_added(WallChanges *changes, uint32_t first) {
    uint32_t kept = first, edges = changes->added.at[first].first_edge;
    for (uint32_t i = first; i < changes->added.count; i++) {
        Wall wall = changes->added.at[i];
        if (box_is_empty(wall.bounds)) continue;
        memmove(changes->edges.at + edges, changes->edges.at + wall.first_edge,
                wall.edge_count * sizeof(Edge));
        wall.first_edge = edges;
        edges += wall.edge_count;
        changes->added.at[kept++] = wall;
    }
    changes->added.count = kept;
    changes->edges.count = edges;
}

void nav_settle(Nav *nav) {
    WallChanges *changes = &nav->changes;
    uint32_t first_gone = NONE;
    for (uint32_t i = 0; i < changes->pending.count; i++) {
        Wall edit = changes->pending.at[i];
        if (edit.edge_count) {
            (void)outline_copy(&changes->added, &changes->edges, nav->memory, edit, &changes->pending_edges);
        } else if (edit.serial <= nav->map.list.count) {
            note_removed(&changes->removed, edit.serial);
        } else {
            uint32_t index = outline_find(&changes->added, edit.serial);
            changes->added.at[index].bounds = box_empty();
            if (index < first_gone) first_gone = index;
        }
    }
    if (first_gone != NONE) close_up_added(changes, first_gone);
    changes->pending.count = changes->pending_edges.count = 0;
    nav->state.edits_baked = nav->state.regions_mixed = 0;
    for (uint32_t size = 0; size < nav->state.size_count; size++) {
        nav->edits_in_mesh[size] = 0;
        mesh_settle(&nav->meshes[size]);
    }
}
