// The public header's commands and readings for formations.
#include <stdio.h>

#include "muster_inspect.h"
#include "sim/base/angle.h"
#include "sim/base/error.h"
#include "sim/base/keys.h"
#include "sim/formation/blocks.h"
#include "sim/formation/column.h"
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
    if (stance->companies > 1) return refuse(error, MUSTER_ERROR_INVALID, "companies must be 0 or 1");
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
    for (uint32_t i = 0; i < world->members.count; i++) {
        Formation *formation =
            formations_of_order(formations, world->units.journey.at[world->members.at[i]].order);
        if (formation) formation->changing = false;
    }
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

// A pattern in memory of its own.
typedef struct Preview {
    Memory memory;
    Layouts layouts;
    Indices rows;
    Pattern pattern;
} Preview;

// The way that they would face as they set off; for want of a point, at the end.
static Vec heading_of(const muster_world *world, const muster_stance *stance, const muster_vec *to,
                      const Indices *rows, const Pattern *pattern) {
    Vec facing =
            stance->has_facing ? angle_to_direction(stance->facing) : world->units.heading.at[rows->at[0]],
        middle = vec(0, 0);
    for (uint32_t i = 0; i < rows->count; i++)
        middle = mix(middle, world->units.position.at[rows->at[i]], 1 / (float)(i + 1));
    float width =
        (float)((pattern->files < pattern->count ? pattern->files : pattern->count) - 1) * pattern->spacing;
    return !to || !(distance(middle, *to) > (stance->has_facing ? width : 0)) ? facing
                                                                              : direction(middle, *to);
}

static void preview_open(Preview *preview, const muster_world *world, const muster_stance *stance,
                         const muster_vec *to, const muster_unit_id *units, uint32_t unit_count) {
    const Layouts *own = &world->formations.layouts;
    *preview = (Preview){.memory.allocator = world->memory.allocator,
                         .layouts = {.slots = own->slots, .authored = own->authored}};
    bool fine = stance && RESERVED_IS_CLEAR(*stance) && check_stance(world, stance, NULL) == MUSTER_OK &&
                rows_of(world, units, unit_count, &preview->memory, &preview->rows, NULL) == MUSTER_OK;
    // The order of the companies depends on how wide they all are, so they take a second round.
    for (uint32_t round = 0; fine && round <= (stance->companies && unit_count); round++)
        fine = blocks_enter(
                   &preview->layouts, &preview->memory, &world->units, &preview->rows, stance->companies,
                   round ? heading_of(world, stance, to, &preview->rows, &preview->pattern) : vec(0, 0)) &&
               blocks_arrange(&preview->layouts, &preview->memory, stance, &preview->pattern);
    if (!fine) preview->pattern.count = 0;
}

static uint32_t preview_close(Preview *preview) {
    array_free(&preview->memory, &preview->rows);
    array_free(&preview->memory, &preview->layouts.seats);
    array_free(&preview->memory, &preview->layouts.entrants);
    array_free(&preview->memory, &preview->layouts.turns);
    array_free(&preview->memory, &preview->layouts.blocks);
    return preview->pattern.count;
}

uint32_t muster_layout_preview(const muster_world *world, const muster_stance *stance,
                               const muster_unit_id *units, uint32_t unit_count, muster_vec *offsets,
                               uint32_t capacity) {
    Preview preview;
    preview_open(&preview, world, stance, NULL, units, unit_count);
    for (uint32_t slot = 0; offsets && slot < preview.pattern.count && slot < capacity; slot++)
        offsets[slot] = pattern_offset(&preview.layouts, &preview.pattern, slot);
    return preview_close(&preview);
}

uint32_t muster_move_preview(const muster_world *world, const muster_stance *stance, muster_vec to,
                             const muster_unit_id *units, uint32_t unit_count, muster_slot_preview *slots,
                             uint32_t capacity) {
    Preview preview;
    preview_open(&preview, world, stance, &to, units, unit_count);
    for (uint32_t slot = 0; slots && slot < preview.pattern.count && slot < capacity; slot++) {
        slots[slot] =
            (muster_slot_preview){.offset = pattern_offset(&preview.layouts, &preview.pattern, slot)};
        if (preview.pattern.layout < MUSTER_LAYOUT_FIRST_DEFINED)
            slots[slot].like = units[key_index(preview.layouts.turns.at[slot])];
    }
    return preview_close(&preview);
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
    muster_narrowing narrowing = column_phase(formation);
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
        .end = formation->end.at,
        .companies = formation->companies,
        .narrowing = narrowing,
        .files = narrowing ? formation->column.files : 0,
        .scattered = running ? formation->site.scattered : 0,
        .placeless = formation->state == MUSTER_FORMATION_FAILED ? formation->site.placeless : 0,
    };
    return MUSTER_OK;
}

static muster_status read_slot(const muster_world *world, muster_unit_id id, bool even_refused,
                               muster_slot_info *info) {
    if (!world || !info) return MUSTER_ERROR_INVALID;
    const Formations *formations = &world->formations;
    uint32_t unit = slots_find(&world->units.slots, id.serial);
    const Formation *formation =
        unit == NONE ? NULL : formations_of_order(formations, world->units.journey.at[unit].order);
    if (!formation || formations->posts.at[unit].slot >= formation->pattern.count)
        return MUSTER_ERROR_STALE_ID;
    bool is_refused = formation->state == MUSTER_FORMATION_FAILED;
    if (is_refused ? !even_refused : !world->units.has_goal.at[unit]) return MUSTER_ERROR_STALE_ID;
    const Post *post = &formations->posts.at[unit];
    *info = (muster_slot_info){.offset = post->offset,
                               .at = is_refused ? post->wanted : world->units.goal.at[unit],
                               .wanted = post->wanted,
                               .place = post->place,
                               .moved = distance(post->wanted, post->place),
                               .required = formation_requires(formations, unit),
                               .commander = units_duty(&world->units, unit).commander,
                               .is_through = post->is_through,
                               .placeless = post->placeless};
    pattern_name(&formations->layouts, &formation->pattern, post->slot, info->name);
    return MUSTER_OK;
}

muster_status muster_slot_read(const muster_world *world, muster_unit_id id, muster_slot_info *info) {
    return read_slot(world, id, false, info);
}

muster_status muster_slot_evidence(const muster_world *world, muster_unit_id id, muster_slot_info *info) {
    return read_slot(world, id, true, info);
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
