// The one point at which a world is changed.
#include "sim/world/commands.h"

#include "sim/base/error.h"
#include "sim/world/footing.h"

#define FARTHEST_POINT 1e6f

muster_status command_check_point(const Call *call, Vec point, const char *name) {
    if (fabsf(point.x) <= FARTHEST_POINT && fabsf(point.y) <= FARTHEST_POINT) return MUSTER_OK;
    return refuse(call->error, MUSTER_ERROR_INVALID, "`%s` must be two numbers within %.0f of 0", name,
                  FARTHEST_POINT);
}

static muster_status command_set(const Call *call) {
    return settings_set(&call->world->settings, call->command->setting, call->command->value, call->error);
}

static muster_status command_order(const Call *call) {
    muster_world *world = call->world;
    muster_command command = *call->command;
    if ((unsigned)command.mode >= MUSTER_MODE_COUNT)
        return refuse(call->error, MUSTER_ERROR_INVALID, "unknown mode");
    muster_status status = command_check_point(call, command.to, "to");
    if (status != MUSTER_OK) return status;
    command.to = box_clamp(box_of(vec(0, 0), world->nav.walls.size), command.to);
    return orders_give(&world->orders, &command, &world->members, call->outcome, call->error);
}

static muster_status command_halt(const Call *call) {
    muster_world *world = call->world;
    for (uint32_t i = 0; i < world->members.count; i++) {
        uint32_t unit = world->members.at[i];
        orders_leave(&world->orders, unit);
        if (call->command->verb == MUSTER_DO_REMOVE)
            units_remove(&world->units, unit);
        else
            units_set_state(&world->units, unit,
                            call->command->verb == MUSTER_DO_HOLD ? MUSTER_HOLDING : MUSTER_IDLE,
                            MUSTER_REASON_ORDERED);
    }
    return MUSTER_OK;
}

static const struct {
    const char *name;
    muster_status (*handle)(const Call *call);
    bool takes_units;
} VERBS[MUSTER_VERB_COUNT] = {
    [MUSTER_DO_SET] = {"set", command_set, false},
    [MUSTER_DO_DEFINE_TYPE] = {"define_type", command_define_type, false},
    [MUSTER_DO_SPAWN] = {"spawn", command_spawn, false},
    [MUSTER_DO_MOVE] = {"move", command_order, true},
    [MUSTER_DO_PATROL] = {"patrol", command_order, true},
    [MUSTER_DO_STOP] = {"stop", command_halt, true},
    [MUSTER_DO_HOLD] = {"hold", command_halt, true},
    [MUSTER_DO_REMOVE] = {"remove", command_halt, true},
    [MUSTER_DO_FREEZE] = {"freeze", command_freeze, true},
    [MUSTER_DO_TELEPORT] = {"teleport", command_teleport, true},
    [MUSTER_DO_KNOCKBACK] = {"knockback", command_knockback, true},
};

const char *muster_verb_name(muster_verb verb) {
    return (unsigned)verb < MUSTER_VERB_COUNT ? VERBS[verb].name : NULL;
}

muster_command muster_command_default(muster_verb verb) {
    return (muster_command){
        .verb = verb, .type = muster_type_def_default(), .block = {.count = 1, .spacing = -1}};
}

static muster_status find_members(muster_world *world, const muster_command *command, muster_error *error) {
    if (command->unit_count && !command->units)
        return refuse(error, MUSTER_ERROR_INVALID, "the units are missing");
    for (uint32_t i = 0; i < command->unit_count; i++) {
        uint32_t unit = slots_find(&world->units.slots, command->units[i].serial);
        if (unit == NONE)
            return blame(
                error,
                refuse(error, MUSTER_ERROR_STALE_ID, "there is no unit with id %u", command->units[i].serial),
                i);
        if (world_is_member(world, unit)) continue;
        world->marks.at[unit] = world->members.count;
        if (!array_push(&world->memory, &world->members, unit)) return refuse_memory(error);
    }
    return MUSTER_OK;
}

muster_status muster_apply(muster_world *world, const muster_command *command, muster_outcome *outcome,
                           muster_error *error) {
    muster_outcome unwanted;
    if (!outcome) outcome = &unwanted;
    *outcome = (muster_outcome){0};
    if (!muster_verb_name(command->verb)) return refuse(error, MUSTER_ERROR_INVALID, "unknown verb");
    world_begin_change(world);
    world->members.count = 0;
    muster_status status = VERBS[command->verb].takes_units ? find_members(world, command, error) : MUSTER_OK;
    if (status == MUSTER_OK) status = VERBS[command->verb].handle(&(Call){world, command, outcome, error});
    if (world->members.count) world->awake_bodies.fresh = false;
    orders_review(&world->orders);
    return status;
}
