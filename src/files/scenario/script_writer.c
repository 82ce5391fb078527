// Writing the commands that were played as a script. Units and walls with no name go by numbers, from 0.
#include "files/map/map_object.h"
#include "files/scenario/scenario_writer.h"

#include <ctype.h>

static void write_units(json_writer *out, const char *key, const unit_choice *units) {
    json_begin(out, key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < units->range_count; i++) {
        const unit_range *range = &units->ranges[i];
        if (range->first != range->last) json_begin(out, NULL, JSON_SHORT_LIST);
        json_put_whole(out, NULL, range->first - 1);
        if (range->first == range->last) continue;
        json_put_whole(out, NULL, range->last - 1);
        json_end(out);
    }
    json_end(out);
}

static void write_choice(json_writer *out, const played_scenario *played, const char *by_name,
                         const char *by_number, const unit_choice *units) {
    if (units->group_count == 0) {
        write_units(out, by_number, units);
    } else if (units->group_count == 1) {
        json_put_text(out, by_name, played->groups.words[units->groups[0]]);
    } else {
        json_begin(out, by_name, JSON_SHORT_LIST);
        for (uint32_t i = 0; i < units->group_count; i++)
            json_put_text(out, NULL, played->groups.words[units->groups[i]]);
        json_end(out);
    }
}

// The unit that is followed or joined.
static void write_other(json_writer *out, const char *key, const played_scenario *played,
                        const scenario_event *event) {
    if (event->with)
        json_put_text(out, key, played->groups.words[event->with - 1]);
    else
        json_put_double(out, key, (double)event->command.with.serial - 1);
}

// `door` is one more than an index into the scenario's doors, or 0 to go by the wall's number.
static void write_wall(json_writer *out, const char *key, const scenario *plan, uint32_t door,
                       muster_wall_id wall) {
    if (door)
        json_put_text(out, key, plan->doors.names[door - 1]);
    else
        json_put_whole(out, key, wall.serial - 1);
}

// Where the scenario has a layout by a built-in one's name, another letter case still means the built-in one.
static void write_layout(json_writer *out, const scenario *plan, muster_layout_id layout) {
    if (layout.serial >= MUSTER_LAYOUT_FIRST_DEFINED) {
        json_put_text(out, "layout", plan->layout_names.names[layout.serial - MUSTER_LAYOUT_FIRST_DEFINED]);
        return;
    }
    problem name;
    problem_set(&name, "%s",
                muster_layout_name(layout.serial ? layout : (muster_layout_id){MUSTER_LAYOUT_BOX}));
    uint32_t index;
    for (char *letter = name.text; *letter && name_table_find(&plan->layout_names, name.text, &index);
         letter++)
        *letter = (char)toupper((unsigned char)*letter);
    json_put_text(out, "layout", name.text);
}

// An authored layout passes over spacing, width and companies, and the reader would warn. But a replay's
// hashes cover them.
static bool writes_arrangement(const played_scenario *played, const muster_stance *stance) {
    return played->checks || stance->layout.serial < MUSTER_LAYOUT_FIRST_DEFINED;
}

static void write_stance(json_writer *out, const played_scenario *played, const muster_command *command) {
    const muster_stance *stance = &command->stance;
    if (stance->layout.serial || command->verb == MUSTER_DO_LAYOUT)
        write_layout(out, played->plan, stance->layout);
    if (!writes_arrangement(played, stance)) return;
    if (stance->spacing > 0) json_put_float(out, "spacing", stance->spacing);
    if (stance->width > 0) json_put_float(out, "width", stance->width);
    if (stance->companies && command->verb != MUSTER_DO_LAYOUT) json_put_switch(out, "companies", true);
}

static void write_goal(json_writer *out, const muster_command *command) {
    if (command->line_count == 0) {
        json_put_point(out, "to", command->to);
    } else {
        json_begin(out, "line", JSON_SHORT_LIST);
        for (uint32_t i = 0; i < command->line_count; i++) json_put_point(out, NULL, command->line[i]);
        json_end(out);
    }
}

static void write_order(json_writer *out, const played_scenario *played, const scenario_event *event) {
    const muster_command *command = &event->command;
    if (command->verb == MUSTER_DO_FOLLOW)
        write_other(out, "target", played, event);
    else
        write_goal(out, command);
    if (command->mode != MUSTER_MODE_DEFAULT) json_put_text(out, "mode", muster_mode_name(command->mode));
    if (command->queue) json_put_switch(out, "queue", true);
    if (command->range > 0) json_put_float(out, "range", command->range);
    if (command->route_limit > 0) json_put_float(out, "route_limit", command->route_limit);
    bool is_move = command->verb == MUSTER_DO_MOVE;
    if (is_move && command->within > 0) json_put_float(out, "within", command->within);
    if (is_move && command->then != MUSTER_THEN_STAY)
        json_put_text(out, "then", SCRIPT_THEN_WORDS[command->then]);
    if (command->match_speed) json_put_switch(out, "match_speed", true);
    if (command->stance.has_facing) json_put_float(out, "facing", command->stance.facing);
    if (!script_why_no_formation(command)) write_stance(out, played, command);
}

static void write_approach(json_writer *out, const played_scenario *played, const scenario_event *event) {
    const muster_command *command = &event->command;
    if (command->target == MUSTER_TARGET_WALL)
        write_wall(out, "wall", played->plan, event->named_walls ? event->named_walls[0] : 0, command->wall);
    else if (command->target == MUSTER_TARGET_TEAM)
        json_put_whole(out, "team", command->team);
    else
        write_choice(out, played, "target", "target", &event->targets);
    if (command->purpose == PURPOSE_ATTACK && command->mode != MUSTER_MODE_DEFAULT)
        json_put_text(out, "mode", muster_mode_name(command->mode));
    json_put_float(out, "reach", command->reach);
    if (command->queue) json_put_switch(out, "queue", true);
}

