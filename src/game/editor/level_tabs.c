// The tabs for a level's rules and for its steps and hazards.
#include "game/editor/level.h"
#include "game/editor/panel.h"
#include "game/editor/ways.h"

#include <string.h>

#define STEP_HEIGHT 28.0F
#define LINK_HEIGHT 22.0F
#define ICON_COLUMN 22.0F

static const struct {
    int owner;
    const char *title, *note;
} CONDITIONS[] = {
    {OF_DEEDS, "What the player does", NULL},
    {OF_STATES, "Units' states", "At least this many of the player's units are:"},
    {OF_ORDER, "The latest order", NULL},
};

bool panel_asks_for_goal(const editor *ed, box *rest) {
    if (ed->work.plan->goals.given) return false;
    if (ways_present(ed) != WAY_LEVEL) {
        panel_add_note(ed, rest,
                       "This way to play has its own way to win. For goals, choose Level on the Level tab.");
        return true;
    }
    box line = {0};
    cut_top(rest, UI_GAP);
    panel_add_note(
        ed, rest,
        "This is a sandbox so far. Draw a goal on the map, and it becomes a level that can be won.");
    panel_add_chip(&ed->screen->widgets, rest, &line,
                   action_button(EDIT_USE_GOAL, 1, ICON_GOAL, "Draw a goal"));
    panel_add_chip(&ed->screen->widgets, rest, &line,
                   action_button(EDIT_ADD_STEP, 0, ICON_PLUS, "Add a step"));
    return true;
}

static bool has_field(const char *setting) {
    for (const field *row = FIELDS; row < FIELDS + FIELD_COUNT; row++)
        if (row->owner == OF_SETTINGS && strcmp(row->key, setting) == 0) return true;
    return false;
}

static void draw_other_settings(const editor *ed, box *rest) {
    bool has_heading = false;
    const cJSON *setting = NULL;
    cJSON_ArrayForEach(setting, cJSON_GetObjectItem(ed->work.root, "settings")) {
        if (!setting->string || has_field(setting->string)) continue;
        if (!has_heading) ui_heading(&ed->screen->widgets, rest, "KEPT FROM THE FILE");
        has_heading = true;
        phrase value = phrase_of("%s", cJSON_IsString(setting) ? setting->valuestring
                                       : cJSON_IsTrue(setting) ? "on"
                                                               : "off");
        if (cJSON_IsNumber(setting)) value = phrase_of("%g", setting->valuedouble);
        ui_fact(&ed->screen->widgets, rest, setting->string, value.text);
    }
}

void panel_draw_level_tab(const editor *ed, box *rest) {
    ways_draw_choice(ed, rest);
    panel_draw_fields(ed, rest, OF_SCENARIO);
    if (ways_present(ed) != WAY_LEVEL && !ed->work.plan->goals.given) return;
    if (panel_asks_for_goal(ed, rest)) return;
    panel_draw_fields(ed, rest, OF_GOALS);
    box line = {0};
    cut_top(rest, UI_GAP);
    panel_add_chip(&ed->screen->widgets, rest, &line,
                   action_button(EDIT_DROP_GOALS, 0, ICON_CLOSE, "Remove all goals"));
    draw_other_settings(ed, rest);
}

static void draw_link(ui *widgets, box *rest, action_request request, icon picture, const char *text) {
    box row = cut_top(rest, LINK_HEIGHT);
    if (ui_region_add(widgets, row, request, "Select it on the map"))
        draw_rounded(widgets->target, row, UI_CORNER / 2, COLOUR_RAISED);
    draw_icon(widgets->target, box_centre(cut_left(&row, ICON_COLUMN)), picture,
              picture == ICON_GOAL ? COLOUR_GOOD : COLOUR_BAD);
    ui_text(widgets, row, TEXT_BODY, COLOUR_TEXT, text);
}

