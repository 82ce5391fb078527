// Goes through the script once, and keeps each group's place.
#include "game/editor/legs.h"

#include "files/text/grow.h"
#include "game/draw/figures.h"
#include "game/draw/theme.h"

#include <stdlib.h>
#include <string.h>

static const muster_block *first_block(const scenario *plan, uint32_t group) {
    for (uint32_t i = 0; i < plan->block_count; i++)
        if (plan->blocks[i].tag == group) return &plan->blocks[i];
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const muster_command *command = &plan->script[i].command;
        if (command->verb == MUSTER_DO_SPAWN && command->block.tag == group) return &command->block;
    }
    return NULL;
}

colour plan_group_colour(const scenario *plan, uint32_t group) {
    const muster_block *block = first_block(plan, group);
    if (block && scenario_is_battle(plan)) return team_colour(block->team, 0);
    return block && blocks_have_teams(plan) ? team_colour(block->team, group) : group_colour(group);
}

static vec first_place(const scenario *plan, uint32_t group) {
    const muster_block *block = first_block(plan, group);
    return block ? block->at : (vec){0, 0};
}

const muster_shape *door_shape(const scenario *plan, uint32_t door) {
    for (uint32_t i = 0; i < plan->map.wall_count; i++)
        if (plan->map.wall_ids[i] && strcmp(plan->map.wall_ids[i], plan->doors.names[door]) == 0)
            return &plan->map.walls[i];
    for (uint32_t i = 0; i < plan->event_count; i++)
        if (plan->script[i].has_shape && plan->script[i].door == door + 1)
            return &plan->script[i].command.shape;
    return NULL;
}

// `named` is one more than the door, or 0 for a wall that goes by its number.
static vec beside_wall(const scenario *plan, uint32_t named, vec from) {
    const muster_shape *shape = named ? door_shape(plan, named - 1) : NULL;
    return shape ? box_nearest(shape_bounds(shape), from) : from;
}

static vec end_of(const scenario *plan, const scenario_event *event, const vec *places, vec from) {
    const muster_command *command = &event->command;
    if (command->line_count > 0)
        return vec_between(command->line[(command->line_count - 1) / 2],
                           command->line[command->line_count / 2], 0.5F);
    if (event->with) return places[event->with - 1];
    if (event->targets.group_count > 0) return places[event->targets.groups[0]];
    if (event->named_walls) return beside_wall(plan, event->named_walls[0], from);
    switch (command->verb) {
    case MUSTER_DO_MOVE:
    case MUSTER_DO_PATROL:
    case MUSTER_DO_TELEPORT: return command->to;
    case MUSTER_DO_KNOCKBACK: return vec_add(from, command->by);
    default: return from;
    }
}

// Where the next order starts. A patrol comes back.
static vec place_after(const leg *part) {
    return part->event->command.verb == MUSTER_DO_PATROL ? part->from : part->to;
}

static bool add_leg(leg_list *list, leg part) {
    leg *legs = grow_array(list->legs, &list->capacity, (size_t)list->count + 1, sizeof *legs);
    if (!legs) return false;
    list->legs = legs;
    legs[list->count++] = part;
    return true;
}

static bool add_legs_of(const scenario *plan, const scenario_event *event, vec *places, leg_list *list) {
    const muster_command *command = &event->command;
    if (command->verb == MUSTER_DO_SPAWN) {
        places[command->block.tag] = command->block.at;
        return add_leg(list, (leg){event, command->block.tag, command->block.at, command->block.at});
    }
    for (uint32_t i = 0; i < event->members.group_count; i++) {
        uint32_t group = event->members.groups[i];
        leg part = {event, group, places[group], end_of(plan, event, places, places[group])};
        if (!add_leg(list, part)) return false;
        for (uint32_t stop = 1; event->named_walls && stop < command->wall_count; stop++) {
            part = (leg){event, group, part.to, beside_wall(plan, event->named_walls[stop], part.to)};
            if (!add_leg(list, part)) return false;
        }
        places[group] = place_after(&part);
    }
    return true;
}

bool legs_find(const scenario *plan, leg_list *list) {
    *list = (leg_list){0};
    vec *places = calloc((size_t)plan->groups.count + 1, sizeof *places);
    bool is_whole = places != NULL;
    for (uint32_t i = plan->event_count; is_whole && i-- > 0;) {
        const muster_command *command = &plan->script[i].command;
        if (command->verb == MUSTER_DO_SPAWN) places[command->block.tag] = command->block.at;
    }
    for (uint32_t i = plan->block_count; is_whole && i-- > 0;)
        places[plan->blocks[i].tag] = plan->blocks[i].at;
    for (uint32_t i = 0; is_whole && i < plan->event_count; i++)
        is_whole = add_legs_of(plan, &plan->script[i], places, list);
    free(places);
    return is_whole;
}

vec legs_place_before(const scenario *plan, const leg_list *list, uint32_t group, uint32_t tick) {
    for (uint32_t i = list->count; i-- > 0;)
        if (list->legs[i].group == group && list->legs[i].event->tick < tick)
            return place_after(&list->legs[i]);
    return first_place(plan, group);
}
