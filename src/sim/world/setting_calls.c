// The commands that change a setting, for the world or for one type.
#include <stddef.h>

#include "sim/base/error.h"
#include "sim/world/commands.h"

#define NUMBER_OF(field) (int)(offsetof(Settings, field) / sizeof(float))

// NULL if a type cannot have this setting of its own.
static float *own_setting(OwnSettings *own, int setting) {
    return setting == NUMBER_OF(patience)            ? &own->patience
           : setting == NUMBER_OF(arrival_tolerance) ? &own->arrival_tolerance
           : setting == NUMBER_OF(repath_cooldown)   ? &own->repath_cooldown
                                                     : NULL;
}

static void undo_loose_arrivals(muster_world *world) {
    const Units *units = &world->units;
    for (uint32_t unit = 0; units->now.in_state[MUSTER_ARRIVED] && unit < units->slots.counts.rows; unit++)
        if (units->state.at[unit] == MUSTER_ARRIVED &&
            distance(units->position.at[unit], units->goal.at[unit]) > units_tolerance(units, unit))
            progress_disturb(&world->orders, unit, MUSTER_REASON_DISPLACED);
    world->awake_bodies.fresh = false;
}

static void find_least_cooldown(Units *units) {
    units->now.least_cooldown = FAR_AWAY;
    for (uint32_t type = 0; type < units->types.count; type++)
        units->now.least_cooldown = lesser(units->now.least_cooldown, type_cooldown(units, type));
}

muster_status command_set(const Call *call) {
    muster_world *world = call->world;
    Settings before = world->settings;
    muster_status status =
        settings_set(&world->settings, call->command->setting, call->command->value, call->error);
    if (world->settings.arrival_tolerance < before.arrival_tolerance) undo_loose_arrivals(world);
    if (world->settings.repath_cooldown != before.repath_cooldown) find_least_cooldown(&world->units);
    return status;
}

muster_status command_set_for_type(const Call *call) {
    const muster_command *command = call->command;
    Units *units = &call->world->units;
    uint32_t type = command->block.type.serial;
    if (type >= units->types.count)
        return refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no type with id %u", type);
    float *own = own_setting(&units->types.at[type].own, command->setting);
    if (!own)
        return refuse(call->error, MUSTER_ERROR_INVALID,
                      "a type can have only patience, arrival_tolerance and repath_cooldown of its own");
    Settings trial = *units->settings;
    muster_status status =
        command->value < 0 ? MUSTER_OK : settings_set(&trial, command->setting, command->value, call->error);
    if (status != MUSTER_OK) return status;
    float tolerance = type_tolerance(units, type), cooldown = type_cooldown(units, type);
    *own = command->value < 0 ? -1 : (float)command->value;
    if (type_tolerance(units, type) < tolerance && units->types.at[type].living)
        undo_loose_arrivals(call->world);
    if (type_cooldown(units, type) < units->now.least_cooldown)
        units->now.least_cooldown = type_cooldown(units, type);
    else if (cooldown == units->now.least_cooldown && type_cooldown(units, type) > cooldown)
        find_least_cooldown(units);
    return MUSTER_OK;
}

double muster_type_setting_value(const muster_world *world, muster_type_id type, int setting) {
    if (type.serial >= world->units.types.count) return NAN;
    OwnSettings all = world->units.types.at[type.serial].own;
    const float *own = own_setting(&all, setting);
    return own && *own >= 0 ? *own : settings_get(&world->settings, setting);
}