// What is set among an owner's fields, as in "arrived 12, waiting 1".
static phrase summary_of(const editor *ed, int owner) {
    phrase all = {{0}};
    for (const field *row = FIELDS; row < FIELDS + FIELD_COUNT; row++) {
        const cJSON *value = row->owner == owner ? field_value(ed, row) : NULL;
        if (value && cJSON_IsNumber(value))
            all = phrase_of("%s%s%s %g", all.text, all.text[0] ? ", " : "", row->key, value->valuedouble);
        for (int i = 0; value && row->word && row->word(ed, i); i++)
            if (field_chip_is_lit(ed, row, i))
                all = phrase_of("%s%s%s: %s", all.text, all.text[0] ? ", " : "", row->key,
                                phrase_spaced(row->word(ed, i)).text);
    }
    return all;
}

static void draw_conditions(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    for (int i = 0; i < COUNT_OF(CONDITIONS); i++) {
        int owner = CONDITIONS[i].owner;
        ui_button title = {
            {EDIT_CONDITIONS, owner}, .label = CONDITIONS[i].title, .is_on = owner == ed->open_conditions};
        ui_fold(widgets, rest, &title, "");
        if (title.is_on && CONDITIONS[i].note) panel_add_note(ed, rest, CONDITIONS[i].note);
        panel_draw_fields(ed, rest, owner);
        phrase summary = summary_of(ed, owner);
        if (title.is_on || !summary.text[0]) continue;
        ui_paragraph(widgets, rest, TEXT_SMALL, COLOUR_ACCENT, summary.text);
        cut_top(rest, UI_GAP);
    }
}

static void draw_step_title(const editor *ed, box *rest, uint32_t index) {
    ui *widgets = &ed->screen->widgets;
    const scenario_goals *goals = &ed->work.plan->goals;
    const goal_step *step = &goals->steps[index];
    box row = cut_top(rest, STEP_HEIGHT);
    bool is_open = index == ed->step;
    bool is_lit = ui_region_add(widgets, row, (action_request){EDIT_STEP, (int)index}, NULL) || is_open;
    draw_rounded(widgets->target, row, UI_CORNER, is_lit ? COLOUR_RAISED : COLOUR_CARD);
    cut_left(&row, UI_MARGIN);
    ui_words(widgets, &row, ALIGN_LEFT, TEXT_BOLD, is_open ? COLOUR_ACCENT : COLOUR_TEXT,
             phrase_of("Step %u", index + 1).text);
    cut_left(&row, UI_GAP);
    const ui_button buttons[] = {action_button(EDIT_DELETE_STEP, 0, ICON_CLOSE, NULL),
                                 {{EDIT_MOVE_STEP, 1},
                                  ICON_DOWN,
                                  .tip = "Make it later",
                                  .is_disabled = index + 1 == goals->step_count,
                                  .is_flat = true},
                                 {{EDIT_MOVE_STEP, -1},
                                  ICON_UP,
                                  .tip = "Make it earlier",
                                  .is_disabled = index == 0,
                                  .is_flat = true}};
    for (int i = 0; is_open && i < COUNT_OF(buttons); i++)
        ui_button_draw(widgets, cut_right(&row, STEP_HEIGHT), &buttons[i]);
    cut_right(&row, UI_GAP);
    if (!is_open)
        ui_text(widgets, row, TEXT_SMALL, COLOUR_MUTED,
                step->text[0] || !step->region_count ? step->text
                                                     : level_goal_text(ed->work.plan, step->regions).text);
    cut_top(rest, UI_GAP / 2);
}

static void draw_open_step(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    const scenario *plan = ed->work.plan;
    const goal_step *step = &plan->goals.steps[ed->step];
    int first = (int)goals_before(&plan->goals, ed->step);
    panel_draw_fields(ed, rest, OF_STEP);
    for (uint32_t i = 0; i < step->region_count; i++)
        draw_link(widgets, rest, (action_request){EDIT_GOAL, first + (int)i}, ICON_GOAL,
                  level_goal_text(plan, &step->regions[i]).text);
    box line = {0};
    ui_button draw = action_button(EDIT_USE_GOAL, 1, ICON_PLUS, "Draw a region");
    draw.is_on = ed->tool == TOOL_GOAL;
    cut_top(rest, UI_GAP / 2);
    panel_add_chip(widgets, rest, &line, draw);
    cut_top(rest, UI_GAP / 2);
    panel_draw_defeat(ed, rest);
    draw_conditions(ed, rest);
}

