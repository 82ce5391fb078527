// Units far from a change keep their regions, unless it has split or joined some.
#include "sim/world/map_changes.h"

#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"
#include "sim/units/update_rate.h"
#include "sim/world/repairs.h"

#define OFF_MESH_RADII 2.0f // a body may stand this far from its polygon

typedef struct Follower {
    muster_world *world;
    uint32_t size_class;                // of the tile that is scanned
    uint32_t hints[MUSTER_MAX_CLASSES]; // the last polygon that was found
} Follower;

static Follower follower_of(muster_world *world) {
    Follower follower = {.world = world};
    memset(follower.hints, 0xff, sizeof follower.hints);
    return follower;
}

// A unit in the air plans from its landing, which a wall may have come onto.
static Vec footing_now(const muster_world *world, uint32_t unit) {
    const Units *units = &world->units;
    Vec at = units_footing(units, unit);
    if (units->state.at[unit] != MUSTER_JUMPING ||
        walls_fit(orders_walls(&world->orders, unit), at, units->radius.at[unit]))
        return at;
    Spot ground = nav_snap(&world->nav, units_type(units, unit)->size_class, at, NONE);
    return ground.polygon == NONE ? at : ground.at;
}

static void locate(Follower *follower, uint32_t unit) {
    muster_world *world = follower->world;
    uint32_t size = units_type(&world->units, unit)->size_class, *hint = &follower->hints[size];
    const Mesh *mesh = &world->nav.meshes[size];
    *hint = mesh_locate(mesh, nav_walls(&world->nav, size), footing_now(world, unit), *hint);
    world->units.journey.at[unit].region = mesh_region(mesh, *hint);
}

static void follow_region(Follower *follower, uint32_t unit) {
    const Units *units = &follower->world->units;
    const Nav *nav = &follower->world->nav;
    const Mesh *mesh = &nav->meshes[units_type(units, unit)->size_class];
    uint32_t *region = &units->journey.at[unit].region;
    if (mesh->regions_moved) *region = *region < mesh->heirs.count ? mesh->heirs.at[*region] : NONE;
    if (nav->state.regions_mixed || *region == NONE ||
        mesh_has_changed_under(mesh, box_around(units_footing(units, unit), OFF_MESH_RADII * mesh->radius)))
        locate(follower, unit);
}

static void locate_sleeper(void *context, uint32_t unit) {
    Follower *follower = context;
    if (units_type(&follower->world->units, unit)->size_class == follower->size_class) locate(follower, unit);
}

static bool regions_have_moved(const Nav *nav) {
    bool moved = nav->state.regions_mixed;
    for (uint32_t size = 0; size < nav->state.size_count; size++) moved |= nav->meshes[size].regions_moved;
    return moved;
}

static void follow_regions(muster_world *world) {
    const Units *units = &world->units;
    Follower follower = follower_of(world);
    for (uint32_t i = 0; i < units->flights.count; i++)
        units->upset.at[units->flights.at[i].unit].landing = footing_now(world, units->flights.at[i].unit);
    if (regions_have_moved(&world->nav)) {
        for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++)
            if (units->id.at[unit].serial) follow_region(&follower, unit);
        return;
    }
    for (uint32_t i = 0; i < units->flights.count; i++) follow_region(&follower, units->flights.at[i].unit);
    for (uint32_t i = 0; i < units->awake.count; i++)
        if (state_is_awake(units->state.at[units->awake.at[i]])) follow_region(&follower, units->awake.at[i]);
    for (; follower.size_class < world->nav.state.size_count; follower.size_class++) {
        const Mesh *mesh = &world->nav.meshes[follower.size_class];
        for (uint32_t i = 0; i < mesh->changed_tiles.count; i++)
            disc_grid_scan(
                &units->sleepers,
                box_grown(mesh_tile_bounds(mesh, mesh->changed_tiles.at[i]), OFF_MESH_RADII * mesh->radius),
                locate_sleeper, &follower);
    }
}

