// The side panel: its tabs, and the first of them, with the selection's properties or the scenario's.
#include "game/editor/panel.h"

#include "game/editor/entries.h"
#include "game/editor/kinds.h"
#include "game/editor/level.h"
#include "game/editor/palette.h"

#include <string.h>

#define TITLE_HEIGHT 26.0F
#define TABS_HEIGHT (UI_SEGMENT_HEIGHT + UI_GAP)

static void draw_kinds(const editor *ed, box *rest) {
    box row = {0};
    int present = (int)ed->work.plan->map.wall_kinds[ed->chosen[0].index];
    for (int i = 0; i < MOST_CHIPS && kind_choice(ed, i); i++) {
        ui_button chip = action_button(EDIT_WALL_KIND, i, ICON_NONE, kind_choice(ed, i));
        chip.is_on = i == present;
        panel_add_chip(&ed->screen->widgets, rest, &row, chip);
    }
    cut_top(rest, 2);
}

static void draw_fields(const editor *ed, box *rest) {
    box line = {0};
    for (int row = 0; row < FIELD_COUNT; row++) {
        if (FIELDS[row].owner == OF_STEP || !field_is_shown(ed, row)) continue;
        panel_draw_field(ed, rest, &line, row);
        if (FIELDS[row].owner == ITEM_WALL && strcmp(FIELDS[row].key, "kind") == 0) draw_kinds(ed, rest);
    }
}

static void draw_layouts(const editor *ed, box *rest) {
    const name_table *names = &ed->work.plan->layout_names;
    box row = {0};
    for (int i = 0; i < lesser_int((int)names->count, MOST_CHIPS); i++)
        panel_add_chip(&ed->screen->widgets, rest, &row,
                       (ui_button){{EDIT_LAYOUT, i},
                                   .label = names->names[i],
                                   .is_on = strcmp(names->names[i], ed->layout_name) == 0});
    panel_add_chip(&ed->screen->widgets, rest, &row,
                   (ui_button){{EDIT_LAYOUT, -1}, ICON_PLUS, "New", .tip = "Add a layout"});
    cut_top(rest, UI_GAP);
}

