// Reading the script's orders (move, patrol, follow, approach and shuttle), and the words that say how an
// order went.
#include "files/scenario/scenario_reader.h"

enum { LONGEST_ROUTE_LIMIT = 1000000000 };

bool scenario_read_mode(const json_node *node, int *mode) {
    const char *modes[MUSTER_MODE_COUNT] = {NULL};
    for (int i = MUSTER_MODE_DEFAULT + 1; i < MUSTER_MODE_COUNT; i++) modes[i] = muster_mode_name(i);
    return json_choice(node, WORDS(modes), mode);
}

bool scenario_read_formation_state(const json_node *node, int *state) {
    const char *states[MUSTER_FORMATION_STATE_COUNT];
    for (int i = 0; i < MUSTER_FORMATION_STATE_COUNT; i++) states[i] = muster_formation_state_name(i);
    return json_choice(node, WORDS(states), state);
}

bool scenario_read_outcome(const json_node *node, wanted_outcome *outcome) {
    const char *results[MUSTER_RESULT_COUNT], *allocations[MUSTER_ALLOCATION_COUNT];
    for (int i = 0; i < MUSTER_RESULT_COUNT; i++) results[i] = muster_result_name(i);
    for (int i = 0; i < MUSTER_ALLOCATION_COUNT; i++) allocations[i] = muster_allocation_name(i);
    bool is_short = false;
    if (!json_switch(MEMBER(node, "short"), &is_short)) return false;
    *outcome = (wanted_outcome){-1, -1, json_has(node, "short") ? is_short : -1};
    return json_choice(MEMBER(node, "result"), WORDS(results), &outcome->result) &&
           json_choice(MEMBER(node, "allocation"), WORDS(allocations), &outcome->allocation);
}

static bool read_manner(const json_node *node, muster_command *command) {
    int mode = MUSTER_MODE_DEFAULT;
    if (!scenario_read_mode(MEMBER(node, "mode"), &mode)) return false;
    command->mode = mode;
    return json_switch(MEMBER(node, "match_speed"), &command->match_speed) &&
           json_float(MEMBER(node, "range"), 0, MUSTER_MAX_MAP_SIDE, &command->range) &&
           json_switch(MEMBER(node, "queue"), &command->queue);
}

static bool read_standing(const scenario *plan, const json_node *node, muster_command *command) {
    static const char *const keys[] = {STANCE_KEYS, "companies"};
    muster_stance *stance = &command->stance;
    stance->has_facing = json_has(node, "facing");
    bool companies = false;
    if (!scenario_read_stance(plan, node, stance) || !json_switch(MEMBER(node, "companies"), &companies) ||
        !json_float(MEMBER(node, "facing"), -MOST_DEGREES, MOST_DEGREES, &stance->facing))
        return false;
    stance->companies = companies;
    const char *reason = script_why_no_formation(command);
    if (!reason && companies && stance->layout.serial >= MUSTER_LAYOUT_FIRST_DEFINED && !plan->replay.given)
        json_warn(MEMBER(node, "companies"), "is ignored, because the layout is authored");
    for (size_t i = 0; reason && !plan->replay.given && i < sizeof keys / sizeof *keys; i++) {
        if (json_has(node, keys[i])) json_warn(MEMBER(node, keys[i]), "is ignored, because %s", reason);
    }
    return true;
}

static bool read_line(const map_data *map, const json_node *node, muster_command *command) {
    if (!json_list(node)) return false;
    uint32_t count = json_length(node);
    if (count == 0 || !cJSON_IsArray(node->item->child))
        return JSON_FAIL(node, "must be a list of points, such as [[100, 200], [300, 200]]");
    if (count > MUSTER_MAX_LINE_POINTS)
        return JSON_FAIL(node, "has %u points, past the limit of %d", count, MUSTER_MAX_LINE_POINTS);
    muster_vec *points = json_allocate_entries(node, sizeof *points);
    if (!points) return false;
    command->line = points;
    command->line_count = count;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!map_read_spot(map, &entry, &points[entry.index])) return false;
    }
    return true;
}

static bool read_goal(const map_data *map, const json_node *node, muster_command *command) {
    json_node to = json_member(node, "to"), line = json_member(node, "line");
    if (!line.item || command->verb != MUSTER_DO_MOVE) return map_read_spot(map, &to, &command->to);
    if (command->range > 0)
        return JSON_FAIL(node, "has a \"line\" and a \"range\", and its places can lie on only one");
    if (to.item) json_warn(&to, "is ignored, because the places lie on a line");
    return read_line(map, &line, command);
}

static bool read_within(scenario_reader *reader, const json_node *node, muster_command *command) {
    int then = MUSTER_THEN_STAY;
    if (!json_float(MEMBER(node, "within"), 0, MUSTER_MAX_MAP_SIDE, &command->within) ||
        !json_choice(MEMBER(node, "then"), WORDS(SCRIPT_THEN_WORDS), &then))
        return false;
    command->then = then;
    if (command->within == 0)
        return then == MUSTER_THEN_STAY || JSON_FAIL(MEMBER(node, "then"), "needs a \"within\" above 0");
    if (then == MUSTER_THEN_REMOVE) reader->fewest_alive = 0;
    if (command->range == 0 && !json_has(node, "line")) return true;
    return JSON_FAIL(node, "has a \"within\", so it has no places to put on a \"%s\"",
                     command->range > 0 ? "range" : "line");
}

static bool read_target_kind(const json_node *node, muster_command *command) {
    bool has_team = json_has(node, "team"), has_wall = json_has(node, "wall");
    command->target = has_wall ? MUSTER_TARGET_WALL : has_team ? MUSTER_TARGET_TEAM : MUSTER_TARGET_UNITS;
    if (command->purpose == PURPOSE_ATTACK && (has_wall || json_has(node, "target") == has_team))
        return JSON_FAIL(node, "must have either \"target\" (a group) or \"team\"");
    if (json_has(node, "target") + has_team + has_wall != 1)
        return JSON_FAIL(
            node, "must have one of \"target\" (a group), \"wall\" (an id) and \"team\", and only one");
    return json_count(MEMBER(node, "team"), 0, MUSTER_MAX_TEAM, &command->team) &&
           json_switch(MEMBER(node, "queue"), &command->queue);
}

bool scenario_read_contact(scenario_reader *reader, const json_node *node, scenario_event *event) {
    (void)reader;
    muster_command *command = &event->command;
    if (!json_float(MEMBER(node, "reach"), 0, MUSTER_MAX_MAP_SIDE, &command->reach)) return false;
    int mode = MUSTER_MODE_DEFAULT;
    if (command->purpose == PURPOSE_ATTACK && !scenario_read_mode(MEMBER(node, "mode"), &mode)) return false;
    command->mode = mode;
    if (command->verb == MUSTER_DO_APPROACH) return read_target_kind(node, command);
    return json_float(MEMBER(node, "pause"), 0, SCENARIO_MAX_SECONDS, &command->seconds);
}

bool scenario_read_order(scenario_reader *reader, const json_node *node, scenario_event *event) {
    muster_command *command = &event->command;
    return read_manner(node, command) &&
           (command->verb != MUSTER_DO_MOVE ||
            (json_float(MEMBER(node, "route_limit"), 0, LONGEST_ROUTE_LIMIT, &command->route_limit) &&
             read_within(reader, node, command))) &&
           (command->verb == MUSTER_DO_FOLLOW || read_goal(&reader->plan->map, node, command)) &&
           read_standing(reader->plan, node, command);
}
