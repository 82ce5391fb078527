// Writing the player's part of a recorded run, with names in place of numbers so that it outlasts edits.
#include "play/solution.h"

#include "files/scenario/scenario_writer.h"
#include "play/session_state.h"

#include <stdlib.h>

// Who there is at one point of the record. Those that walked out of the world still count, which only costs
// their group its name.
typedef struct census {
    const session *play;
    uint32_t created;
    bool *is_removed; // by serial
} census;

static uint32_t group_of(const census *roll, uint32_t serial) {
    return roll->play->names.group_of[serial];
}

// The group's next unit after this serial, or 0.
static uint32_t next_in_group(const census *roll, uint32_t group, uint32_t serial) {
    while (++serial <= roll->created) {
        if (!roll->is_removed[serial] && group_of(roll, serial) == group) return serial;
    }
    return 0;
}

static bool can_be_named(const census *roll, uint32_t group) {
    return group < roll->play->plan->groups.count && *session_group_name(roll->play, group);
}

// The order of the units can decide ties, so they must be whole groups, one after the other.
static uint32_t list_groups(const census *roll, const unit_choice *units, uint32_t *groups) {
    uint32_t count = 0, expected = 0;
    for (const unit_range *range = units->ranges; range < units->ranges + units->range_count; range++) {
        for (uint32_t serial = range->first; serial <= range->last; serial++) {
            if (serial == 0 || serial > roll->created) return 0;
            uint32_t group = group_of(roll, serial);
            if (!expected) {
                if (!can_be_named(roll, group) || count == roll->play->plan->groups.count) return 0;
                groups[count++] = group;
                expected = next_in_group(roll, group, 0);
            }
            if (serial != expected) return 0;
            expected = next_in_group(roll, group, serial);
        }
    }
    return expected ? 0 : count;
}

// The list of groups is the caller's to free.
static bool name_units(const census *roll, unit_choice *units) {
    units->groups = calloc((size_t)roll->play->plan->groups.count + 1, sizeof *units->groups);
    if (units->groups) units->group_count = list_groups(roll, units, units->groups);
    return units->groups != NULL;
}

// To follow a group is to follow its first unit.
static void name_leader(const census *roll, scenario_event *event) {
    uint32_t serial = event->command.with.serial;
    if (event->command.verb != MUSTER_DO_FOLLOW || serial == 0 || serial > roll->created) return;
    uint32_t group = group_of(roll, serial);
    if (can_be_named(roll, group) && next_in_group(roll, group, 0) == serial) event->with = group + 1;
}

// One more than the index of the id that this wall alone has, or 0.
static uint32_t sole_id_of(const session *play, muster_wall_id wall) {
    for (uint32_t i = 0; i < session_door_count(play); i++) {
        session_door door = session_door_read(play, i);
        if (door.shape_count == 1 && door.walls[0].serial == wall.serial) return i + 1;
    }
    return 0;
}

static bool name_walls(const session *play, scenario_event *event) {
    muster_command *command = &event->command;
    if (event->door) {
        event->has_shape = false;
        command->wall.serial = command->wall_kind = 0;
    }
    event->named_walls = calloc((size_t)command->wall_count + 1, sizeof *event->named_walls);
    if (!event->named_walls) return false;
    event->named_walls[0] = sole_id_of(play, command->wall);
    for (uint32_t i = 0; i < command->wall_count; i++)
        event->named_walls[i] = sole_id_of(play, command->walls[i]);
    return true;
}

static void follow_event(census *roll, const scenario_event *event) {
    if (event->command.verb == MUSTER_DO_SPAWN) roll->created += event->command.block.count;
    for (uint32_t i = 0; event->command.verb == MUSTER_DO_REMOVE && i < event->members.range_count; i++) {
        unit_range range = event->members.ranges[i];
        for (uint32_t serial = range.first; serial <= range.last && serial <= roll->created; serial++)
            roll->is_removed[serial] = true;
    }
}

// Besides orders, the player may change the mode, and in a lesson use the sandbox's powers. Of a door's
// parts, only the first counts as an order, and stands for all.
static bool is_players(const scenario *plan, const scenario_event *event) {
    if (event->counts_as_order || event->door) return event->counts_as_order;
    const muster_command *command = &event->command;
    for (uint32_t i = script_count_before(plan->script, plan->event_count, event->tick);
         i < plan->event_count && plan->script[i].tick == event->tick; i++) {
        const muster_command *entry = &plan->script[i].command;
        if (entry->verb == command->verb &&
            (entry->verb != MUSTER_DO_SET ||
             (entry->setting == command->setting && entry->value == command->value)))
            return false;
        if (entry->verb == MUSTER_DO_DEFINE_TYPE && command->verb == MUSTER_DO_SET_FOR_TYPE) return false;
    }
    return true;
}

// The entries borrow all but their names from the record.
static bool gather(const session *play, scenario_event *entries, uint32_t *count) {
    census roll = {play, .is_removed = calloc((size_t)play->clock.units_created + 1, sizeof(bool))};
    for (uint32_t i = 0; i < play->plan->block_count; i++) roll.created += play->plan->blocks[i].count;
    bool named = roll.is_removed != NULL;
    uint32_t end = script_count_before(play->record.script, play->record.event_count, play->clock.goals.tick);
    for (uint32_t i = 0; named && i < end; i++) {
        const scenario_event *event = &play->record.script[i];
        if (is_players(play->plan, event)) {
            scenario_event *entry = &entries[(*count)++];
            *entry = *event;
            name_leader(&roll, entry);
            named = name_units(&roll, &entry->members) && name_units(&roll, &entry->targets) &&
                    name_walls(play, entry);
        }
        follow_event(&roll, event);
    }
    free(roll.is_removed);
    return named;
}

bool solution_write(const session *play, FILE *stream, problem *error) {
    if (play->clock.goals.outcome != GOALS_WON) return FAIL(error, "the level has not been won");
    if (!play->record.is_on || play->record.is_resumed || play->plan->replay.given)
        return FAIL(error, "this run was not recorded as it was played from its start");
    const roster *names = &play->names;
    scenario_event *entries = calloc((size_t)play->record.event_count + 1, sizeof *entries);
    const char **types = calloc(names->type_count, sizeof *types);
    for (uint32_t i = 0; types && i < names->type_count; i++) types[i] = names->types[i].name;
    played_scenario played = {
        play->plan, name_table_words(&names->group_names), {types, names->type_count}, .script = entries};
    bool written =
        ((entries && types && gather(play, entries, &played.event_count)) || FAIL_NO_MEMORY(error)) &&
        scenario_write_script(&(json_writer){.stream = stream}, NULL, &played, error);
    for (uint32_t i = 0; i < played.event_count; i++) {
        free(entries[i].members.groups);
        free(entries[i].targets.groups);
        free(entries[i].named_walls);
    }
    free(entries);
    free((void *)types);
    return written;
}