static void write_shuttle(json_writer *out, const scenario *plan, const scenario_event *event) {
    const muster_command *command = &event->command;
    json_begin(out, "walls", JSON_SHORT_LIST);
    for (uint32_t i = 0; i < command->wall_count; i++)
        write_wall(out, NULL, plan, event->named_walls ? event->named_walls[i] : 0, command->walls[i]);
    json_end(out);
    json_put_float(out, "reach", command->reach);
    if (command->seconds > 0) json_put_float(out, "pause", command->seconds);
}

// False for a verb that has no units.
static bool write_for_units(json_writer *out, const played_scenario *played, const scenario_event *event) {
    const scenario *plan = played->plan;
    const muster_command *command = &event->command;
    switch (command->verb) {
    case MUSTER_DO_APPROACH: write_approach(out, played, event); return true;
    case MUSTER_DO_SHUTTLE: write_shuttle(out, plan, event); return true;
    case MUSTER_DO_SET_SPEED: json_put_double(out, "factor", command->value); return true;
    case MUSTER_DO_MOVE:
    case MUSTER_DO_PATROL:
    case MUSTER_DO_FOLLOW: write_order(out, played, event); return true;
    case MUSTER_DO_FREEZE: json_put_float(out, "seconds", command->seconds); return true;
    case MUSTER_DO_TELEPORT: json_put_point(out, "to", command->to); return true;
    case MUSTER_DO_KNOCKBACK: json_put_point(out, "by", command->by); return true;
    case MUSTER_DO_LAYOUT: write_stance(out, played, command); return true;
    case MUSTER_DO_JOIN: write_other(out, "with", played, event); return true;
    case MUSTER_DO_STOP:
    case MUSTER_DO_HOLD:
    case MUSTER_DO_REMOVE: return true;
    default: return false;
    }
}

static void write_type_name(json_writer *out, const played_scenario *played, muster_type_id type) {
    if (type.serial) json_put_text(out, "type", played->types.words[type.serial]);
}

static bool write_host(json_writer *out, const played_scenario *played, const muster_command *command) {
    const host_verb *verb = host_verb_find(command->verb, command->purpose);
    if (!verb) return false;
    if (command->team) json_put_whole(out, "team", command->team);
    if (verb->keys & HOST_KEY_TO) json_put_point(out, "to", command->to);
    if (verb->keys & HOST_KEY_BY && (command->by.x != 0 || command->by.y != 0))
        json_put_point(out, "by", command->by);
    if (verb->keys & HOST_KEY_TYPE) write_type_name(out, played, command->block.type);
    if (verb->keys & HOST_KEY_VALUE) json_put_double(out, "value", command->value);
    return true;
}

// False for a command that a script cannot give.
static bool write_keys(json_writer *out, const played_scenario *played, const scenario_event *event) {
    const scenario *plan = played->plan;
    const muster_command *command = &event->command;
    switch (command->verb) {
    case MUSTER_DO_SET:
        json_put_text(out, "key", muster_setting_describe(command->setting)->key);
        scenario_write_setting(out, "value", command->setting, command->value);
        return true;
    case MUSTER_DO_DEFINE_TYPE:
        if (!event->name) return false;
        json_put_text(out, "name", event->name);
        scenario_write_type(out, plan, &command->type, event->traits);
        return true;
    case MUSTER_DO_HOST: return write_host(out, played, command);
    case MUSTER_DO_CHANGE_TYPE:
        write_type_name(out, played, command->block.type);
        type_keys_write(out, TYPE_KEY_RADIUS, &command->type);
        return true;
    case MUSTER_DO_SET_FOR_TYPE:
        write_type_name(out, played, command->block.type);
        json_put_text(out, "key", muster_setting_describe(command->setting)->key);
        if (command->value >= 0) scenario_write_setting(out, "value", command->setting, command->value);
        return true;
    case MUSTER_DO_SPAWN: scenario_write_block(out, played, &command->block); return true;
    case MUSTER_DO_ADD_WALL:
        if (event->has_shape) map_write_shape(out, &command->shape);
        if (command->wall_kind) json_put_text(out, "kind", map_kind_name(&plan->map, command->wall_kind));
        if (event->door) json_put_text(out, "id", plan->doors.names[event->door - 1]);
        return true;
    case MUSTER_DO_REMOVE_WALL:
        if (command->wall.serial)
            json_put_whole(out, "wall", command->wall.serial - 1);
        else
            json_put_text(out, "id", plan->doors.names[event->door - 1]);
        return true;
    default:
        if (!write_for_units(out, played, event)) return false;
        write_choice(out, played, "group", "units", &event->members);
        return true;
    }
}

bool scenario_write_script(json_writer *out, const char *key, const played_scenario *played, problem *error) {
    json_begin(out, key, JSON_LIST);
    for (uint32_t i = 0; i < played->event_count; i++) {
        const scenario_event *event = &played->script[i];
        const char *verb = script_verb_name(event->command.verb, event->command.purpose);
        json_begin(out, NULL, JSON_SHORT_OBJECT);
        json_put_rounded(out, "time", (double)event->tick / MUSTER_TICKS_PER_SECOND, SCENARIO_TIME_DECIMALS);
        json_put_text(out, "do", verb);
        if (!write_keys(out, played, event))
            return FAIL(error, "a script cannot hold the %s of tick %u", verb, event->tick);
        json_end(out);
    }
    json_end(out);
    return true;
}
