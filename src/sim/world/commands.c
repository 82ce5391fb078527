// The one point at which a world is changed.
#include "sim/world/commands.h"

#include "sim/base/error.h"
#include "sim/formation/site.h"
#include "sim/world/footing.h"
#include "sim/world/map_changes.h"
#include "sim/world/reserved.h"

#define FARTHEST_POINT 1e6f
#define DEFAULT_REACH 3.0f

muster_status command_check_point(const Call *call, Vec point, const char *name) {
    if (fabsf(point.x) <= FARTHEST_POINT && fabsf(point.y) <= FARTHEST_POINT) return MUSTER_OK;
    return refuse(call->error, MUSTER_ERROR_INVALID, "`%s` must be two numbers within %.0f of 0", name,
                  FARTHEST_POINT);
}

static muster_status check_line(const Call *call) {
    const muster_command *command = call->command;
    if (command->line_count > MUSTER_MAX_LINE_POINTS)
        return refuse(call->error, MUSTER_ERROR_LIMIT, "past the limit of %d points in a line",
                      MUSTER_MAX_LINE_POINTS);
    if (!command->line || command->verb != MUSTER_DO_MOVE || command->range > 0)
        return refuse(call->error, MUSTER_ERROR_INVALID,
                      "a line needs points, and is only for a move with no range");
    for (uint32_t i = 0; i < command->line_count; i++) {
        muster_status status = command_check_point(call, command->line[i], "line");
        if (status != MUSTER_OK) return blame(call->error, status, i);
    }
    return MUSTER_OK;
}

// The leader does not follow itself.
static muster_status check_leader(const Call *call) {
    muster_world *world = call->world;
    uint32_t leader = slots_find(&world->units.slots, call->command->with.serial);
    if (!call->command->with.serial) return MUSTER_OK;
    if (leader == NONE)
        return refuse(call->error, MUSTER_ERROR_STALE_ID, "there is no unit with id %u to follow",
                      call->command->with.serial);
    world_drop_member(world, leader);
    return MUSTER_OK;
}

static muster_status check_order(const Call *call) {
    const muster_command *command = call->command;
    if ((unsigned)command->mode >= MUSTER_MODE_COUNT)
        return refuse(call->error, MUSTER_ERROR_INVALID, "unknown mode");
    if (!(command->range >= 0 && command->range <= MUSTER_MAX_MAP_SIDE))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the range must be from 0 to %d",
                      MUSTER_MAX_MAP_SIDE);
    if (!(command->route_limit >= 0 && isfinite(command->route_limit)))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the route limit must be a number, 0 or more");
    if (command->stance.has_facing && !isfinite(command->stance.facing))
        return refuse(call->error, MUSTER_ERROR_INVALID, "the facing must be a number");
    muster_status status = command_check_within(call);
    if (status != MUSTER_OK) return status;
    if (command->line_count) return check_line(call);
    return command->verb == MUSTER_DO_FOLLOW ? check_leader(call)
                                             : command_check_point(call, command->to, "to");
}

// A formation's ground is that of the members who pass the least, so all the others must pass that too.
static bool have_common_ground(const muster_world *world) {
    const Passes *passes = &world->nav.passes;
    uint32_t least = NONE;
    for (int round = 0; passes->ends.count && round < 2; round++)
        for (uint32_t i = 0; i < world->members.count; i++) {
            uint32_t own = units_type(&world->units, world->members.at[i])->passes;
            if (round && !passes_cover(passes, own, least)) return false;
            if (least == NONE || passes_cover(passes, least, own)) least = own;
        }
    return true;
}

