// Builds the ground as it was at the last step, and then makes the changes since then again.
#include "sim/nav/restore.h"

#include "sim/base/error.h"
#include "sim/nav/rebuild.h"
#include "sim/nav/wall_edits.h"

void nav_swap_built(Nav *nav, NavBuilt *built) {
    built->state = nav->state;
    SWAP(WallChanges, nav->changes, built->changes);
    SWAP(Passes, nav->passes, built->passes);
    SWAP(Keys, nav->gates.seeds, built->seeds);
}

void nav_built_free(NavBuilt *built, Memory *memory) {
    WallChanges *changes = &built->changes;
    void *arrays[] = {&changes->added,   &changes->edges,         &changes->removed,
                      &changes->pending, &changes->pending_edges, &built->seeds};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) array_free(memory, arrays[i]);
    passes_free(&built->passes, memory);
}

// On another branch of history, the same serial may name another wall.
static bool has_added(const WallChanges *changes, const Wall *wall, const EdgeList *edges) {
    uint32_t twin = outline_find(&changes->added, wall->serial);
    if (twin == NONE || changes->added.at[twin].edge_count != wall->edge_count ||
        changes->added.at[twin].kind != wall->kind)
        return false;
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

static bool list_outdated(const Nav *nav, const WallChanges *built, Boxes *boxes) {
    for (uint32_t i = 0; i < built->pending.count; i++)
        if (!array_push(nav->memory, boxes, built->pending.at[i].bounds)) return false;
    return list_differences(nav, built, &nav->changes, boxes) &&
           list_differences(nav, &nav->changes, built, boxes);
}

static void keep_common_classes(Nav *nav, const NavBuilt *built, const NavState *wanted) {
    uint32_t common = 0;
    while (common < built->state.size_count && common < wanted->size_count &&
           built->state.radii[common] == wanted->radii[common] &&
           passes_equal(&built->passes, built->state.passes[common], &nav->passes, wanted->passes[common]))
        common++;
    nav->state.size_count = built->state.size_count;
    while (nav->state.size_count > common) nav_drop_class(nav);
}

static bool match_walls(Nav *nav, const Boxes *outdated) {
    if (!nav_gather_walls(nav, PASSES_NOTHING, &nav->walls)) return false;
    for (uint32_t size = 0; size < nav->state.size_count; size++) {
        if ((nav->seen[size] == &nav->views[size] &&
             !nav_gather_walls(nav, nav->state.passes[size], nav->seen[size])) ||
            !mesh_rebake(&nav->meshes[size], nav->memory, nav_landscape(nav, size), outdated, nav->workers))
            return false;
        mesh_settle(&nav->meshes[size]);
        nav->edits_in_mesh[size] = 0;
    }
    return true;
}

static muster_status match_gates(Nav *nav, muster_error *error) {
    Gates found = {0};
    bool fine = gates_find(&found, nav->memory, nav_outlook(nav, nav->state.gated_count), &nav->links) &&
                gates_renumber(&found, nav->memory, &nav->gates.seeds);
    if (fine) SWAP(Gates, nav->gates, found);
    gates_free(&found, nav->memory);
    if (fine) return MUSTER_OK;
    return nav->memory->failed
               ? refuse_memory(error)
               : refuse(error, MUSTER_ERROR_INVALID, "the snapshot's gates are not those of its walls");
}

static bool has_same_gates(const Nav *nav, const NavBuilt *built) {
    const Keys *seeds = &nav->gates.seeds;
    return !built->state.map_revision == !nav->state.map_revision &&
           built->state.gated_count == nav->state.gated_count &&
           nav->state.gated_count <= nav->state.size_count && built->seeds.count == seeds->count &&
           (!seeds->count || memcmp(built->seeds.at, seeds->at, seeds->count * sizeof *seeds->at) == 0);
}

static muster_status match_settled(Nav *nav, const NavBuilt *built, const NavState *wanted,
                                   muster_error *error) {
    keep_common_classes(nav, built, wanted);
    Boxes outdated = {0};
    bool fine = list_outdated(nav, &built->changes, &outdated),
         walls_differ = outdated.count || nav->walls_are_unsure;
    for (uint32_t i = 0; i < outdated.count; i++) prebake_note_change(nav, outdated.at[i]);
    fine = fine && (!walls_differ || match_walls(nav, &outdated));
    array_free(nav->memory, &outdated);
    bool keeps_gates = !walls_differ && has_same_gates(nav, built);
    muster_status status = fine ? MUSTER_OK : refuse_memory(error);
    for (uint32_t size = nav->state.size_count; size < wanted->size_count && status == MUSTER_OK; size++)
        status = nav_add_class(nav, wanted->radii[size], wanted->passes[size], false, error);
    return status != MUSTER_OK || keeps_gates ? status : match_gates(nav, error);
}

static bool edit_again(Nav *nav, uint32_t count) {
    WallList *pending = &nav->changes.pending;
    while (pending->count < count)
        if (!nav_edit_walls(nav, pending->at[pending->count++]) ||
            (pending->count == nav->state.edits_baked && !nav_bake(nav)))
            return false;
    return true;
}

muster_status nav_match(Nav *nav, const NavBuilt *built, muster_error *error) {
    NavState wanted = nav->state;
    uint32_t pending = nav->changes.pending.count;
    nav->changes.pending.count = 0;
    muster_status status = match_settled(nav, built, &wanted, error);
    if (status == MUSTER_OK && !edit_again(nav, pending)) status = refuse_memory(error);
    nav->walls_are_unsure = status != MUSTER_OK;
    if (status != MUSTER_OK) prebake_forget_all(nav);
    while (status != MUSTER_OK && nav->state.size_count) nav_drop_class(nav);
    return status;
}