static void draw_hazards(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    const scenario *plan = ed->work.plan;
    ui_heading(widgets, rest, "HAZARDS");
    for (uint32_t i = 0; i < plan->goals.hazard_count; i++)
        draw_link(widgets, rest, (action_request){EDIT_HAZARD, (int)i}, ICON_HAZARD,
                  level_hazard_text(plan, &plan->goals.hazards[i]).text);
    box line = {0};
    ui_button draw = action_button(EDIT_USE_HAZARD, 1, ICON_PLUS, "Draw ground");
    draw.is_on = ed->tool == TOOL_HAZARD;
    cut_top(rest, UI_GAP / 2);
    panel_add_chip(widgets, rest, &line, draw);
    for (int group = 0; group < MOST_CHIPS && level_group_word(ed, group); group++)
        if (level_may_guard(ed, group))
            panel_add_chip(widgets, rest, &line,
                           action_button(EDIT_GUARD, group, ICON_PLUS,
                                         phrase_of("Near %s", level_group_word(ed, group)).text));
}

void panel_draw_goals_tab(const editor *ed, box *rest) {
    if (panel_asks_for_goal(ed, rest)) return;
    for (uint32_t i = 0; i < ed->work.plan->goals.step_count; i++) {
        draw_step_title(ed, rest, i);
        if (i == ed->step) draw_open_step(ed, rest);
    }
    box line = {0};
    cut_top(rest, UI_GAP / 2);
    panel_add_chip(&ed->screen->widgets, rest, &line,
                   action_button(EDIT_ADD_STEP, 0, ICON_PLUS, "Add a step"));
    panel_draw_wards(ed, rest);
    draw_hazards(ed, rest);
}

static void draw_goal_part(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    uint32_t count = ed->work.plan->goals.step_count;
    box line = {0};
    ui_heading(widgets, rest, "ITS STEP");
    for (uint32_t step = 0; count > 1 && step < count && step < MOST_CHIPS; step++) {
        phrase number = phrase_of("%u", step + 1);
        ui_button chip = action_button(EDIT_GOAL_TO_STEP, (int)step, ICON_NONE, number.text);
        chip.is_on = step == ed->step;
        panel_add_chip(widgets, rest, &line, chip);
    }
    panel_add_chip(
        widgets, rest, &line,
        (ui_button){{EDIT_STEP, (int)ed->step}, .label = "Conditions", .tip = "All that this step asks for"});
    panel_add_chip(widgets, rest, &line, action_button(EDIT_ADD_STEP, 0, ICON_PLUS, "Next step"));
    panel_draw_fields(ed, rest, OF_STEP);
}

static void draw_block_part(const editor *ed, box *rest, int group) {
    ui *widgets = &ed->screen->widgets;
    box line = {0};
    ui_heading(widgets, rest, "IN THE LEVEL");
    if (level_is_guard(ed, group)) {
        panel_add_note(ed, rest, "The player loses by coming near this group.");
        return;
    }
    panel_add_note(ed, rest,
                   level_is_players(ed, group)
                       ? "The player commands this group."
                       : "This group is not the player's. The Level tab changes that.");
    if (level_may_guard(ed, group))
        panel_add_chip(widgets, rest, &line,
                       action_button(EDIT_GUARD, group, ICON_HAZARD, "Make it a hazard"));
}

void panel_draw_part_in_level(const editor *ed, box *rest) {
    if (ed->chosen_count != 1 || !ed->work.plan->goals.given) return;
    item thing = ed->chosen[0];
    if (thing.kind == ITEM_GOAL) draw_goal_part(ed, rest);
    if (thing.kind == ITEM_BLOCK) draw_block_part(ed, rest, (int)ed->work.plan->blocks[thing.index].tag);
}
