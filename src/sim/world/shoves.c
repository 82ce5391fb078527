// The commands that act on a body and leave its order standing: freeze, teleport and knockback.
#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/orders/queued_orders.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"

#define LONGEST_FREEZE 1e6f // seconds

enum { KNOCK_TICKS = 24 };

muster_status command_freeze(const Call *call) {
    muster_world *world = call->world;
    Units *units = &world->units;
    if (!(call->command->seconds >= 0))
        return refuse(call->error, MUSTER_ERROR_INVALID, "`seconds` must be 0 or more");
    uint32_t until = units->now.tick + ticks_of(lesser(call->command->seconds, LONGEST_FREEZE));
    if (!array_reserve(&world->memory, &units->upset, units->slots.counts.rows) ||
        !heap_push(&world->memory, &world->thaws, key_of_whole(until, 0)) || !units_cover(units, upset))
        return refuse_memory(call->error);
    for (uint32_t i = 0; i < world->members.count; i++)
        units->upset.at[world->members.at[i]].frozen_until = until;
    units->now.standing_changed = true;
    return MUSTER_OK;
}

// All that was planned for a unit lies on the ground that it has left, so that work is made stale.
static void plan_afresh(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    journey->revision++;
    journey->other_end = units->position.at[unit];
    orders_unclaim(orders, unit);
    queued_orders_unplan(orders, unit, NONE);
    if (units->state.at[unit] == MUSTER_PLANNING)
        orders_request(orders, unit, NEED_PLACE);
    else
        orders_place_again(orders, unit);
}

void shove_to(muster_world *world, uint32_t unit, Vec at) {
    Units *units = &world->units;
    Journey *journey = &units->journey.at[unit];
    units->position.at[unit] = at;
    units_land(units, unit);
    if (units->has_goal.at[unit]) progress_disturb(&world->orders, unit, MUSTER_REASON_DISPLACED);
    units->velocity.at[unit] = vec(0, 0);
    units->clearance.at[unit] = 0;
    units->now.standing_changed |= units_fixed(units, unit);
    units->now.resting_changed |= units_stands_ground(units, unit);
    journey->displacements++;
    units_end_knock(units, unit);
    if (!state_is_active(units->state.at[unit])) units_lay_down(units, unit);
    if (!units->has_goal.at[unit]) units_stay(units, unit);
    units_reset_progress(units, unit);
}

void shove_far(muster_world *world, uint32_t unit, Vec at, uint32_t region) {
    Units *units = &world->units;
    Journey *journey = &units->journey.at[unit];
    bool other_ground = region != journey->region;
    shove_to(world, unit, at);
    journey->region = region;
    units->path.at[unit] = path_straight(at, units->goal.at[unit]);
    units_reset_progress(units, unit);
    if (other_ground && journey->order != NO_ORDER)
        plan_afresh(&world->orders, unit);
    else if (units->has_goal.at[unit])
        orders_request(&world->orders, unit, NEED_ROUTE);
}

muster_status command_teleport(const Call *call) {
    muster_world *world = call->world;
    uint32_t count = world->members.count;
    muster_status status = command_check_point(call, call->command->to, "to");
    if (status != MUSTER_OK || !count) return status;
    Footing *footings = memory_resize(&world->memory, NULL, count * sizeof *footings);
    if (!footings) return refuse_memory(call->error);
    Vec to = box_clamp(nav_bounds(&world->nav), call->command->to);
    for (uint32_t i = 0; i < count; i++)
        footings[i] = (Footing){.at = to,
                                .size_class = units_type(&world->units, world->members.at[i])->size_class,
                                .layer = units_body_layer(&world->units, world->members.at[i])};
    status = footing_find(world, footings, count, call->error);
    for (uint32_t i = 0; i < count && status == MUSTER_OK; i++)
        shove_far(world, world->members.at[i], footings[i].at, footings[i].region);
    memory_free(&world->memory, footings);
    return status;
}

muster_status command_knockback(const Call *call) {
    muster_world *world = call->world;
    Units *units = &world->units;
    muster_status status = command_check_point(call, call->command->by, "by");
    if (status == MUSTER_OK && !units_cover(units, upset)) return refuse_memory(call->error);
    for (uint32_t i = 0; i < world->members.count && status == MUSTER_OK; i++) {
        uint32_t unit = world->members.at[i];
        if (units_fixed(units, unit) || units->state.at[unit] == MUSTER_JUMPING) continue;
        progress_disturb(&world->orders, unit, MUSTER_REASON_DISPLACED);
        units->upset.at[unit].knock = at_most(call->command->by, length(world->nav.walls.size));
        units->upset.at[unit].knocked_until = units->now.tick + KNOCK_TICKS;
        units->journey.at[unit].displacements++;
    }
    return status;
}