static void settle_mode(const muster_world *world, muster_command *command) {
    if (command->mode == MUSTER_MODE_DEFAULT) command->mode = settings_mode(&world->settings);
    if (command->verb != MUSTER_DO_MOVE) command->within = 0;
    if (command->within > 0) {
        command->match_speed |= command->mode == MUSTER_MODE_FORMATION;
        command->mode = MUSTER_MODE_SHARED;
        command->stance.has_facing = false;
    }
    bool needs_places = (command->mode == MUSTER_MODE_FORMATION && !have_common_ground(world)) ||
                        command->line_count || command->verb == MUSTER_DO_FOLLOW ||
                        (command->range > 0 && command->mode != MUSTER_MODE_SHARED);
    if (!needs_places) return;
    command->match_speed |= command->mode == MUSTER_MODE_FORMATION && command->verb != MUSTER_DO_FOLLOW;
    command->mode = MUSTER_MODE_ALLOCATION;
}

static muster_status command_order(const Call *call) {
    muster_world *world = call->world;
    muster_command command = *call->command;
    muster_status status = check_order(call);
    if (status != MUSTER_OK) return status;
    command.to = box_clamp(nav_bounds(&world->nav), command.to);
    settle_mode(world, &command);
    bool in_formation = command.mode == MUSTER_MODE_FORMATION;
    if (in_formation)
        status = formations_reserve(&world->formations, world->members.count) ? command_check_stance(call)
                                                                              : refuse_memory(call->error);
    Habit habit = in_formation ? formations_habit(&world->formations, &command, &world->members) : (Habit){0};
    if (status != MUSTER_OK) return status;
    Quarry quarry = {0};
    if (command.within > 0)
        quarry = (Quarry){
            .reach = command.within, .kind = QUARRY_POINT, .removes = command.then == MUSTER_THEN_REMOVE};
    if (!orders_reserve_giving(&world->orders, &command, world->members.count) ||
        (quarry.kind && !command_reserve_chases(world)))
        return refuse_memory(call->error);
    uint32_t order = orders_give(&world->orders, &command, &quarry, &world->members, call->outcome);
    if (!in_formation) return MUSTER_OK;
    formations_open(&world->formations, order, &command.stance, &world->members);
    formations_take_habit(&world->formations, order, &habit, &world->members);
    command_warn_of_layout(call, &world->members);
    return MUSTER_OK;
}

// A unit cannot stop its way out of a knockback: it is idle where that leaves it.
static void stop(muster_world *world, uint32_t unit) {
    Units *units = &world->units;
    uint32_t knocked_until = units_is_knocked(units, unit) ? units->upset.at[unit].knocked_until : 0;
    units_set_state(units, unit, MUSTER_IDLE, MUSTER_REASON_ORDERED);
    if (!knocked_until) return;
    progress_disturb(&world->orders, unit, MUSTER_REASON_DISPLACED);
    units->upset.at[unit].knocked_until = knocked_until;
}

static muster_status command_halt(const Call *call) {
    muster_world *world = call->world;
    if (call->command->verb == MUSTER_DO_REMOVE &&
        !slots_reserve_closing(&world->units.slots, &world->memory, world->members.count))
        return refuse_memory(call->error);
    for (uint32_t i = 0; i < world->members.count; i++) {
        uint32_t unit = world->members.at[i];
        if (call->command->verb == MUSTER_DO_REMOVE)
            units_end_journey(&world->units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_GONE);
        orders_leave(&world->orders, unit);
        if (call->command->verb == MUSTER_DO_REMOVE)
            units_remove(&world->units, unit);
        else if (call->command->verb == MUSTER_DO_HOLD)
            units_set_state(&world->units, unit, MUSTER_HOLDING, MUSTER_REASON_ORDERED);
        else
            stop(world, unit);
    }
    return MUSTER_OK;
}

