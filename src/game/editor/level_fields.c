// Where the fields of the goals are in the tree, when they show, and the words on their chips.
#include "game/editor/level.h"

cJSON *level_holder(const editor *ed, int owner, bool makes) {
    cJSON *goals = tree_goals(ed->work.root, false);
    if (owner == OF_GOALS) return goals;
    if (owner == OF_WARD) return cJSON_GetArrayItem(cJSON_GetObjectItem(goals, "protect"), (int)ed->ward);
    if (owner < OF_STEP)
        return cJSON_GetArrayItem(cJSON_GetObjectItem(goals, "stars"), owner - OF_SECOND_STAR);
    cJSON *step = tree_step(ed->work.root, ed->step, false);
    if (owner < OF_STATES) return step;
    if (owner == OF_DEFEAT) return cJSON_GetObjectItem(step, "defeat");
    const char *key = owner == OF_STATES ? "states" : "order";
    return makes ? tree_object(step, key) : cJSON_GetObjectItem(step, key);
}

bool level_shows_field(const editor *ed, const field *row) {
    const scenario_goals *goals = &ed->work.plan->goals;
    if (!goals->given) return false;
    if (row->owner == OF_GOALS) return ed->tab == PANEL_LEVEL;
    if (row->owner < OF_STEP) return ed->tab == PANEL_STARS && goals->is_scored;
    if (row->owner >= OF_DEFEAT) return ed->tab == PANEL_GOALS && level_holder(ed, row->owner, false);
    if (ed->tab == PANEL_GOALS) return row->owner == OF_STEP || row->owner == ed->open_conditions;
    return ed->tab == PANEL_SELECTION && row->owner == OF_STEP && ed->chosen_count == 1 &&
           ed->chosen[0].kind == ITEM_GOAL;
}

bool level_are_guards_chosen(const editor *ed) {
    for (uint32_t i = 0; i < ed->chosen_count; i++)
        if (ed->chosen[i].kind != ITEM_HAZARD ||
            !ed->work.plan->goals.hazards[ed->chosen[i].index].groups.given)
            return false;
    return ed->chosen_count > 0;
}

bool level_is_guard(const editor *ed, int group) {
    const scenario_goals *goals = &ed->work.plan->goals;
    for (uint32_t i = 0; i < goals->hazard_count; i++)
        if (goal_names_have(&goals->hazards[i].groups, (uint32_t)group)) return true;
    return false;
}

bool level_may_guard(const editor *ed, int group) {
    for (int other = 0; level_group_word(ed, other); other++)
        if (other != group && level_is_players(ed, other)) return !level_is_guard(ed, group);
    return false;
}

const char *level_group_word(const editor *ed, int choice) {
    const name_table *groups = &ed->work.plan->groups;
    return (uint32_t)choice < groups->count ? groups->names[choice] : NULL;
}

const char *level_door_word(const editor *ed, int choice) {
    const scenario *plan = ed->work.plan;
    for (uint32_t door = 0; door < plan->doors.count; door++)
        if (!scenario_is_house(plan, door) && choice-- == 0) return plan->doors.names[door];
    return NULL;
}

const char *level_mode_word(const editor *ed, int choice) {
    (void)ed;
    int mode = MUSTER_MODE_DEFAULT + 1 + choice;
    return mode < MUSTER_MODE_COUNT ? muster_mode_name(mode) : NULL;
}

const char *level_use_word(const editor *ed, int choice) {
    (void)ed;
    return choice < GOAL_USE_COUNT ? GOAL_USE_WORDS[choice] : NULL;
}

const char *level_result_word(const editor *ed, int choice) {
    (void)ed;
    return choice < MUSTER_RESULT_COUNT ? muster_result_name(choice) : NULL;
}

const char *level_formation_word(const editor *ed, int choice) {
    (void)ed;
    return choice < MUSTER_FORMATION_STATE_COUNT ? muster_formation_state_name(choice) : NULL;
}

const char *level_allocation_word(const editor *ed, int choice) {
    (void)ed;
    return choice < MUSTER_ALLOCATION_COUNT ? muster_allocation_name(choice) : NULL;
}

const char *level_truth_word(const editor *ed, int choice) {
    (void)ed;
    static const char *const TRUTHS[] = {"yes", "no"};
    return choice < COUNT_OF(TRUTHS) ? TRUTHS[choice] : NULL;
}

bool level_always(const editor *ed, int choice) {
    (void)ed;
    (void)choice;
    return true;
}

bool level_is_lesson(const editor *ed, int choice) {
    (void)choice;
    return !ed->work.plan->goals.is_scored;
}

bool level_is_players(const editor *ed, int group) {
    const goal_names *player = &ed->work.plan->goals.player;
    return !player->given || goal_names_have(player, (uint32_t)group);
}
