// Reading a scenario's goals.
#include "files/map/shapes.h"
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>
#include <string.h>

const char *const GOAL_USE_WORDS[GOAL_USE_COUNT] = {"order",    "layout", "facing",     "line",
                                                    "waypoint", "patrol", "follow",     "hold",
                                                    "door",     "attack", "attack_move"};

// One name, or a list of them.
static bool read_names(const json_node *node, const name_table *table, const char *kind, goal_names *names) {
    if (!node->item) return true;
    names->given = true;
    names->items = json_allocate_entries(node, sizeof *names->items);
    if (!names->items) return false;
    if (!cJSON_IsArray(node->item)) return json_reference(node, table, kind, &names->items[names->count++]);
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        uint32_t index = 0;
        if (!json_reference(&entry, table, kind, &index)) return false;
        if (!goal_names_have(names, index)) names->items[names->count++] = index;
    }
    return true;
}

bool scenario_read_goal_groups(const scenario *plan, const json_node *node, goal_names *groups) {
    return read_names(node, &plan->groups, "group", groups) &&
           (!groups->given || groups->count || JSON_FAIL(node, "needs at least one group"));
}

static bool read_text(const json_node *node, char **text) {
    const char *given = "";
    if (!json_text(node, &given)) return false;
    *text = strdup(given);
    return *text || JSON_FAIL_NO_MEMORY(node);
}

static bool read_region(const scenario *plan, const json_node *node, goal_region *region) {
    static const char *const keys[] = {SHAPE_KEYS, "name", "group", "count", "clear"};
    return json_object(node, WORDS(keys)) && shape_read(node, plan->map.size, &region->shape) &&
           read_text(MEMBER(node, "name"), &region->name) &&
           scenario_read_goal_groups(plan, MEMBER(node, "group"), &region->groups) &&
           json_count(MEMBER(node, "count"), 1, MUSTER_MAX_UNITS, &region->count) &&
           json_switch(MEMBER(node, "clear"), &region->must_be_clear);
}

static bool read_regions(const scenario *plan, const json_node *list, goal_step *step) {
    step->regions = json_list(list) ? json_allocate_entries(list, sizeof *step->regions) : NULL;
    if (!step->regions) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_region(plan, &entry, &step->regions[step->region_count++])) return false;
    }
    return true;
}

static bool read_states(const json_node *node, goal_step *step) {
    const char *keys[MUSTER_STATE_COUNT];
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) keys[state] = muster_state_name(state);
    bool read = json_object(node, WORDS(keys));
    for (int state = 0; read && state < MUSTER_STATE_COUNT; state++)
        read = json_count(MEMBER(node, keys[state]), 1, MUSTER_MAX_UNITS, &step->in_state[state]);
    return read;
}

static bool read_order(const json_node *node, goal_order *order) {
    static const char *const keys[] = {"mode", OUTCOME_KEYS, "formation"};
    *order = (goal_order){.given = node->item != NULL, .mode = -1, .formation = -1};
    return json_object(node, WORDS(keys)) && scenario_read_mode(MEMBER(node, "mode"), &order->mode) &&
           scenario_read_outcome(node, &order->outcome) &&
           scenario_read_formation_state(MEMBER(node, "formation"), &order->formation);
}

static bool read_uses(const json_node *list, uint32_t *uses) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        int use = 0;
        if (!json_choice(&entry, WORDS(GOAL_USE_WORDS), &use)) return false;
        *uses |= 1U << use;
    }
    return true;
}

static bool read_step(scenario *plan, const json_node *node, goal_step *step) {
    static const char *const keys[] = {"text", "reach", "states", "order", "orders",
                                       "uses", "hold",  "defeat", "until"};
    if (!json_object(node, WORDS(keys)) || !read_text(MEMBER(node, "text"), &step->text) ||
        !read_regions(plan, MEMBER(node, "reach"), step) || !read_states(MEMBER(node, "states"), step) ||
        !read_order(MEMBER(node, "order"), &step->order) || !read_uses(MEMBER(node, "uses"), &step->uses) ||
        !json_count(MEMBER(node, "orders"), 1, GOALS_NO_LIMIT, &step->orders) ||
        !scenario_read_ticks(MEMBER(node, "hold"), &step->hold_ticks) ||
        !scenario_read_ticks(MEMBER(node, "until"), &step->until_ticks) ||
        !scenario_read_defeat(plan, MEMBER(node, "defeat"), &step->defeat))
        return false;
    return step->region_count || json_has(node, "states") || step->order.given || step->orders ||
           step->uses || step->hold_ticks || step->until_ticks || step->defeat.given ||
           JSON_FAIL(node,
                     "asks for nothing: give it \"reach\", \"states\", \"order\", \"orders\", \"uses\", "
                     "\"defeat\", \"until\" or \"hold\"");
}

static bool read_steps(scenario *plan, const json_node *list) {
    scenario_goals *goals = &plan->goals;
    goals->steps =
        json_required(list) && json_list(list) ? json_allocate_entries(list, sizeof *goals->steps) : NULL;
    if (!goals->steps) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_step(plan, &entry, &goals->steps[goals->step_count++])) return false;
    }
    return goals->step_count || JSON_FAIL(list, "needs at least one step");
}

