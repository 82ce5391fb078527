// The public header's commands and readings for formations.
#include <stdio.h>

#include "muster_inspect.h"
#include "sim/base/angle.h"
#include "sim/base/error.h"
#include "sim/formation/track.h"
#include "sim/world/commands.h"
#include "sim/world/reserved.h"

#define WIDEST_STANCE 1e5f

static muster_status check_stance(const muster_world *world, const muster_stance *stance,
                                  muster_error *error) {
    if (!layouts_has(&world->formations.layouts, stance->layout.serial))
        return refuse(error, MUSTER_ERROR_STALE_ID, "there is no layout with id %u", stance->layout.serial);
    if (!(stance->spacing >= 0 && stance->spacing <= WIDEST_STANCE && stance->width >= 0 &&
          stance->width <= WIDEST_STANCE))
        return refuse(error, MUSTER_ERROR_INVALID, "spacing and width must be from 0 to %.0f", WIDEST_STANCE);
    if (stance->has_facing && !isfinite(stance->facing))
        return refuse(error, MUSTER_ERROR_INVALID, "the facing must be a number");
    return MUSTER_OK;
}

muster_status command_check_stance(const Call *call) {
    return check_stance(call->world, &call->command->stance, call->error);
}

static void warn_of_layout(const Call *call, uint32_t layout, const Indices *members) {
    muster_error problem;
    if (layouts_check(&call->world->formations.layouts, layout, &call->world->units, members, &problem) !=
        MUSTER_OK)
        (void)snprintf(call->outcome->warning, sizeof call->outcome->warning, "%s", problem.message);
}

void command_warn_of_layout(const Call *call, const Indices *members) {
    warn_of_layout(call, call->command->stance.layout.serial, members);
}

muster_status command_define_layout(const Call *call) {
    return layouts_define(&call->world->formations.layouts, &call->world->memory, call->command->slots,
                          call->command->slot_count, &call->outcome->layout, call->error);
}

muster_status command_layout(const Call *call) {
    muster_world *world = call->world;
    Formations *formations = &world->formations;
    muster_status status = command_check_stance(call);
    for (uint32_t i = 0; status == MUSTER_OK && i < world->members.count; i++) {
        Formation *formation =
            formations_of_order(formations, world->units.journey.at[world->members.at[i]].order);
        if (!formation || formation->changing) continue;
        formation->changing = true;
        formations_change_layout(formations, formation, &call->command->stance);
        if (formation_muster(formations, formation)) command_warn_of_layout(call, &formations->members);
    }
    for (uint32_t i = 0; i < formations->live.count; i++)
        formations->list.at[formations->live.at[i]].changing = false;
    return status;
}

muster_status command_join(const Call *call) {
    muster_world *world = call->world;
    uint32_t with = slots_find(&world->units.slots, call->command->with.serial);
    if (with == NONE)
        return refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no unit with id %u to join",
                      call->command->with.serial);
    Formation *formation = formations_of_order(&world->formations, world->units.journey.at[with].order);
    if (!formation) return MUSTER_OK;
    if (!formations_join(&world->formations, formation, &world->members)) return refuse_memory(call->error);
    warn_of_layout(call, formation->layout, &world->formations.members);
    return MUSTER_OK;
}

// The rows of units, in memory that the caller frees: a reading must leave the world's scratch alone.
static muster_status rows_of(const muster_world *world, const muster_unit_id *ids, uint32_t count,
                             Memory *memory, Indices *rows, muster_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = ids ? slots_find(&world->units.slots, ids[i].serial) : NONE;
        if (unit == NONE)
            return blame(error, refuse(error, MUSTER_ERROR_STALE_ID, "there is no such unit"), i);
        if (!array_push(memory, rows, unit)) return refuse_memory(error);
    }
    return MUSTER_OK;
}

muster_status muster_layout_check(const muster_world *world, muster_layout_id layout,
                                  const muster_unit_id *units, uint32_t unit_count, muster_error *error) {
    if (!world) return refuse(error, MUSTER_ERROR_INVALID, "the world is missing");
    if (!layouts_has(&world->formations.layouts, layout.serial))
        return refuse(error, MUSTER_ERROR_STALE_ID, "there is no layout with id %u", layout.serial);
    Memory memory = {.allocator = world->memory.allocator};
    Indices rows = {0};
    muster_status status = rows_of(world, units, unit_count, &memory, &rows, error);
    if (status == MUSTER_OK)
        status = layouts_check(&world->formations.layouts, layout.serial, &world->units, &rows, error);
    array_free(&memory, &rows);
    return status;
}

