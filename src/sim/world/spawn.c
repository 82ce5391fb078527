// The command that creates units.
#include "sim/base/error.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"

#define DEFAULT_GAP 10.0f
#define TOUCHING 0.01f
#define WIDEST_SPACING 1e5f
#define DENSEST_PACKING 3.46f // ground that a body needs, in squared radii

static muster_status check_block(const Call *call) {
    const muster_block *block = &call->command->block;
    const Units *units = &call->world->units;
    Vec size = call->world->nav.walls.size;
    if (block->type.serial >= units->types.count)
        return refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no type with id %u", block->type.serial);
    if (!isfinite(block->heading) || !(block->spacing <= WIDEST_SPACING))
        return refuse(call->error, MUSTER_ERROR_INVALID,
                      "the heading must be a number, and the spacing at most %.0f", WIDEST_SPACING);
    if (block->team > MUSTER_MAX_TEAM)
        return refuse(call->error, MUSTER_ERROR_LIMIT, "the team must be at most %d", MUSTER_MAX_TEAM);
    if (block->count > MUSTER_MAX_UNITS - units->slots.counts.living ||
        block->count >= NONE - units->slots.counts.last_serial)
        return refuse(call->error, MUSTER_ERROR_LIMIT, "past the limit of %d units", MUSTER_MAX_UNITS);
    float radius = units->types.at[block->type.serial].def.radius;
    muster_status status = command_check_radius_on_map(call->world, radius, call->error);
    if (status != MUSTER_OK) return status;
    if ((float)block->count * DENSEST_PACKING * squared(radius) > size.x * size.y)
        return refuse(call->error, MUSTER_ERROR_NO_ROOM, "the map has no room for %u units of radius %g",
                      block->count, radius);
    return command_check_point(call, block->at, "at");
}

static void lay_out(const muster_block *block, const UnitType *type, Box map, Footing *footings) {
    uint32_t columns = block->columns ? block->columns : (uint32_t)ceil(sqrt(block->count));
    uint32_t last_row = (block->count - 1) / columns;
    float spacing = block->spacing < 0 ? 2 * type->def.radius + DEFAULT_GAP : block->spacing;
    Vec middle = block->at;
    // Ranks that touch must do so exactly, so every coordinate of theirs is made a whole number of grains.
    float grain = footing_grain(greater(map.high.x, map.high.y));
    if (fabsf(spacing - 2 * type->def.radius) < TOUCHING + 2 * grain) {
        spacing = 2 * grain * ceilf(greater(spacing, 2 * type->def.radius) / (2 * grain));
        middle = scale(vec(roundf(middle.x / grain), roundf(middle.y / grain)), grain);
    }
    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t column = i % columns, row = i / columns;
        Vec offset = vec((float)column - (float)(columns - 1) / 2, (float)row - (float)last_row / 2);
        footings[i] = (Footing){.at = box_clamp(map, add_scaled(middle, offset, spacing)),
                                .size_class = type->size_class,
                                .layer = type->def.layer};
    }
}

static muster_status add_units(const Call *call, const Footing *footings) {
    muster_world *world = call->world;
    const muster_block *block = &call->command->block;
    uint32_t rows;
    if (!units_reserve(&world->units, block->count) ||
        (block_has_duty(block) && !units_reserve_duties(&world->units, block->count)) ||
        !slots_reserve(&world->units.slots, &world->memory, block->count, &rows) ||
        !world_reserve(world, rows))
        return refuse_memory(call->error);
    call->outcome->first_unit.serial = world->units.slots.counts.last_serial + 1;
    for (uint32_t i = 0; i < block->count; i++) {
        units_add(&world->units, block, footings[i].at, footings[i].region);
        call->outcome->displaced += footings[i].displaced;
    }
    return MUSTER_OK;
}

static muster_status put_down(const Call *call, const UnitType *type) {
    muster_world *world = call->world;
    const muster_block *block = &call->command->block;
    if (!block->count) return MUSTER_OK;
    Footing *footings = memory_resize(&world->memory, NULL, block->count * sizeof *footings);
    if (!footings) return refuse_memory(call->error);
    lay_out(block, type, nav_bounds(&world->nav), footings);
    muster_status status = footing_find(world, footings, block->count, call->error);
    if (status == MUSTER_OK) status = add_units(call, footings);
    memory_free(&world->memory, footings);
    return status;
}

// A new size class brings a mesh and new gates. While walls are pending, those wait for the step.
static muster_status put_down_first(const Call *call, UnitType *type) {
    Nav *nav = &call->world->nav;
    uint32_t known = nav_find_class(nav, type->def.radius, type->passes);
    muster_status status =
        known == NONE ? nav_add_class(nav, type->def.radius, type->passes, true, call->error) : MUSTER_OK;
    if (status != MUSTER_OK) return status;
    type->size_class = known == NONE ? nav->state.size_count - 1 : known;
    bool finds_gates = known == NONE && !nav->changes.pending.count;
    Gates gates = {0};
    status =
        !finds_gates || gates_find(&gates, nav->memory, nav_outlook(nav, nav->state.size_count), &nav->links)
            ? put_down(call, type)
            : refuse_memory(call->error);
    if (status == MUSTER_OK && finds_gates) nav_take_gates(nav, &gates);
    if (status == MUSTER_OK && known == NONE && !finds_gates) nav->state.regions_mixed = true;
    if (status != MUSTER_OK) type->size_class = NONE;
    if (status != MUSTER_OK && known == NONE) nav_drop_class(nav);
    gates_free(&gates, nav->memory);
    return status;
}

muster_status command_spawn(const Call *call) {
    muster_status status = check_block(call);
    if (status != MUSTER_OK) return status;
    UnitType *type = &call->world->units.types.at[call->command->block.type.serial];
    return type->size_class == NONE ? put_down_first(call, type) : put_down(call, type);
}