static void draw_mesh_choice(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    ui_heading(widgets, rest, "WHO FITS WHERE");
    ui_button toggle = action_button(EDIT_MESH, 0, ICON_NONE, "Navmesh and gaps");
    toggle.is_on = !ed->hides_mesh;
    ui_switch_row(widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
    box row = {0};
    for (uint32_t i = 0; i <= ed->work.plan->type_names.count && i < MOST_CHIPS; i++) {
        ui_button chip = action_button(EDIT_MESH_TYPE, (int)i, ICON_NONE, NULL);
        preview_body body;
        if (!preview_type(ed->work.plan, i, &body)) continue;
        chip.label = body.name;
        chip.is_on = i == ed->mesh_type && !ed->hides_mesh;
        panel_add_chip(widgets, rest, &row, chip);
    }
}

static void draw_clipboard(const editor *ed, box *rest) {
    static const struct {
        action_id id;
        const char *label;
    } BUTTONS[] = {
        {EDIT_DUPLICATE, "Duplicate"}, {EDIT_COPY, "Copy"}, {EDIT_DELETE, "Delete"}, {EDIT_PASTE, "Paste"}};
    bool can_copy = ed->chosen_count > 0 && !item_is_fixed(ed->chosen[0].kind);
    box row = {0};
    for (int i = 0; i < COUNT_OF(BUTTONS); i++) {
        if (BUTTONS[i].id == EDIT_PASTE ? !ed->clipboard : !can_copy) continue;
        if (row.height == 0) cut_top(rest, UI_GAP);
        panel_add_chip(&ed->screen->widgets, rest, &row,
                       action_button(BUTTONS[i].id, 0, ICON_NONE, BUTTONS[i].label));
    }
}

static phrase title_of(const editor *ed) {
    uint32_t count = ed->chosen_count;
    if (ed->layout_name) return phrase_of("Formation layout");
    if (entry_chosen(ed)) return entry_title(entry_chosen(ed));
    if (count == 0) return phrase_of("Scenario");
    item_kind kind = ed->chosen[0].kind;
    if (count == 1)
        return kind == ITEM_BLOCK ? phrase_of("Block of units") : phrase_capital(ITEM_NAMES[kind]);
    return phrase_of("%s %ss", phrase_count(count).text,
                     kind == ed->chosen[count - 1].kind ? ITEM_NAMES[kind] : "thing");
}

static void draw_notes(const editor *ed, box *rest) {
    const scenario *plan = ed->work.plan;
    if (plan->warnings.count > 0) {
        cut_top(rest, UI_GAP);
        ui_paragraph(&ed->screen->widgets, rest, TEXT_SMALL, COLOUR_WARNING,
                     problem_without_prefix(&plan->warnings.items[0], plan->path));
    }
}

static void draw_selection_tab(const editor *ed, box *rest) {
    if (ed->tool == TOOL_UNITS) palette_draw(ed, rest);
    ui_text(&ed->screen->widgets, cut_top(rest, TITLE_HEIGHT), TEXT_TITLE, COLOUR_TEXT, title_of(ed).text);
    cut_top(rest, UI_GAP / 2);
    if (ed->layout_name) draw_layouts(ed, rest);
    panel_draw_orders(ed, rest);
    draw_fields(ed, rest);
    panel_draw_rest_of_entry(ed, rest);
    panel_draw_part_in_level(ed, rest);
    panel_draw_type_choice(ed, rest);
    draw_clipboard(ed, rest);
    if (entry_chosen(ed)) return;
    if (!ed->layout_name) draw_mesh_choice(ed, rest);
    draw_notes(ed, rest);
}

static const struct {
    const char *label, *tip;
    void (*draw)(const editor *ed, box *rest);
} TABS[PANEL_TAB_COUNT] = {
    [PANEL_SELECTION] = {"Selection", "What is selected, or with nothing, the map", draw_selection_tab},
    [PANEL_LEVEL] = {"Level", "Its name, what the player may do, and the limits", panel_draw_level_tab},
    [PANEL_GOALS] = {"Goals", "The steps and the hazards", panel_draw_goals_tab},
    [PANEL_STARS] = {"Stars", "The solution and the pars", panel_draw_stars_tab},
    [PANEL_TYPES] = {"Types", "The types of unit", panel_draw_types_tab},
};

void panel_choose_tab(editor *ed, int tab) {
    if (ed->tab == (panel_tab)tab) return;
    ed->tab = (panel_tab)tab;
    ed->screen->widgets.scrolls[SCROLL_EDITOR_SIDE].offset = 0;
    feedback_log(ed->feedback, "tab %s", TABS[tab].label);
}

void panel_show_selection(editor *ed) {
    level_follow_selection(ed);
    if (ed->chosen_count > 0 || ed->layout_name) panel_choose_tab(ed, PANEL_SELECTION);
}

void editor_draw_panel(const editor *ed) {
    ui *widgets = &ed->screen->widgets;
    box area = ed->places.side;
    float taken = findings_area(ed).height;
    if (taken > 0) cut_bottom(&area, taken + UI_GAP);
    findings_draw(ed);
    area.height = lesser(area.height,
                         TABS_HEIGHT + widgets->scrolls[SCROLL_EDITOR_SIDE].content_height + 2 * UI_PADDING);
    box inside = ui_panel(widgets, area);
    ui_button tabs[PANEL_TAB_COUNT];
    for (int tab = 0; tab < PANEL_TAB_COUNT; tab++)
        tabs[tab] = (ui_button){
            {EDIT_TAB, tab}, .label = TABS[tab].label, .tip = TABS[tab].tip, .is_on = tab == (int)ed->tab};
    ui_segments(widgets, cut_top(&inside, UI_SEGMENT_HEIGHT), tabs, PANEL_TAB_COUNT);
    cut_top(&inside, UI_GAP);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_EDITOR_SIDE, inside);
    TABS[ed->tab].draw(ed, &pass.rest);
    ui_scroll_end(widgets, &pass);
}
