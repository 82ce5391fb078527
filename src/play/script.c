// Turning a script's entries, which name groups, types and layouts, into commands for the world.
#include "play/session_state.h"

#include <stdlib.h>
#include <string.h>

// The scenario's types follow the default one in the roster, so a block's serial is an index there.
bool script_spawn(session *play, const muster_block *block, problem *error) {
    if (block->count == 0) return true;
    muster_command command = muster_command_default(MUSTER_DO_SPAWN);
    command.block = *block;
    command.block.type = session_type_id(play, block->type.serial);
    return session_apply(play, &command, NULL, error);
}

static bool select_groups(session *play, const scenario_event *event) {
    unit_list *selection = &play->selection;
    selection->count = 0;
    for (uint32_t i = 0; i < event->group_count; i++) {
        const unit_list *group = &play->names.groups[event->groups[i]].units;
        if (group->count == 0) continue;
        if (!unit_list_reserve(selection, group->count)) return false;
        memcpy(selection->ids + selection->count, group->ids, group->count * sizeof *group->ids);
        selection->count += group->count;
    }
    return true;
}

// The command borrows the session's selection. False for want of memory.
static bool command_for(session *play, const scenario_event *event, muster_command *command) {
    if (!select_groups(play, event)) return false;
    *command = event->command;
    command->units = play->selection.ids;
    command->unit_count = play->selection.count;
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

static void warn(session *play, const scenario_event *event, const muster_command *command,
                 const char *text) {
    const char *path = play->plan->path;
    if (command->verb == MUSTER_DO_JOIN) {
        problem_list_add(&play->warnings, "%s: script[%u].with: %s", path, event->entry, text);
        return;
    }
    problem_list_add(&play->warnings, "%s: script[%u].layout: \"%.60s\": %s", path, event->entry,
                     session_layout_name_of(play, command->stance.layout), text);
}

static bool apply_event(session *play, const scenario_event *event, problem *error) {
    if (event->command.verb == MUSTER_DO_SPAWN) return script_spawn(play, &event->command.block, error);
    muster_command command;
    if (!command_for(play, event, &command)) return FAIL_NO_MEMORY(error);
    if (command.verb == MUSTER_DO_JOIN) {
        command.with = first_in_formation(play, event->with);
        if (!command.with.serial) {
            warn(play, event, &command, "that group is in no formation, so nobody joins it");
            return true;
        }
    }
    muster_outcome outcome;
    if (!session_apply(play, &command, &outcome, error)) return false;
    if (outcome.warning[0]) warn(play, event, &command, outcome.warning);
    return true;
}

bool script_apply_due(session *play, problem *error) {
    const scenario *plan = play->plan;
    uint32_t tick = muster_tick(play->world);
    while (play->next_event < plan->event_count && plan->script[play->next_event].tick <= tick) {
        const scenario_event *event = &plan->script[play->next_event++];
        play->busy_tick = tick;
        if (!apply_event(play, event, error)) {
            return FAIL(error, "%s: script[%u]: %s", plan->path, event->entry, error->text);
        }
    }
    return true;
}

// ---- Warnings without playing -------------------------------------------------------------------------

static bool takes_an_authored_layout(const session *play, const muster_command *command) {
    if (command->stance.layout.serial < MUSTER_LAYOUT_FIRST_DEFINED) return false;
    muster_mode mode = command->mode == MUSTER_MODE_DEFAULT ? muster_world_mode(play->world) : command->mode;
    return command->verb == MUSTER_DO_LAYOUT || mode == MUSTER_MODE_FORMATION;
}

// `has_changed` tells for each group whether its units would by now be other than those placed.
static bool foresee(session *play, const scenario_event *event, bool *has_changed) {
    if (event->command.verb == MUSTER_DO_SPAWN) has_changed[event->command.block.tag] = true;
    bool is_known = true;
    for (uint32_t i = 0; i < event->group_count; i++) {
        has_changed[event->groups[i]] |= event->command.verb == MUSTER_DO_REMOVE;
        is_known &= !has_changed[event->groups[i]];
    }
    if (!is_known || !takes_an_authored_layout(play, &event->command)) return true;
    muster_command command;
    if (!command_for(play, event, &command)) return false;
    muster_error flaw;
    muster_status status =
        muster_layout_check(play->world, command.stance.layout, command.units, command.unit_count, &flaw);
    if (status == MUSTER_ERROR_INVALID) warn(play, event, &command, flaw.message);
    return status == MUSTER_OK || status == MUSTER_ERROR_INVALID;
}

bool session_foresee_warnings(session *play, problem *error) {
    const scenario *plan = play->plan;
    bool *has_changed = calloc((size_t)plan->groups.count + 1, sizeof *has_changed);
    bool done = has_changed != NULL;
    for (uint32_t i = 0; done && i < plan->event_count; i++)
        done = foresee(play, &plan->script[i], has_changed);
    free(has_changed);
    return done || FAIL(error, "%s: out of memory", plan->path);
}
