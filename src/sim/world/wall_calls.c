// The commands that add and remove walls. Units under a new wall are put down on the ground as it was before,
// so none is taken across an older wall; only then does the map change.
#include "sim/base/angle.h"
#include "sim/base/error.h"
#include "sim/nav/shape.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"
#include "sim/world/repairs.h"

#define TOUCH_SLACK 0.04f  // a body that touches a wall's line is not under it
#define CRAMPED_RADII 4.0f // an exit that has no room for the body counts as this much farther

enum { CIRCLE_EXITS = 16 };

typedef struct Exit {
    const muster_world *world;
    const Walls *wall;
    Vec from, best;
    float radius, cost;
    bool outside; // its centre is, so it has a side already
} Exit;

static void offer_exit(Exit *exit, Vec at) {
    const Walls *old = &exit->world->nav.walls;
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
static Vec find_exit(const muster_world *world, const Walls *wall, Vec from, float radius) {
    Exit exit = {world, wall, from, from, radius, FAR_AWAY, !walls_contain(wall, from)};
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

static bool is_under(const Units *units, uint32_t unit, const Walls *wall) {
    Vec at = units->position.at[unit];
    float radius = units->radius.at[unit];
    return units->id.at[unit].serial && units->state.at[unit] != MUSTER_JUMPING &&
           boxes_touch(wall->list.at[0].bounds, box_around(at, radius)) &&
           !walls_fit(wall, at, radius - TOUCH_SLACK);
}

typedef ARRAY(Footing) Footings;

// Lists the units under the wall in muster_world.members, and finds ground for each.
static muster_status plan_evictions(const Call *call, const Walls *wall, Footings *footings) {
    muster_world *world = call->world;
    const Units *units = &world->units;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        if (!is_under(units, unit, wall)) continue;
        Footing footing = {.at = find_exit(world, wall, units->position.at[unit], units->radius.at[unit]),
                           .size_class = units_type(units, unit)->size_class,
                           .layer = units_body_layer(units, unit)};
        world->marks.at[unit] = world->members.count;
        if (!array_push(&world->memory, &world->members, unit) ||
            !array_push(&world->memory, footings, footing))
            return refuse_memory(call->error);
    }
    if (!footings->count) return MUSTER_OK;
    world->coming_wall = wall;
    muster_status status = footing_find(world, footings->at, footings->count, call->error);
    world->coming_wall = NULL;
    if (status != MUSTER_ERROR_NO_ROOM) return status;
    return refuse(call->error, status, "the wall leaves no free ground for the %u units under it",
                  footings->count);
}

// A unit in the air plans from its landing.
static void keep_landing_on_ground(muster_world *world, uint32_t unit, uint32_t size) {
    Vec *landing = &world->units.journey.at[unit].landing;
    if (walls_fit(&world->nav.walls, *landing, world->nav.meshes[size].radius)) return;
    Spot ground = nav_snap(&world->nav, size, *landing, NONE);
    if (ground.polygon != NONE) *landing = ground.at;
}

static void follow_map(muster_world *world, const Former *former, bool opened) {
    Units *units = &world->units;
    uint32_t hints[MUSTER_MAX_RADII];
    memset(hints, 0xff, sizeof hints);
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        if (!units->id.at[unit].serial) continue;
        uint32_t size = units_type(units, unit)->size_class;
        const Mesh *mesh = &world->nav.meshes[size];
        if (units->state.at[unit] == MUSTER_JUMPING) keep_landing_on_ground(world, unit, size);
        hints[size] = mesh_locate(mesh, &world->nav.walls, units_footing(units, unit), hints[size]);
        units->journey.at[unit].region = mesh_region(mesh, hints[size]);
        units->clearance.at[unit] = 0;
        units_stop_coasting(units, unit);
    }
    planner_follow_map(&world->planner, &world->orders, former);
    rows_forget_shifts(&world->orders.ribbons);
    queues_follow_map(&world->queues, &world->orders, &former->gates);
    repairs_note(world, former->changed, opened);
}

muster_status command_add_wall(const Call *call) {
    muster_world *world = call->world;
    Walls wall = {0};
    Footings footings = {0};
    Former former = {0};
    muster_world_def alone = {.size = world->nav.walls.size, .walls = &call->command->shape, .wall_count = 1};
    muster_status status = walls_build(&wall, &world->memory, &alone, call->error);
    if (status == MUSTER_OK) status = plan_evictions(call, &wall, &footings);
    if (status == MUSTER_OK) status = nav_add_wall(&world->nav, &call->command->shape, &former, call->error);
    if (status == MUSTER_OK) {
        for (uint32_t i = 0; i < footings.count; i++)
            shove_to(world, world->members.at[i], footings.at[i].at);
        follow_map(world, &former, false);
        call->outcome->wall.serial = world->nav.state.last_wall;
        call->outcome->displaced = footings.count;
    }
    former_free(&former, &world->memory);
    array_free(&world->memory, &footings);
    walls_free(&wall, &world->memory);
    return status;
}

muster_status command_remove_wall(const Call *call) {
    Former former = {0};
    muster_status status =
        nav_remove_wall(&call->world->nav, call->command->wall.serial, &former, call->error);
    if (status == MUSTER_OK) follow_map(call->world, &former, true);
    former_free(&former, &call->world->memory);
    return status;
}

bool muster_wall_exists(const muster_world *world, muster_wall_id wall) {
    return nav_find_wall(&world->nav, wall.serial) != NONE;
}