uint32_t muster_layout_preview(const muster_world *world, const muster_stance *stance,
                               const muster_unit_id *units, uint32_t unit_count, muster_vec *offsets,
                               uint32_t capacity) {
    const Layouts *layouts = &world->formations.layouts;
    Memory memory = {.allocator = world->memory.allocator};
    Indices rows = {0};
    Pattern pattern = {0};
    if (stance && RESERVED_IS_CLEAR(*stance) && check_stance(world, stance, NULL) == MUSTER_OK &&
        rows_of(world, units, unit_count, &memory, &rows, NULL) == MUSTER_OK)
        pattern = pattern_fit(layouts, stance, rows.count, layouts_pitch(&world->units, &rows), 0);
    array_free(&memory, &rows);
    for (uint32_t slot = 0; offsets && slot < pattern.count && slot < capacity; slot++)
        offsets[slot] = pattern_offset(layouts, &pattern, slot);
    return pattern.count;
}

static const Formation *find_formation(const muster_world *world, muster_order_id order) {
    return formations_of_order(&world->formations, orders_find(&world->orders, order.serial));
}

muster_status muster_formation_read(const muster_world *world, muster_order_id order,
                                    muster_formation_info *info) {
    if (!world || !info) return MUSTER_ERROR_INVALID;
    const Formation *formation = find_formation(world, order);
    if (!formation) return MUSTER_ERROR_STALE_ID;
    bool running = formation_is_running(formation);
    // An anchor that stands at its end, or where it will form again, is slowed by nobody.
    bool waits = running && !formation->finished && formation->state != MUSTER_FORMATION_RELEASED &&
                 formation->waits_for != NONE;
    *info = (muster_formation_info){
        .state = formation->state,
        .revision = formation->revision,
        .cause = formation->cause,
        .layout = {formation->layout ? formation->layout : MUSTER_LAYOUT_BOX},
        .anchor = formation->pose.at,
        .heading = angle_of(formation->pose.heading),
        .speed = running ? formation->speed : 0,
        .route_left = running ? track_length(formation) - formation->travelled : 0,
        .members = formation->placed,
        .in_slot = formation->in_slot,
        .trigger = formation->trigger,
        .cleared = formation->state == MUSTER_FORMATION_RELEASED ? formation->cleared : 0,
        .waits_for = {waits ? world->units.id.at[formation->waits_for].serial : 0},
        .seconds_without_progress = (float)formation->unserved_ticks * TICK_SECONDS,
        .route_changes = formation_order(&world->formations, formation)->route_changes,
    };
    return MUSTER_OK;
}

muster_status muster_slot_read(const muster_world *world, muster_unit_id id, muster_slot_info *info) {
    if (!world || !info) return MUSTER_ERROR_INVALID;
    const Formations *formations = &world->formations;
    uint32_t unit = slots_find(&world->units.slots, id.serial);
    const Formation *formation = unit == NONE ? NULL : formations_of_unit(formations, unit);
    if (!formation || formations->posts.at[unit].slot >= formation->pattern.count)
        return MUSTER_ERROR_STALE_ID;
    const Post *post = &formations->posts.at[unit];
    *info = (muster_slot_info){.offset = post->offset,
                               .at = world->units.goal.at[unit],
                               .wanted = post->wanted,
                               .place = post->place,
                               .moved = distance(post->wanted, post->place),
                               .required = formation_requires(formations, unit),
                               .commander = world->units.duty.at[unit].commander};
    pattern_name(&formations->layouts, &formation->pattern, post->slot, info->name);
    return MUSTER_OK;
}

uint32_t muster_inspect_anchor_route(const muster_world *world, muster_order_id order, muster_vec *points,
                                     uint32_t capacity) {
    const Formation *formation = find_formation(world, order);
    if (!formation || !formation_is_running(formation) || capacity < 2) return 0;
    float left = track_length(formation) - formation->travelled;
    uint32_t count = left > 0 ? (uint32_t)lesser(2 + left / formation->stride, (float)capacity) : 1;
    points[0] = formation->pose.at;
    for (uint32_t i = 1; i < count; i++)
        points[i] = track_point(&world->formations, formation,
                                formation->travelled + left * (float)i / (float)(count - 1));
    return count;
}
