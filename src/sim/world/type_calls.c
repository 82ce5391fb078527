// The commands that define and change types.
#include "sim/avoid/heading.h"
#include "sim/base/error.h"
#include "sim/world/commands.h"

muster_status command_check_radius(float radius, muster_error *error) {
    if (radius >= MUSTER_MIN_RADIUS && radius <= MUSTER_MAX_RADIUS) return MUSTER_OK;
    return refuse(error, isnan(radius) ? MUSTER_ERROR_INVALID : MUSTER_ERROR_LIMIT,
                  "the radius must be from %d to %d", MUSTER_MIN_RADIUS, MUSTER_MAX_RADIUS);
}

muster_status command_check_radius_on_map(const muster_world *world, float radius, muster_error *error) {
    Vec size = world->nav.walls.size;
    if (radius * MUSTER_MAX_SIDE_IN_RADII >= greater(size.x, size.y)) return MUSTER_OK;
    return refuse(error, MUSTER_ERROR_LIMIT,
                  "a radius of %g is under the limit of 1/%d of the map's longer side", radius,
                  MUSTER_MAX_SIDE_IN_RADII);
}

static muster_status check_type(const Call *call) {
    const muster_type_def *def = &call->command->type;
    muster_status status = command_check_radius(def->radius, call->error);
    if (status != MUSTER_OK) return status;
    if (!(def->speed > 0 && def->speed <= MUSTER_MAX_SPEED))
        return refuse(call->error, def->speed > 0 ? MUSTER_ERROR_LIMIT : MUSTER_ERROR_INVALID,
                      "the speed must be above 0 and at most %d", MUSTER_MAX_SPEED);
    if (!(def->acceleration > 0 && isfinite(def->acceleration)))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the acceleration must be above 0");
    if (!(def->looseness >= 0 && def->looseness <= 1))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the looseness must be from 0 to 1");
    if (!(def->turn_rate >= 0 && isfinite(def->turn_rate)))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the turn rate must be a number, 0 or more");
    if (def->layer > MUSTER_MAX_LAYER)
        return refuse(call->error, MUSTER_ERROR_LIMIT, "the layer must be at most %d", MUSTER_MAX_LAYER);
    if (def->ghost > 1) return refuse(call->error, MUSTER_ERROR_INVALID, "`ghost` must be 0 or 1");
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
    bool keeps_body = def->radius == type->def.radius && def->layer == type->def.layer;
    if (!keeps_body && type->living)
        return refuse(call->error, MUSTER_ERROR_INVALID, "a type's %s cannot change while units have it",
                      def->radius == type->def.radius ? "layer" : "radius");
    if (def->radius != type->def.radius) type->size_class = NONE;
    type->def = *def;
    type->turn = heading_turn_of(def->turn_rate);
    units->now.types_changed |= type->changed = type->living > 0;
    return MUSTER_OK;
}

muster_status command_define_type(const Call *call) {
    const muster_type_def *def = &call->command->type;
    Units *units = &call->world->units;
    muster_status status = check_type(call);
    if (status != MUSTER_OK) return status;
    if (!array_reserve(units->memory, &units->types, (size_t)units->types.count + 1))
        return refuse_memory(call->error);
    UnitType type = {*def,
                     NONE,
                     PLAIN_PROFILE,
                     heading_turn_of(def->turn_rate),
                     NO_OWN_SETTINGS,
                     .passes = PASSES_NOTHING};
    Passes *passes = &call->world->nav.passes;
    uint32_t sets = passes->ends.count;
    status = passes_number(passes, units->memory, call->command->passes, call->command->pass_count,
                           &type.passes, call->error);
    if (status == MUSTER_OK)
        status = areas_profile(&call->world->nav.areas, units->memory, call->command->costs,
                               call->command->cost_count, &type.profile, call->error);
    if (status != MUSTER_OK) {
        passes_forget_from(passes, sets);
        return status;
    }
    units->types.at[units->types.count++] = type;
    call->outcome->type.serial = units->types.count - 1;
    return MUSTER_OK;
}
