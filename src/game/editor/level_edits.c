// Adding, ordering and deleting steps, and the other edits of a level that are no field's.
#include "game/draw/figures.h"
#include "game/editor/level.h"

#define FIRST_GUARD_RANGE 90

void level_follow_selection(editor *ed) {
    const scenario_goals *goals = &ed->work.plan->goals;
    if (ed->chosen_count == 1 && ed->chosen[0].kind == ITEM_GOAL && ed->chosen[0].index < goal_count(goals))
        ed->step = goal_at(goals, ed->chosen[0].index).step;
    if (ed->step >= goals->step_count) ed->step = goals->step_count ? goals->step_count - 1 : 0;
}

void level_show_place(editor *ed, vec place) {
    if (!box_contains(ed->places.focus, camera_to_screen(&ed->lens, place))) camera_look_at(&ed->lens, place);
}

void level_show_item(editor *ed, item thing) {
    edit_run(ed, (action_request){EDIT_USE_SELECT, 0});
    if (thing.index >= item_count(editor_sheet(ed), thing.kind)) return;
    chosen_add(ed, thing);
    panel_show_selection(ed);
    muster_shape shape = item_shape(editor_sheet(ed), thing);
    level_show_place(ed, box_centre(shape_bounds(&shape)));
}

void level_choose_goal(editor *ed, int index) {
    level_show_item(ed, (item){ITEM_GOAL, (uint32_t)index});
}

void level_choose_hazard(editor *ed, int index) {
    level_show_item(ed, (item){ITEM_HAZARD, (uint32_t)index});
}

void level_choose_step(editor *ed, int step) {
    ed->chosen_count = 0;
    ed->step = (uint32_t)step;
    level_follow_selection(ed);
    panel_choose_tab(ed, PANEL_GOALS);
}

// It takes over `step`, which becomes the one that is being edited.
static void put_step(editor *ed, cJSON *step, int index, const char *what) {
    if (!tree_insert(tree_steps(ed->work.root), index, step)) cJSON_Delete(step);
    ed->chosen_count = 0;
    ed->step = (uint32_t)index;
    editor_commit(ed, what);
}

void level_add_step(editor *ed, int unused) {
    (void)unused;
    if (ed->work.plan->goals.given) {
        put_step(ed, tree_blank_step(), (int)ed->step + 1, "added step");
    } else {
        tree_goals(ed->work.root, true);
        editor_commit(ed, "added step");
    }
    panel_choose_tab(ed, PANEL_GOALS);
}

void level_move_step(editor *ed, int direction) {
    int to = (int)ed->step + direction;
    if (to >= 0 && to < (int)ed->work.plan->goals.step_count)
        put_step(ed, cJSON_DetachItemFromArray(tree_steps(ed->work.root), (int)ed->step), to, "moved step");
}

void level_delete_step(editor *ed, int unused) {
    (void)unused;
    cJSON_DeleteItemFromArray(tree_steps(ed->work.root), (int)ed->step);
    ed->chosen_count = 0;
    editor_commit(ed, "deleted step");
}

void level_fold_conditions(editor *ed, int owner) {
    ed->open_conditions = ed->open_conditions == owner ? 0 : owner;
}

void level_move_goal(editor *ed, int step) {
    sheet page = editor_sheet(ed);
    if (ed->chosen_count != 1 || ed->chosen[0].kind != ITEM_GOAL || (uint32_t)step == ed->step ||
        (uint32_t)step >= ed->work.plan->goals.step_count)
        return;
    cJSON *list = item_parent(page, ed->chosen[0]);
    cJSON *region = cJSON_DetachItemViaPointer(list, item_node(page, ed->chosen[0]));
    // With an empty list, the step would be taken for one whose last region was deleted.
    if (cJSON_GetArraySize(list) == 0) tree_set(tree_step(ed->work.root, ed->step, false), "reach", NULL);
    page.step = (uint32_t)step;
    ed->chosen[0].index = item_next_index(page, ITEM_GOAL);
    if (!cJSON_AddItemToArray(item_list(page, ITEM_GOAL, true), region)) cJSON_Delete(region);
    editor_commit(ed, "moved goal to a step");
}

// The group stops being the player's.
void level_add_guard(editor *ed, int group) {
    if (!level_group_word(ed, group) || !level_may_guard(ed, group)) return;
    cJSON *player = cJSON_CreateArray();
    for (int other = 0; player && level_group_word(ed, other); other++)
        if (other != group && level_is_players(ed, other))
            cJSON_AddItemToArray(player, cJSON_CreateString(level_group_word(ed, other)));
    layout_leave(ed);
    tree_set(tree_goals(ed->work.root, true), "player", player);
    cJSON *hazard = editor_add_item(ed, ITEM_HAZARD);
    tree_set(hazard, "group", cJSON_CreateString(level_group_word(ed, group)));
    tree_set(hazard, "range", cJSON_CreateNumber(FIRST_GUARD_RANGE));
    if (editor_commit(ed, "added hazard"))
        level_choose_hazard(ed, (int)ed->work.plan->goals.hazard_count - 1);
}

void level_drop_goals(editor *ed, int unused) {
    (void)unused;
    tree_set(ed->work.root, "goals", NULL);
    editor_commit(ed, "removed the goals");
}

void level_toggle_scored(editor *ed, int unused) {
    (void)unused;
    tree_set(tree_goals(ed->work.root, false), "stars",
             ed->work.plan->goals.is_scored ? NULL : tree_blank_pars());
    editor_commit(ed, "set stars");
}
