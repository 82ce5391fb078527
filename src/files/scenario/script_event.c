// Keeping a command as an entry of a script.
#include "files/scenario/script_event.h"

#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

// NULL if there is nothing to copy, too.
static void *copy_of(const void *items, size_t count, size_t size) {
    return items && count ? copy_array(items, count, size) : NULL;
}

static bool begins_range(const muster_unit_id *units, uint32_t index) {
    return index == 0 || units[index].serial != units[index - 1].serial + 1;
}

// The units keep their order, which can decide ties.
static bool copy_units(unit_choice *choice, const muster_unit_id *units, uint32_t count) {
    if (!units || count == 0) return true;
    size_t needed = 0;
    for (uint32_t i = 0; i < count; i++) needed += begins_range(units, i);
    choice->ranges = calloc(needed + 1, sizeof *choice->ranges);
    for (uint32_t i = 0; choice->ranges && i < count; i++) {
        if (begins_range(units, i)) choice->ranges[choice->range_count++].first = units[i].serial;
        choice->ranges[choice->range_count - 1].last = units[i].serial;
    }
    return choice->ranges != NULL;
}

static bool copy_new_type(scenario_event *event, const new_type *type) {
    if (!type || !type->name) return true;
    event->name = strdup(type->name);
    event->traits = malloc(sizeof *event->traits);
    if (!event->traits || !type_traits_copy(event->traits, type->traits)) return false;
    event->traits->setting_count = 0;
    return event->name != NULL;
}

bool script_event_from(scenario_event *event, const muster_command *command, const new_type *type) {
    *event = (scenario_event){.command = *command, .has_shape = command->verb == MUSTER_DO_ADD_WALL};
    muster_command *kept = &event->command;
    kept->units = kept->targets = NULL;
    kept->slots = NULL;
    kept->unit_count = kept->target_count = kept->slot_count = 0;
    kept->line = copy_of(command->line, command->line_count, sizeof *kept->line);
    kept->costs = copy_of(command->costs, command->cost_count, sizeof *kept->costs);
    kept->passes = copy_of(command->passes, command->pass_count, sizeof *kept->passes);
    kept->walls = copy_of(command->walls, command->wall_count, sizeof *kept->walls);
    kept->shape.points =
        copy_of(command->shape.points, command->shape.point_count, sizeof *kept->shape.points);
    return (kept->line || !kept->line_count) && (kept->costs || !kept->cost_count) &&
           (kept->shape.points || !kept->shape.point_count) && copy_new_type(event, type) &&
           (kept->passes || !kept->pass_count) && (kept->walls || !kept->wall_count) &&
           copy_units(&event->members, command->units, command->unit_count) &&
           copy_units(&event->targets, command->targets, command->target_count);
}

void script_event_free(scenario_event *event) {
    free(event->members.groups);
    free(event->members.ranges);
    free(event->targets.groups);
    free(event->targets.ranges);
    free(event->named_walls);
    free(event->name);
    if (event->traits) type_traits_free(event->traits);
    free(event->traits);
    free((void *)event->command.line);
    free((void *)event->command.costs);
    free((void *)event->command.passes);
    free((void *)event->command.walls);
    free((void *)event->command.shape.points);
    *event = (scenario_event){0};
}

const char *script_why_no_formation(const muster_command *command) {
    if (command->verb == MUSTER_DO_FOLLOW) return "the places lie around a unit";
    if (command->line_count) return "the places lie on a line";
    if (command->range > 0) return "the places lie on a ring";
    if (command->within > 0) return "an order with \"within\" has no places";
    bool may_be = command->mode == MUSTER_MODE_DEFAULT || command->mode == MUSTER_MODE_FORMATION;
    return may_be ? NULL : "the mode is not formation";
}

uint32_t script_count_before(const scenario_event *script, uint32_t count, uint32_t tick) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (script[middle].tick < tick)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
