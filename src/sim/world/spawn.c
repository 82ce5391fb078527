// The commands that define types and create units.
#include "sim/base/error.h"
#include "sim/motion/heading.h"
#include "sim/world/commands.h"
#include "sim/world/footing.h"

#define DEFAULT_GAP 10.0f
#define WIDEST_SPACING 1e5f
#define DENSEST_PACKING 3.46f // ground that a body needs, in squared radii

static muster_status check_type(const Call *call) {
    const muster_type_def *def = &call->command->type;
    if (!(def->radius >= MUSTER_MIN_RADIUS && def->radius <= MUSTER_MAX_RADIUS))
        return refuse(call->error, isnan(def->radius) ? MUSTER_ERROR_INVALID : MUSTER_ERROR_LIMIT,
                      "the radius must be from %d to %d", MUSTER_MIN_RADIUS, MUSTER_MAX_RADIUS);
    if (!(def->speed > 0 && def->speed <= MUSTER_MAX_SPEED))
        return refuse(call->error, def->speed > 0 ? MUSTER_ERROR_LIMIT : MUSTER_ERROR_INVALID,
                      "the speed must be above 0 and at most %d", MUSTER_MAX_SPEED);
    if (!(def->acceleration > 0 && isfinite(def->acceleration)))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the acceleration must be above 0");
    if (!(def->looseness >= 0 && def->looseness <= 1))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the looseness must be from 0 to 1");
    if (!(def->turn_rate >= 0 && isfinite(def->turn_rate)))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the turn rate must be a number, 0 or more");
    return MUSTER_OK;
}

muster_status command_change_type(const Call *call) {
    const muster_type_def *def = &call->command->type;
    Units *units = &call->world->units;
    uint32_t serial = call->command->block.type.serial;
    if (serial >= units->types.count)
        return refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no type with id %u", serial);
    muster_status status = check_type(call);
    if (status != MUSTER_OK) return status;
    UnitType *type = &units->types.at[serial];
    for (uint32_t unit = 0; def->radius != type->def.radius && unit < units->slots.counts.rows; unit++)
        if (units->id.at[unit].serial && units->type.at[unit].serial == serial)
            return refuse(call->error, MUSTER_ERROR_INVALID,
                          "a type's radius cannot change while units have it");
    *type = (UnitType){*def, def->radius == type->def.radius ? type->size_class : NONE, type->profile,
                       heading_turn_of(def->turn_rate)};
    units_follow_type(units, serial);
    formations_follow_types(&call->world->formations);
    return MUSTER_OK;
}

muster_status command_define_type(const Call *call) {
    const muster_type_def *def = &call->command->type;
    Units *units = &call->world->units;
    muster_status status = check_type(call);
    if (status != MUSTER_OK) return status;
    if (!array_reserve(units->memory, &units->types, (size_t)units->types.count + 1))
        return refuse_memory(call->error);
    UnitType type = {*def, NONE, PLAIN_PROFILE, heading_turn_of(def->turn_rate)};
    status = areas_profile(&call->world->nav.areas, units->memory, call->command->costs,
                           call->command->cost_count, &type.profile, call->error);
    if (status != MUSTER_OK) return status;
    units->types.at[units->types.count++] = type;
    call->outcome->type.serial = units->types.count - 1;
    return MUSTER_OK;
}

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
    if (radius * MUSTER_MAX_SIDE_IN_RADII < greater(size.x, size.y))
        return refuse(call->error, MUSTER_ERROR_LIMIT,
                      "a radius of %g is under the limit of 1/%d of the map's longer side", radius,
                      MUSTER_MAX_SIDE_IN_RADII);
    if ((float)block->count * DENSEST_PACKING * squared(radius) > size.x * size.y)
        return refuse(call->error, MUSTER_ERROR_NO_ROOM, "the map has no room for %u units of radius %g",
                      block->count, radius);
    return command_check_point(call, block->at, "at");
}

static void lay_out(const muster_block *block, const UnitType *type, Box map, Footing *footings) {
    uint32_t columns = block->columns ? block->columns : (uint32_t)ceil(sqrt(block->count));
    uint32_t last_row = (block->count - 1) / columns;
    float spacing = block->spacing < 0 ? 2 * type->def.radius + DEFAULT_GAP : block->spacing;
    for (uint32_t i = 0; i < block->count; i++) {
        uint32_t column = i % columns, row = i / columns;
        Vec offset = vec((float)column - (float)(columns - 1) / 2, (float)row - (float)last_row / 2);
        footings[i] = (Footing){.at = box_clamp(map, add_scaled(block->at, offset, spacing)),
                                .size_class = type->size_class};
    }
}

static muster_status add_units(const Call *call, const Footing *footings) {
    muster_world *world = call->world;
    const muster_block *block = &call->command->block;
    uint32_t rows;
    if (!units_reserve(&world->units, block->count) ||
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
    Footing *footings = memory_resize(&world->memory, NULL, block->count * sizeof *footings);
    if (!footings) return refuse_memory(call->error);
    lay_out(block, type, box_of(vec(0, 0), world->nav.walls.size), footings);
    muster_status status = footing_find(world, footings, block->count, call->error);
    if (status == MUSTER_OK) status = add_units(call, footings);
    memory_free(&world->memory, footings);
    return status;
}

// A new radius brings a mesh and new gates. The old gates are kept aside, so that a refusal can undo both.
static muster_status put_down_first(const Call *call, UnitType *type) {
    Nav *nav = &call->world->nav;
    NavState before = nav->state;
    Gates aside = {0};
    SWAP(Gates, aside, nav->gates);
    muster_status status = nav_size_class(nav, type->def.radius, &type->size_class, call->error);
    bool baked = nav->state.size_count > before.size_count;
    if (!baked) SWAP(Gates, aside, nav->gates);
    if (status == MUSTER_OK) status = put_down(call, type);
    if (status != MUSTER_OK) type->size_class = NONE;
    if (status != MUSTER_OK && baked) {
        mesh_free(&nav->meshes[before.size_count], nav->memory);
        SWAP(Gates, aside, nav->gates);
        nav->state = before;
    }
    gates_free(&aside, nav->memory);
    return status;
}

muster_status command_spawn(const Call *call) {
    muster_status status = check_block(call);
    if (status != MUSTER_OK || !call->command->block.count) return status;
    UnitType *type = &call->world->units.types.at[call->command->block.type.serial];
    call->world->is_spawning = true;
    status = type->size_class == NONE ? put_down_first(call, type) : put_down(call, type);
    call->world->is_spawning = false;
    call->world->ground_goes_on &= status == MUSTER_OK;
    return status;
}