static const struct {
    const char *name;
    muster_status (*handle)(const Call *call);
    bool takes_units;
} VERBS[MUSTER_VERB_COUNT] = {
    [MUSTER_DO_SET] = {"set", command_set, false},
    [MUSTER_DO_SET_FOR_TYPE] = {"set_for_type", command_set_for_type, false},
    [MUSTER_DO_DEFINE_TYPE] = {"define_type", command_define_type, false},
    [MUSTER_DO_CHANGE_TYPE] = {"change_type", command_change_type, false},
    [MUSTER_DO_REPORT] = {"report", command_report, false},
    [MUSTER_DO_SPAWN] = {"spawn", command_spawn, false},
    [MUSTER_DO_MOVE] = {"move", command_order, true},
    [MUSTER_DO_PATROL] = {"patrol", command_order, true},
    [MUSTER_DO_FOLLOW] = {"follow", command_order, true},
    [MUSTER_DO_STOP] = {"stop", command_halt, true},
    [MUSTER_DO_HOLD] = {"hold", command_halt, true},
    [MUSTER_DO_REMOVE] = {"remove", command_halt, true},
    [MUSTER_DO_FREEZE] = {"freeze", command_freeze, true},
    [MUSTER_DO_TELEPORT] = {"teleport", command_teleport, true},
    [MUSTER_DO_KNOCKBACK] = {"knockback", command_knockback, true},
    [MUSTER_DO_DEFINE_LAYOUT] = {"define_layout", command_define_layout, false},
    [MUSTER_DO_LAYOUT] = {"layout", command_layout, true},
    [MUSTER_DO_JOIN] = {"join", command_join, true},
    [MUSTER_DO_ADD_WALL] = {"add_wall", command_add_wall, false},
    [MUSTER_DO_REMOVE_WALL] = {"remove_wall", command_remove_wall, false},
    [MUSTER_DO_APPROACH] = {"approach", command_approach, true},
    [MUSTER_DO_SHUTTLE] = {"shuttle", command_approach, true},
    [MUSTER_DO_SET_SPEED] = {"set_speed", command_set_speed, true},
    [MUSTER_DO_HOST] = {"host", NULL, false},
};

const char *muster_verb_name(muster_verb verb) {
    return (unsigned)verb < MUSTER_VERB_COUNT ? VERBS[verb].name : NULL;
}

muster_command muster_command_default(muster_verb verb) {
    return (muster_command){.verb = verb,
                            .type = muster_type_def_default(),
                            .block = {.count = 1, .spacing = -1},
                            .reach =
                                verb == MUSTER_DO_APPROACH || verb == MUSTER_DO_SHUTTLE ? DEFAULT_REACH : 0};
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
        if (!world_add_member(world, unit)) return refuse_memory(error);
    }
    return MUSTER_OK;
}

muster_status muster_apply(muster_world *world, const muster_command *command, muster_outcome *outcome,
                           muster_error *error) {
    muster_outcome unwanted;
    if (!outcome) outcome = &unwanted;
    *outcome = (muster_outcome){0};
    if (!world || !command) return refuse(error, MUSTER_ERROR_INVALID, "the world or the command is missing");
    if (!muster_verb_name(command->verb)) return refuse(error, MUSTER_ERROR_INVALID, "unknown verb");
    uint32_t earlier_events = world->units.events.count;
    world->memory.failed = false;
    world_clear_members(world);

    muster_status status = reserved_check_command(command, error);
    if (command->verb == MUSTER_DO_HOST) return status;
    if (status == MUSTER_OK && VERBS[command->verb].takes_units) status = find_members(world, command, error);
    heaps_mind(&world->heaps, &world->orders, command->verb, &world->members);
    if (status == MUSTER_OK)
        status = map_changes_handle(&(Call){world, command, outcome, error}, VERBS[command->verb].handle);
    world->heaps.putting = PUTTING_OTHERWISE;
    if (status != MUSTER_OK) heaps_end(&world->heaps);
    query_room_follow_meshes(&world->query_room, &world->nav);
    if (status != MUSTER_OK) return status;
    world_begin_change(world, earlier_events); // only now, so that a refusal changes nothing
    bodies_follow(&world->awake_bodies, &world->units, &world->members);
    for (uint32_t i = 0; i < world->members.count; i++) units_alert(&world->units, world->members.at[i]);
    contact_note_command(&world->contact, command->verb);
    orders_review(&world->orders);
    world->query_room.movers.fresh &= command->verb != MUSTER_DO_REPORT; // which has no members
    movers_follow(&world->query_room.movers, &world->units, &world->members);
    world->events_have_gaps |= world->memory.failed;
    return MUSTER_OK;
}
