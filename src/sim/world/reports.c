// Takes the positions of the bodies that a host moves. Arrival and stalls are then judged as for any other.
#include "sim/base/error.h"
#include "sim/world/commands.h"

static void fail_report(muster_world *world, uint32_t unit) {
    units_end_journey(&world->units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_BAD_REPORT);
    orders_leave(&world->orders, unit);
    units_set_state(&world->units, unit, MUSTER_IDLE, MUSTER_REASON_BAD_REPORT);
}

// A physics engine never holds quite still, so a body at rest wakes only if it has left its place.
static void move_sleeper(muster_world *world, uint32_t unit, Vec at) {
    Units *units = &world->units;
    if (units->state.at[unit] == MUSTER_HOLDING || !units->has_goal.at[unit]) {
        shove_to(world, unit, at);
        return;
    }
    units->position.at[unit] = at;
    units_lay_down(units, unit);
    bool has_left = units->state.at[unit] == MUSTER_ARRIVED
                        ? distance(at, units->goal.at[unit]) > units_tolerance(units, unit)
                        : dot(sub(at, units->progress.at[unit].judged_at),
                              direction(at, units->path.at[unit].aim)) > units->radius.at[unit] / 2;
    if (has_left) progress_disturb(&world->orders, unit, MUSTER_REASON_DISPLACED);
}

static bool take_report(muster_world *world, uint32_t unit, Vec at) {
    Units *units = &world->units;
    const Walls *walls = orders_walls(&world->orders, unit);
    Vec from = units->position.at[unit];
    if (units->state.at[unit] == MUSTER_JUMPING || is_zero(sub(at, from))) return true;
    if (!is_finite(at) || walls_contain(walls, at)) {
        fail_report(world, unit);
        return false;
    }
    units->clearance.at[unit] = 0;
    if (!walls_passable(walls, from, at, 0)) {
        shove_far(world, unit, at, nav_region_at(&world->nav, units_type(units, unit)->size_class, at));
    } else if (state_is_active(units->state.at[unit])) {
        units->position.at[unit] = at;
        units->velocity.at[unit] = scale(sub(at, from), MUSTER_TICKS_PER_SECOND);
        units->journey.at[unit].reported = true;
    } else {
        move_sleeper(world, unit, at);
    }
    return true;
}

muster_status command_report(const Call *call) {
    const muster_command *command = call->command;
    muster_world *world = call->world;
    if (command->unit_count && (!command->units || !command->positions))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the units or their positions are missing");
    for (uint32_t i = 0; i < command->unit_count; i++) {
        uint32_t unit = slots_find(&world->units.slots, command->units[i].serial);
        call->outcome->displaced += unit == NONE || !world->units.journey.at[unit].hosted ||
                                    !take_report(world, unit, command->positions[i]);
    }
    world->awake_bodies.fresh = false;
    return MUSTER_OK;
}
