// Turning a script's entries, which name groups, types and layouts, into commands for the world.
#include "play/opening.h"
#include "play/session_state.h"

#include <string.h>

bool script_spawn(session *play, const muster_block *block, problem *error) {
    if (block->count == 0) return true;
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block = *block;
    if (block->type.serial) command.block.type = play->types[block->type.serial - 1];
    return session_apply(play, &command, NULL, error);
}

static bool select_groups(const session *play, const unit_choice *choice, unit_list *selection) {
    for (uint32_t i = 0; i < choice->group_count; i++) {
        const unit_list *group = &play->names.groups[choice->groups[i]].units;
        if (group->count == 0) continue;
        if (!unit_list_reserve(selection, group->count)) return false;
        memcpy(selection->ids + selection->count, group->ids, group->count * sizeof *group->ids);
        selection->count += group->count;
    }
    return true;
}

// Those that are gone, or not there yet, are passed over.
static bool select_ranges(const session *play, const unit_choice *choice, unit_list *selection) {
    for (uint32_t i = 0; i < choice->range_count; i++) {
        const unit_range *range = &choice->ranges[i];
        for (muster_unit_id unit = {range->first};
             unit.serial <= range->last && unit.serial <= play->clock.units_created; unit.serial++) {
            if (!muster_unit_exists(play->world, unit)) continue;
            if (!unit_list_reserve(selection, 1)) return false;
            selection->ids[selection->count++] = unit;
        }
    }
    return true;
}

static bool select_units(const session *play, const unit_choice *choice, unit_list *selection) {
    selection->count = 0;
    return select_groups(play, choice, selection) && select_ranges(play, choice, selection);
}

bool script_with_units(session *play, const scenario_event *event, muster_command *command) {
    if (!select_units(play, &event->members, &play->selection) ||
        !select_units(play, &event->targets, &play->targets))
        return false;
    *command = event->command;
    command->units = play->selection.ids;
    command->unit_count = play->selection.count;
    command->targets = play->targets.ids;
    command->target_count = play->targets.count;
    return true;
}

bool script_command_for(session *play, const scenario_event *event, muster_command *command) {
    if (!script_with_units(play, event, command)) return false;
    uint32_t serial = command->stance.layout.serial;
    if (serial >= MUSTER_LAYOUT_FIRST_DEFINED)
        command->stance.layout = play->layouts[serial - MUSTER_LAYOUT_FIRST_DEFINED];
    return true;
}

// The group's first unit that follows a formation's order, or null.
static muster_unit_id first_in_formation(const session *play, uint32_t group) {
    const unit_list *units = &play->names.groups[group].units;
    for (uint32_t i = 0; i < units->count; i++) {
        muster_unit_info unit;
        muster_formation_info formation;
        if (muster_unit_read(play->world, units->ids[i], &unit) == MUSTER_OK &&
            muster_formation_read(play->world, unit.order, &formation) == MUSTER_OK) {
            return units->ids[i];
        }
    }
    return (muster_unit_id){0};
}

static void warn_of(session *play, const scenario_event *event, const char *key, const char *name,
                    const char *text) {
    problem_list_add(&play->warnings, "%s: script[%u].%s: \"%.60s\": %s", play->plan->path, event->entry, key,
                     name, text);
}

void script_warn_of_layout(session *play, const scenario_event *event, const muster_command *command,
                           const char *text) {
    if (command->verb == MUSTER_DO_JOIN)
        problem_list_add(&play->warnings, "%s: script[%u].with: %s", play->plan->path, event->entry, text);
    else
        warn_of(play, event, "layout", session_layout_name_of(play, command->stance.layout), text);
}

// With no unit to follow, the order is given all the same, and ends at once.
muster_unit_id script_find_target(session *play, const scenario_event *event) {
    if (!event->with)
        return muster_unit_exists(play->world, event->command.with) ? event->command.with
                                                                    : (muster_unit_id){0};
    const unit_list *units = &play->names.groups[event->with - 1].units;
    if (units->count) return units->ids[0];
    warn_of(play, event, "target", session_group_name(play, event->with - 1),
            "it has no units by then, so there is nobody to follow");
    return (muster_unit_id){0};
}

static muster_unit_id find_host(session *play, const scenario_event *event) {
    if (!event->with) return script_find_target(play, event);
    muster_unit_id host = first_in_formation(play, event->with - 1);
    if (!host.serial)
        warn_of(play, event, "with", session_group_name(play, event->with - 1),
                "that group is in no formation, so nobody joins it");
    return host;
}

static bool apply_to_door(session *play, const scenario_event *event, problem *error) {
    if (event->has_shape) return session_door_add(play, event->door - 1, &event->command, error);
    return session_door_set(play, event->door - 1, event->command.verb == MUSTER_DO_ADD_WALL, error);
}

