// Reading whom a script's entry is about: groups or numbered units, and doors or numbered walls.
#include "files/map/shapes.h"
#include "files/scenario/scenario_reader.h"

static const uint32_t HIGHEST_NUMBER = UINT32_MAX - 1;

static bool read_group(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                       unit_choice *choice) {
    uint32_t group = 0;
    if (!json_reference(node, &plan->groups, "group", &group)) return false;
    if (group >= groups_so_far)
        json_warn(node, "\"%.60s\" is spawned only later, so this does nothing to it",
                  plan->groups.names[group]);
    choice->groups[choice->group_count++] = group;
    return true;
}

static bool read_groups(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                        unit_choice *choice) {
    if (!json_required(node)) return false;
    bool is_list = cJSON_IsArray(node->item);
    if (is_list ? json_length(node) == 0 : !cJSON_IsString(node->item))
        return JSON_FAIL_MISMATCH(node, "a name in double quotes, or a list of names");
    choice->groups = json_allocate_entries(node, sizeof *choice->groups);
    if (!choice->groups) return false;
    if (!is_list) return read_group(plan, node, groups_so_far, choice);
    for (json_node name = json_first(node); name.item; json_next(&name)) {
        if (!read_group(plan, &name, groups_so_far, choice)) return false;
    }
    return true;
}

// Files count from 0, and serials from 1.
static bool read_serial(const json_node *node, uint32_t least_serial, uint32_t *serial) {
    double number = 0;
    if (!json_whole(node, (double)least_serial - 1, HIGHEST_NUMBER, &number)) return false;
    *serial = (uint32_t)(number + 1);
    return true;
}

static bool read_range(const json_node *node, unit_range *range) {
    if (!cJSON_IsArray(node->item))
        return read_serial(node, 1, &range->first) && read_serial(node, 1, &range->last);
    if (json_length(node) != 2) return JSON_FAIL_MISMATCH(node, "a unit's number, or [first, last]");
    json_node end = json_first(node);
    if (!read_serial(&end, 1, &range->first)) return false;
    json_next(&end);
    return read_serial(&end, range->first, &range->last);
}

static bool read_ranges(const json_node *list, unit_choice *choice) {
    choice->ranges = json_list(list) ? json_allocate_entries(list, sizeof *choice->ranges) : NULL;
    if (!choice->ranges) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_range(&entry, &choice->ranges[choice->range_count++])) return false;
    }
    return true;
}

static bool read_members(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                         scenario_event *event) {
    json_node units = json_member(node, "units"), group = json_member(node, "group");
    return (!units.item || read_ranges(&units, &event->members)) &&
           ((units.item && !group.item) || read_groups(plan, &group, groups_so_far, &event->members));
}

static bool read_with(const scenario *plan, const json_node *node, scenario_event *event) {
    if (cJSON_IsNumber(node->item)) return read_serial(node, 0, &event->command.with.serial);
    if (!json_required(node) || !json_reference(node, &plan->groups, "group", &event->with)) return false;
    event->with++;
    return true;
}

static bool read_door(const scenario *plan, const json_node *node, scenario_event *event) {
    json_node id = json_member(node, "id"), wall = json_member(node, "wall");
    bool adds = event->command.verb == MUSTER_DO_ADD_WALL;
    if (!adds && wall.item && !id.item) return read_serial(&wall, 1, &event->command.wall.serial);
    event->has_shape = adds && shape_is_given(node);
    if (event->has_shape && (!id.item || !*id.item->valuestring)) return true;
    if (!json_required(&id) || !json_reference(&id, &plan->doors, "wall with the id", &event->door))
        return false;
    event->door++;
    return true;
}

// Groups by their names, or a list of units by their numbers.
static bool read_targets(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                         unit_choice *targets) {
    if (cJSON_IsArray(node->item) && !cJSON_IsString(node->item->child)) return read_ranges(node, targets);
    if (!cJSON_IsNumber(node->item)) return read_groups(plan, node, groups_so_far, targets);
    targets->ranges = json_allocate_entries(node, sizeof *targets->ranges);
    return targets->ranges && read_range(node, &targets->ranges[targets->range_count++]);
}

// By its id, or by its number.
static bool read_wall(const scenario *plan, const json_node *node, muster_wall_id *wall, uint32_t *named) {
    if (cJSON_IsNumber(node->item)) return read_serial(node, 1, &wall->serial);
    if (!cJSON_IsString(node->item)) return JSON_FAIL_MISMATCH(node, "the id of a wall in double quotes");
    if (!json_reference(node, &plan->doors, "wall with the id", named)) return false;
    ++*named;
    return true;
}

static bool read_approached(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                            scenario_event *event) {
    if (event->command.target == MUSTER_TARGET_TEAM) return true;
    if (event->command.target == MUSTER_TARGET_UNITS)
        return read_targets(plan, MEMBER(node, "target"), groups_so_far, &event->targets);
    json_node wall = json_member(node, "wall");
    event->named_walls = json_allocate_entries(&wall, sizeof *event->named_walls);
    return event->named_walls && read_wall(plan, &wall, &event->command.wall, event->named_walls);
}

static bool read_stops(const scenario *plan, const json_node *list, scenario_event *event) {
    if (!json_required(list) || !json_list(list)) return false;
    uint32_t count = json_length(list);
    if (count == 0) return JSON_FAIL(list, "must list the ids of walls, such as [\"mine\", \"hall\"]");
    if (count > MUSTER_MAX_STOPS)
        return JSON_FAIL(list, "has %u walls, past the limit of %d", count, MUSTER_MAX_STOPS);
    muster_wall_id *walls = json_allocate_entries(list, sizeof *walls);
    event->command.walls = walls;
    event->command.wall_count = count;
    event->named_walls = json_allocate_entries(list, sizeof *event->named_walls);
    if (!walls || !event->named_walls) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_wall(plan, &entry, &walls[entry.index], &event->named_walls[entry.index])) return false;
    }
    return true;
}

bool scenario_read_references(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                              scenario_event *event) {
    switch (event->command.verb) {
    case MUSTER_DO_SET:
    case MUSTER_DO_SET_FOR_TYPE:
    case MUSTER_DO_DEFINE_TYPE:
    case MUSTER_DO_CHANGE_TYPE:
    case MUSTER_DO_HOST:
    case MUSTER_DO_SPAWN: return true;
    case MUSTER_DO_ADD_WALL:
    case MUSTER_DO_REMOVE_WALL: return read_door(plan, node, event);
    case MUSTER_DO_JOIN:
        return read_members(plan, node, groups_so_far, event) && read_with(plan, MEMBER(node, "with"), event);
    case MUSTER_DO_FOLLOW:
        return read_members(plan, node, groups_so_far, event) &&
               read_with(plan, MEMBER(node, "target"), event);
    case MUSTER_DO_APPROACH:
        return read_members(plan, node, groups_so_far, event) &&
               read_approached(plan, node, groups_so_far, event);
    case MUSTER_DO_SHUTTLE:
        return read_members(plan, node, groups_so_far, event) &&
               read_stops(plan, MEMBER(node, "walls"), event);
    default: return read_members(plan, node, groups_so_far, event);
    }
}
