// Finds steps, regions and hazards, and makes the goals of a new level.
#include "game/editor/goal_tree.h"

#include "game/model/blocks.h"

uint32_t goals_before(const scenario_goals *goals, uint32_t step) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < step && i < goals->step_count; i++) count += goals->steps[i].region_count;
    return count;
}

uint32_t goal_count(const scenario_goals *goals) {
    return goals_before(goals, goals->step_count);
}

step_goal goal_at(const scenario_goals *goals, uint32_t index) {
    uint32_t step = 0;
    while (index >= goals->steps[step].region_count) index -= goals->steps[step++].region_count;
    return (step_goal){step, &goals->steps[step].regions[index]};
}

static const muster_block *first_block_of(const scenario *plan, const goal_names *groups) {
    for (uint32_t i = 0; i < plan->block_count; i++)
        if (goal_names_have(groups, plan->blocks[i].tag)) return &plan->blocks[i];
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const muster_command *command = &plan->script[i].command;
        if (command->verb == MUSTER_DO_SPAWN && goal_names_have(groups, command->block.tag))
            return &command->block;
    }
    return NULL;
}

muster_shape hazard_shape(const scenario *plan, const goal_hazard *hazard) {
    if (!hazard->groups.given) return hazard->shape;
    const muster_block *block = first_block_of(plan, &hazard->groups);
    muster_shape range = {MUSTER_SHAPE_CIRCLE, .radius = hazard->range};
    if (!block) return range;
    block_grid grid = block_grid_of(plan, block);
    range.at = block_grid_place(&grid, 0);
    return range;
}

cJSON *tree_blank_step(void) {
    return cJSON_Parse("{\"states\": {}}");
}

cJSON *tree_blank_pars(void) {
    return cJSON_Parse("[{}, {}]");
}

static bool is_scripted(const cJSON *root, const char *group) {
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(root, "script")) {
        if (tree_has_name(cJSON_GetObjectItem(entry, "group"), group)) return true;
    }
    return false;
}

// The groups of team 0 that the script leaves alone. NULL if that is all of them, or none.
static cJSON *likely_player(const cJSON *root) {
    cJSON *groups = cJSON_CreateArray();
    bool has_others = false;
    const cJSON *block = NULL;
    cJSON_ArrayForEach(block, cJSON_GetObjectItem(root, "units")) {
        const char *group = tree_string(block, "group");
        if (is_scripted(root, group))
            has_others = true;
        else if (groups && !(cJSON_GetNumberValue(cJSON_GetObjectItem(block, "team")) > 0) &&
                 !tree_has_name(groups, group))
            cJSON_AddItemToArray(groups, cJSON_CreateString(group));
    }
    if (has_others && cJSON_GetArraySize(groups) > 0) return groups;
    cJSON_Delete(groups);
    return NULL;
}

cJSON *tree_goals(cJSON *root, bool makes) {
    cJSON *goals = cJSON_GetObjectItem(root, "goals");
    if (cJSON_IsObject(goals)) return goals;
    goals = makes ? tree_object(root, "goals") : NULL;
    if (!goals) return NULL;
    tree_set(goals, "player", likely_player(root));
    cJSON *step = tree_blank_step();
    if (!cJSON_AddItemToArray(tree_list(goals, "steps"), step)) cJSON_Delete(step);
    tree_set(goals, "stars", tree_blank_pars());
    return goals;
}

cJSON *tree_steps(cJSON *root) {
    return cJSON_GetObjectItem(tree_goals(root, false), "steps");
}

cJSON *tree_step(cJSON *root, uint32_t step, bool makes) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(tree_goals(root, makes), "steps"), (int)step);
}

uint32_t tree_find_goal(cJSON *root, uint32_t *index) {
    uint32_t number = 0;
    const cJSON *step = NULL;
    cJSON_ArrayForEach(step, tree_steps(root)) {
        uint32_t count = (uint32_t)cJSON_GetArraySize(cJSON_GetObjectItem(step, "reach"));
        if (*index < count) break;
        *index -= count;
        number++;
    }
    return number;
}
