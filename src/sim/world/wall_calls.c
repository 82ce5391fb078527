// The commands that add and remove walls. Units under a new wall are put down on the ground as it was before,
// so none is taken across an older wall; only then does the map change.
#include "sim/base/angle.h"
#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/nav/rebuild.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"

#define TOUCH_SLACK 0.04f  // a body that touches a wall's line is not under it
#define CRAMPED_RADII 4.0f // an exit that has no room for the body counts as this much farther

enum { CIRCLE_EXITS = 16 };

typedef struct Exit {
    const Walls *old, *wall;
    Vec from, best;
    float radius, cost;
    bool outside; // its centre is, so it has a side already
} Exit;

static void offer_exit(Exit *exit, Vec at) {
    const Walls *old = exit->old;
    float cost = distance(exit->from, at);
    if (cost >= exit->cost || walls_contain(exit->wall, at) || !walls_passable(old, exit->from, at, 0) ||
        (exit->outside && !walls_passable(exit->wall, exit->from, at, 0)))
        return;
    if (!walls_fit(old, at, exit->radius) || !walls_fit(exit->wall, at, exit->radius))
        cost += CRAMPED_RADII * exit->radius;
    if (cost >= exit->cost) return;
    exit->cost = cost;
    exit->best = at;
}

// The nearest spot beside the wall that the body can get to in a straight line, or else where it stands.
static Vec find_exit(const Walls *old, const Walls *wall, Vec from, float radius) {
    Exit exit = {old, wall, from, from, radius, FAR_AWAY, !walls_contain(wall, from)};
    for (const Edge *edge = wall->edges.at; edge < wall->edges.at + wall->edges.count; edge++) {
        Vec foot = nearest_on_segment(from, edge->a, edge->b), away = direction(foot, from);
        float room = edge->radius + radius + WALL_ALLOWANCE;
        if (edge->radius == 0 && (!exit.outside || is_zero(away)))
            away = right_of(direction(edge->b, edge->a));
        offer_exit(&exit, add_scaled(foot, away, room));
        for (int i = 0; edge->radius > 0 && i < CIRCLE_EXITS; i++)
            offer_exit(&exit, add_scaled(foot, angle_to_direction(360.0f * (float)i / CIRCLE_EXITS), room));
    }
    return exit.best;
}

typedef struct Evictees {
    muster_world *world;
    const Walls *wall;
    Keys units; // under it; one may come twice
} Evictees;

static void note_if_under(void *context, uint32_t unit) {
    Evictees *evictees = context;
    muster_world *world = evictees->world;
    const Units *units = &world->units;
    if (units->state.at[unit] != MUSTER_JUMPING &&
        !passes_has(&world->nav.passes, units_type(units, unit)->passes, evictees->wall->list.at[0].kind) &&
        boxes_touch(evictees->wall->list.at[0].bounds,
                    box_around(units->position.at[unit], units->radius.at[unit])) &&
        !walls_fit(evictees->wall, units->position.at[unit], units->radius.at[unit] - TOUCH_SLACK))
        (void)array_push(&world->memory, &evictees->units, key_of_whole(unit, 0));
}

// Into muster_world.members.
static bool list_units_under(muster_world *world, const Walls *wall) {
    Evictees evictees = {.world = world, .wall = wall};
    Box map = nav_bounds(&world->nav), bounds = wall->list.at[0].bounds;
    bounds = (Box){box_clamp(map, bounds.low), box_clamp(map, bounds.high)};
    query_room_scan_units(&world->query_room, &world->units, bounds, note_if_under, &evictees);
    bool fine = !world->memory.failed && keys_sort_all(&world->memory, &evictees.units);
    for (uint32_t i = 0; fine && i < evictees.units.count; i++)
        fine = world_add_member(world, key_whole(evictees.units.at[i]));
    array_free(&world->memory, &evictees.units);
    return fine;
}

typedef ARRAY(Footing) Footings;

// Finds ground for each unit under the wall.
static muster_status plan_evictions(const Call *call, const Walls *wall, Footings *footings) {
    muster_world *world = call->world;
    const Units *units = &world->units;
    if (!list_units_under(world, wall) || !array_reserve(&world->memory, footings, world->members.count))
        return refuse_memory(call->error);
    for (uint32_t i = 0; i < world->members.count; i++) {
        uint32_t unit = world->members.at[i];
        footings->at[footings->count++] =
            (Footing){.at = find_exit(orders_walls(&world->orders, unit), wall, units->position.at[unit],
                                      units->radius.at[unit]),
                      .size_class = units_type(units, unit)->size_class,
                      .layer = units_body_layer(units, unit)};
    }
    if (!footings->count) return MUSTER_OK;
    world->coming_wall = wall;
    muster_status status = footing_find(world, footings->at, footings->count, call->error);
    world->coming_wall = NULL;
    if (status != MUSTER_ERROR_NO_ROOM) return status;
    return refuse(call->error, status, "the wall leaves no free ground for the %u units under it",
                  footings->count);
}

static void evict(muster_world *world, const Footings *footings) {
    bool has_baked = false;
    for (uint32_t i = 0; i < footings->count; i++) {
        shove_to(world, world->members.at[i], footings->at[i].at);
        has_baked |= footings->at[i].displaced;
    }
    if (has_baked) nav_note_baked(&world->nav, world->nav.changes.pending.count - 1);
}

muster_status command_add_wall(const Call *call) {
    muster_world *world = call->world;
    Walls wall = {0};
    Footings footings = {0};
    muster_world_def alone = {.size = world->nav.walls.size,
                              .walls = &call->command->shape,
                              .wall_count = 1,
                              .wall_kinds = &call->command->wall_kind};
    muster_status status = walls_build(&wall, &world->memory, &alone, call->error);
    if (status == MUSTER_OK) status = plan_evictions(call, &wall, &footings);
    if (status == MUSTER_OK) status = nav_add_wall(&world->nav, &wall, call->error);
    if (status == MUSTER_OK) {
        evict(world, &footings);
        call->outcome->wall.serial = world->nav.state.last_wall;
        call->outcome->displaced = footings.count;
    }
    array_free(&world->memory, &footings);
    walls_free(&wall, &world->memory);
    return status;
}

muster_status command_remove_wall(const Call *call) {
    return nav_remove_wall(&call->world->nav, call->command->wall.serial, call->error);
}

bool muster_wall_exists(const muster_world *world, muster_wall_id wall) {
    return nav_find_wall(&world->nav, wall.serial) != NONE;
}