static void forget_clearance(void *units, uint32_t unit) {
    ((Units *)units)->clearance.at[unit] = 0;
}

// Those who had counted on open ground there have to look again.
static void warn_of_walls(muster_world *world, Box changed) {
    Units *units = &world->units;
    const WallList *edits = &world->nav.changes.pending;
    for (uint32_t i = 0; i < edits->count; i++)
        if (edits->at[i].edge_count)
            disc_grid_scan(&units->sleepers, box_grown(edits->at[i].bounds, units->now.widest_clearance),
                           forget_clearance, units);
    for (uint32_t i = 0; i < units->flights.count; i++) forget_clearance(units, units->flights.at[i].unit);
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        float trusted = units->radius.at[unit] + greater(units->clearance.at[unit], 0) +
                        (1 + LONGEST_REACHES) * units->update_rate.at[unit].reach;
        if (!boxes_touch(changed, box_around(units->position.at[unit], trusted))) continue;
        forget_clearance(units, unit);
        units_stop_coasting(units, unit);
    }
}

void map_changes_follow(muster_world *world) {
    Nav *nav = &world->nav;
    if (!nav_is_behind(nav)) return;
    Box changed = box_empty();
    bool opened = false;
    for (uint32_t i = 0; i < nav->changes.pending.count; i++) {
        changed = box_joined(changed, nav->changes.pending.at[i].bounds);
        opened |= !nav->changes.pending.at[i].edge_count;
    }
    bool has_caught_up = nav_catch_up(nav);
    nav->state.regions_mixed |= !has_caught_up;
    warn_of_walls(world, changed);
    follow_regions(world);
    if (!has_caught_up) return;
    queues_follow_map(&world->queues, &world->orders);
    if (nav->changes.pending.count) {
        planner_follow_map(&world->planner, &world->orders);
        rows_forget_shifts(&world->orders.ribbons);
        repairs_note(world, changed, opened);
    }
    nav_settle(nav);
}

static bool asks_about_ground(muster_verb verb) {
    static const muster_verb OTHERS[] = {
        MUSTER_DO_SET,           MUSTER_DO_SET_FOR_TYPE, MUSTER_DO_DEFINE_TYPE, MUSTER_DO_CHANGE_TYPE,
        MUSTER_DO_DEFINE_LAYOUT, MUSTER_DO_ADD_WALL,     MUSTER_DO_REMOVE_WALL, MUSTER_DO_STOP,
        MUSTER_DO_HOLD,          MUSTER_DO_REMOVE,       MUSTER_DO_FREEZE,      MUSTER_DO_KNOCKBACK,
        MUSTER_DO_SET_SPEED};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (verb == OTHERS[i]) return false;
    return true;
}

muster_status map_changes_handle(const Call *call, muster_status (*handle)(const Call *call)) {
    muster_world *world = call->world;
    if (!world->nav.changes.pending.count || !asks_about_ground(call->command->verb)) return handle(call);
    Journey *journeys = world->units.journey.at;
    Keys former = {0}; // regions, by unit
    if (!nav_bake(&world->nav) || !array_reserve(&world->memory, &former, world->members.count))
        return refuse_memory(call->error);
    Follower follower = follower_of(world);
    for (uint32_t i = 0; i < world->members.count; i++) {
        former.at[former.count++] = key_of_whole(journeys[world->members.at[i]].region, world->members.at[i]);
        locate(&follower, world->members.at[i]);
    }
    muster_status status = handle(call);
    if (status == MUSTER_OK) nav_note_baked(&world->nav, world->nav.changes.pending.count);
    for (uint32_t i = 0; status != MUSTER_OK && i < former.count; i++)
        world->units.journey.at[key_index(former.at[i])].region = key_whole(former.at[i]);
    array_free(&world->memory, &former);
    return status;
}
