// The goals that only a battle has: whom a step must see defeated, and who must live.
#include "game/editor/level.h"
#include "game/editor/panel.h"

#include <string.h>

void level_toggle_defeat(editor *ed, int unused) {
    (void)unused;
    cJSON *step = level_holder(ed, OF_STEP, false);
    tree_set(step, "defeat", cJSON_HasObjectItem(step, "defeat") ? NULL : cJSON_CreateObject());
    editor_commit(ed, "set defeat");
}

void level_keep_defeat_to(editor *ed, const char *key) {
    cJSON *defeat = level_holder(ed, OF_DEFEAT, false);
    if (strcmp(key, "group") == 0) tree_set(defeat, "team", NULL);
    if (strcmp(key, "team") == 0) tree_set(defeat, "group", NULL);
}

// A new one is for the player's last group, which is likely to be the one that was just placed.
void level_open_ward(editor *ed, int index) {
    ed->ward = (uint32_t)index;
    if (ed->ward < ed->work.plan->goals.ward_count) return;
    cJSON *ward = cJSON_CreateObject();
    for (int group = 0; level_group_word(ed, group); group++)
        if (level_is_players(ed, group))
            tree_set(ward, "group", cJSON_CreateString(level_group_word(ed, group)));
    if (!cJSON_AddItemToArray(tree_list(tree_goals(ed->work.root, false), "protect"), ward))
        cJSON_Delete(ward);
    editor_commit(ed, "added protect");
}

void level_drop_ward(editor *ed, int unused) {
    (void)unused;
    cJSON_DeleteItemFromArray(cJSON_GetObjectItem(tree_goals(ed->work.root, false), "protect"),
                              (int)ed->ward);
    ed->ward = 0;
    editor_commit(ed, "deleted protect");
}

static bool is_enemys(const muster_block *block, int group) {
    return block->tag == (uint32_t)group && block->team != 0;
}

bool level_is_usually_players(const editor *ed, int group) {
    const scenario *plan = ed->work.plan;
    if (!scenario_is_battle(plan)) return true;
    for (uint32_t i = 0; i < plan->block_count; i++)
        if (is_enemys(&plan->blocks[i], group)) return false;
    for (const scenario_event *event = plan->script; event < plan->script + plan->event_count; event++)
        if (event->command.verb == MUSTER_DO_SPAWN && is_enemys(&event->command.block, group)) return false;
    return true;
}

void panel_draw_defeat(const editor *ed, box *rest) {
    ui_button toggle = action_button(EDIT_DEFEAT, 0, ICON_NONE, "Defeat enemies");
    toggle.is_on = ed->work.plan->goals.steps[ed->step].defeat.given;
    if (!toggle.is_on && !scenario_is_battle(ed->work.plan)) return;
    ui_switch_row(&ed->screen->widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
    panel_draw_fields(ed, rest, OF_DEFEAT);
}

static phrase ward_text(const scenario *plan, const goal_ward *ward) {
    const goal_names *groups = &ward->groups;
    return phrase_of("%u of %s%s", ward->count,
                     groups->count ? plan->groups.names[groups->items[0]] : "the player's",
                     groups->count > 1 ? " and others" : "");
}

void panel_draw_wards(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    const scenario *plan = ed->work.plan;
    uint32_t count = plan->goals.ward_count;
    if (count == 0 && !scenario_is_battle(plan)) return;
    box line = {0};
    ui_heading(widgets, rest, "MUST LIVE");
    for (uint32_t i = 0; i < count; i++) {
        phrase text = ward_text(plan, &plan->goals.wards[i]);
        panel_add_chip(widgets, rest, &line,
                       (ui_button){{EDIT_WARD, (int)i}, .label = text.text, .is_on = i == ed->ward});
    }
    panel_add_chip(widgets, rest, &line,
                   (ui_button){{EDIT_WARD, (int)count},
                               ICON_PLUS,
                               "Protect",
                               .tip = "The level is lost when too few of these are left"});
    if (ed->ward >= count) return;
    panel_add_chip(widgets, rest, &line, action_button(EDIT_DROP_WARD, 0, ICON_NONE, "Remove"));
    panel_draw_fields(ed, rest, OF_WARD);
}