static bool read_hazard(const scenario *plan, const json_node *node, goal_hazard *hazard) {
    static const char *const keys[] = {SHAPE_KEYS, "name", "group", "range"};
    if (!json_object(node, WORDS(keys)) || !read_text(MEMBER(node, "name"), &hazard->name)) return false;
    json_node group = json_member(node, "group"), range = json_member(node, "range");
    if (shape_is_given(node) == (group.item != NULL))
        return JSON_FAIL(node, "needs either a shape, or a \"group\" and a \"range\"");
    if (!group.item) return shape_read(node, plan->map.size, &hazard->shape);
    if (!scenario_read_goal_groups(plan, &group, &hazard->groups) || !json_required(&range) ||
        !json_float(&range, 1, MUSTER_MAX_MAP_SIDE, &hazard->range))
        return false;
    const goal_names *player = &plan->goals.player;
    for (uint32_t i = 0; i < hazard->groups.count; i++) {
        if (!player->given || goal_names_have(player, hazard->groups.items[i]))
            return JSON_FAIL(&group, "is the player's own: list the player's groups under \"player\"");
    }
    return true;
}

static bool read_hazards(scenario *plan, const json_node *list) {
    scenario_goals *goals = &plan->goals;
    goals->hazards = json_list(list) ? json_allocate_entries(list, sizeof *goals->hazards) : NULL;
    if (!goals->hazards) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_hazard(plan, &entry, &goals->hazards[goals->hazard_count++])) return false;
    }
    return true;
}

static bool read_modes(const json_node *list, uint32_t *modes) {
    *modes = list->item ? 0 : UINT32_MAX;
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        int mode = 0;
        if (!scenario_read_mode(&entry, &mode)) return false;
        *modes |= 1U << mode;
    }
    return *modes || JSON_FAIL(list, "needs at least one mode");
}

static bool read_bounds(const json_node *time, const json_node *orders, goal_bounds *bounds) {
    *bounds = (goal_bounds){GOALS_NO_LIMIT, GOALS_NO_LIMIT};
    return scenario_read_ticks(time, &bounds->ticks) &&
           json_count(orders, 0, GOALS_NO_LIMIT, &bounds->orders);
}

static bool read_pars(const json_node *list, scenario_goals *goals) {
    static const char *const keys[] = {"time", "orders", "losses"};
    goals->is_scored = list->item != NULL;
    if (!goals->is_scored) return true;
    if (!cJSON_IsArray(list->item) || json_length(list) != GOALS_MOST_STARS - 1)
        return JSON_FAIL_MISMATCH(list, "a list of two pars, for the second star and the third");
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        goals->loss_pars[entry.index] = GOALS_NO_LIMIT;
        if (!json_object(&entry, WORDS(keys)) ||
            !json_count(MEMBER(&entry, "losses"), 0, GOALS_NO_LIMIT, &goals->loss_pars[entry.index]) ||
            !read_bounds(MEMBER(&entry, "time"), MEMBER(&entry, "orders"), &goals->pars[entry.index]))
            return false;
    }
    return true;
}

static bool read_doors(const scenario *plan, const json_node *node, goal_names *doors) {
    if (!read_names(node, &plan->doors, "wall with the id", doors)) return false;
    for (uint32_t i = 0; i < doors->count; i++) {
        if (scenario_is_house(plan, doors->items[i]))
            json_warn(node, "\"%.60s\" is a house, which the player cannot open",
                      plan->doors.names[doors->items[i]]);
    }
    return true;
}

bool scenario_read_goals(scenario_reader *reader, const json_node *node) {
    static const char *const keys[] = {"player",   "doors",      "modes",       "steps",
                                       "avoid",    "time_limit", "order_limit", "stars",
                                       "solution", "protect",    "loss_limit"};
    scenario *plan = reader->plan;
    scenario_goals *goals = &plan->goals;
    if (!node->item) return true;
    goals->given = true;
    goals->loss_limit = GOALS_NO_LIMIT;
    return json_object(node, WORDS(keys)) &&
           scenario_read_goal_groups(plan, MEMBER(node, "player"), &goals->player) &&
           scenario_choose_side(plan, node) && scenario_read_wards(plan, MEMBER(node, "protect")) &&
           json_count(MEMBER(node, "loss_limit"), 0, GOALS_NO_LIMIT, &goals->loss_limit) &&
           read_doors(plan, MEMBER(node, "doors"), &goals->doors) &&
           read_modes(MEMBER(node, "modes"), &goals->modes) && read_steps(plan, MEMBER(node, "steps")) &&
           read_hazards(plan, MEMBER(node, "avoid")) &&
           read_bounds(MEMBER(node, "time_limit"), MEMBER(node, "order_limit"), &goals->limits) &&
           read_pars(MEMBER(node, "stars"), goals) &&
           scenario_read_script(reader, MEMBER(node, "solution"), &goals->solution, &goals->solution_count);
}

bool goal_names_have(const goal_names *names, uint32_t index) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (names->items[i] == index) return true;
    }
    return false;
}

static void free_step(goal_step *step) {
    for (uint32_t i = 0; i < step->region_count; i++) {
        free((void *)step->regions[i].shape.points);
        free(step->regions[i].name);
        free(step->regions[i].groups.items);
    }
    free(step->regions);
    free(step->text);
    free(step->defeat.groups.items);
}

void scenario_goals_free(scenario_goals *goals) {
    for (uint32_t i = 0; i < goals->step_count; i++) free_step(&goals->steps[i]);
    for (uint32_t i = 0; i < goals->hazard_count; i++) {
        free((void *)goals->hazards[i].shape.points);
        free(goals->hazards[i].name);
        free(goals->hazards[i].groups.items);
    }
    for (uint32_t i = 0; i < goals->solution_count; i++) script_event_free(&goals->solution[i]);
    for (uint32_t i = 0; i < goals->ward_count; i++) free(goals->wards[i].groups.items);
    free(goals->wards);
    free(goals->steps);
    free(goals->hazards);
    free(goals->solution);
    free(goals->player.items);
    free(goals->doors.items);
    *goals = (scenario_goals){0};
}