void script_change_keys(const session *play, const scenario_event *event, muster_command *command) {
    (void)muster_type_read(play->world, command->block.type,
                           &command->type); // the command fails if this does
    type_change_apply(&(type_change){event->type_keys, event->command.type}, &command->type);
}

static bool change_type(session *play, const scenario_event *event, problem *error) {
    muster_command command = event->command;
    if (command.block.type.serial) command.block.type = play->types[command.block.type.serial - 1];
    script_change_keys(play, event, &command);
    return session_apply(play, &command, NULL, error);
}

bool script_apply_event(session *play, const scenario_event *event, problem *error) {
    if (event->door) return apply_to_door(play, event, error);
    if (event->command.verb == MUSTER_DO_DEFINE_TYPE) return session_define_type(play, event->type, error);
    if (event->command.verb == MUSTER_DO_CHANGE_TYPE) return change_type(play, event, error);
    if (event->command.verb == MUSTER_DO_SPAWN) return script_spawn(play, &event->command.block, error);
    muster_command command;
    if (!script_command_for(play, event, &command)) return FAIL_NO_MEMORY(error);
    if (command.verb == MUSTER_DO_FOLLOW) command.with = script_find_target(play, event);
    if ((command.verb == MUSTER_DO_SET_FOR_TYPE || command.verb == MUSTER_DO_HOST) &&
        command.block.type.serial)
        command.block.type = play->types[command.block.type.serial - 1];
    if (event->named_walls && !script_find_walls(play, event, &command)) return true;
    if (event->targets.group_count && command.target_count == 0 && command.purpose != PURPOSE_ATTACK)
        warn_of(play, event, "target", session_group_name(play, event->targets.groups[0]),
                "it has no units by then, so there is nobody to approach");
    if (command.verb == MUSTER_DO_JOIN) {
        command.with = find_host(play, event);
        if (!command.with.serial) return true;
    }
    if (command.verb == MUSTER_DO_REMOVE_WALL && !muster_wall_exists(play->world, command.wall)) return true;
    muster_outcome outcome;
    if (!session_apply(play, &command, &outcome, error)) return false;
    if (outcome.warning[0]) script_warn_of_layout(play, event, &command, outcome.warning);
    return true;
}

// It already has the world's own ids.
bool script_apply_recorded(session *play, const scenario_event *event, problem *error) {
    muster_command command = event->command;
    play->counts_as_order = event->counts_as_order;
    if (event->name)
        return session_define_named(play, &command, &(new_type){event->name, event->traits}, NULL, error);
    if (event->door && event->has_shape) return session_door_add(play, event->door - 1, &command, error);
    if (!script_with_units(play, event, &command)) return FAIL_NO_MEMORY(error);
    return session_apply_as(play, &command, NULL, 0, NULL, error);
}

static bool admit_and_apply(session *play, scenario_event event, problem *error) {
    bool is_players = play->plan->replay.given || session_is_in_opening(play);
    if (is_players && !what_if_amend(play, &event)) return true;
    // These two do not go through session_apply, which asks the goals about the rest.
    bool adds_a_thing = event.has_shape || event.command.verb == MUSTER_DO_DEFINE_TYPE;
    play->counts_as_order = event.counts_as_order;
    bool applied = (!adds_a_thing || goals_admit(play, &event.command, error)) &&
                   script_apply_event(play, &event, error);
    play->counts_as_order = false;
    return applied;
}

static bool apply_due(session *play, const scenario_event *script, uint32_t count, uint32_t *next,
                      problem *error) {
    const replay_checks *replay = &play->plan->replay;
    uint32_t tick = muster_tick(play->world);
    while (*next < count && script[*next].tick <= tick) {
        const scenario_event *event = &script[(*next)++];
        play->clock.busy_tick = tick;
        if (admit_and_apply(play, *event, error)) continue;
        problem_set(error, "%s: %s[%u]: %s", play->plan->path,
                    play->is_scripted ? "script" : "goals.solution", event->entry, error->text);
        // The units may stand elsewhere than they did, and so leave no room for what was spawned then.
        bool is_tuned = replay->given && !play->watch.is_on;
        if (!is_tuned && !replay_is_of_another_version(replay)) return false;
        problem_list_add(&play->warnings, "%s; the replay goes on without it", error->text);
    }
    return true;
}

// A player's commands come before the script's of the same tick, and so do a track's and a solution's. In a
// sandbox's opening the player works on what the script has painted.
bool script_apply_due(session *play, problem *error) {
    const scenario *plan = play->plan;
    (session_is_in_opening(play) ? what_if_set_up : what_if_play_due)(play);
    play->is_automatic = true;
    bool applied = !play->plays_solution || apply_due(play, plan->goals.solution, plan->goals.solution_count,
                                                      &play->next_of_solution, error);
    play->is_automatic = false;
    play->is_scripted = true;
    applied = applied && apply_due(play, plan->script, play->script_end, &play->next_event, error);
    play->is_scripted = false;
    if (applied) what_if_play_due(play);
    return applied;
}
