// The side panel's tabs, and the list of overlays.
#include "game/hud/army_panels.h"
#include "game/lab/plots_panel.h"
#include "game/lab/tuning.h"
#include "game/lab/why.h"
#include "game/session/armies.h"

#define OVERLAY_ROW_HEIGHT 39.0F
#define CHECKBOX_COLUMN 30.0F
#define VEILED_WORDS                                                                                         \
    "This would give the enemy away. It comes back when the skirmish is over, and in its replay."

static const struct {
    const char *name;
    action_id keyed; // gives its tooltip and key
} TABS[TAB_COUNT] = {{"Orders", ACTION_TAB},  {"Why", ACTION_WHY},      {"Tune", ACTION_TUNE},
                     {"Plots", ACTION_PLOTS}, {"Overlays", ACTION_TAB}, {"Spawn", ACTION_SPAWN}};

static const char *tab_name(const hud_state *hud, side_tab tab) {
    return tab == TAB_SPAWN && hud->runs->plan->is_sandbox ? "Armies" : TABS[tab].name;
}

static void draw_tabs(const hud_state *hud, ui *widgets, box row) {
    row = box_centred(row, row.width + UI_PADDING, row.height);
    draw_box(widgets->target, (box){row.x, box_bottom(row) + 3, row.width, 1}, COLOUR_BORDER);
    float spare = row.width;
    for (side_tab tab = 0; tab < TAB_COUNT; tab++)
        spare -= text_width(widgets->faces, TEXT_SMALL_BOLD, tab_name(hud, tab));
    for (side_tab tab = 0; tab < TAB_COUNT; tab++) {
        box area = cut_left(&row, text_width(widgets->faces, TEXT_SMALL_BOLD, tab_name(hud, tab)) +
                                      spare / TAB_COUNT);
        if (tab == TAB_SPAWN && session_match(runs_play(hud->runs)) && !armies_are_being_painted(hud->runs))
            continue;
        ui_button button = {
            {ACTION_TAB, (int)tab}, .tip = ACTIONS[TABS[tab].keyed].tip, .keyed = TABS[tab].keyed};
        bool is_hovered = ui_button_region(widgets, area, &button);
        draw_text(widgets->target, widgets->faces, area, TEXT_SMALL_BOLD, ALIGN_CENTRE,
                  tab == hud_tab(hud) || is_hovered ? COLOUR_TEXT : COLOUR_MUTED, tab_name(hud, tab));
        if (tab == hud_tab(hud))
            draw_box(widgets->target, (box){area.x, box_bottom(area) + 2, area.width, 2}, COLOUR_ACCENT);
    }
}

static void draw_overlay_row(const hud_state *hud, ui *widgets, box area, overlay_id id) {
    const overlay *subject = &OVERLAYS[id];
    if (ui_region_add(widgets, area, (action_request){subject->toggle, 0}, ACTIONS[subject->toggle].tip))
        draw_rounded(widgets->target, area, UI_CORNER, COLOUR_CARD);
    area = box_centred(area, area.width - 8, area.height - 4);
    box title = cut_top(&area, text_line_height(TEXT_BOLD));
    ui_checkbox(widgets, box_centre(cut_left(&title, CHECKBOX_COLUMN - UI_MARGIN)),
                overlay_is_on(viewport_overlays(hud->viewport), id));
    cut_left(&title, UI_MARGIN);
    ui_key_cap(widgets, &title, ALIGN_RIGHT, keymap_key(widgets->keys, subject->toggle));
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT, subject->name);
    cut_left(&area, CHECKBOX_COLUMN);
    legend_entries(widgets, area, subject, true);
}

// Under a fog of war, only what is about the player's own side may show.
static bool is_veiled(const hud_state *hud, const scene *view) {
    if (!view->fog.shows || hud_tab(hud) == TAB_ORDERS) return false;
    return hud_tab(hud) != TAB_WHY || hud->lab->page == WHY_PLANNER;
}

static void draw_open_tab(const hud_state *hud, ui *widgets, const scene *view, box *rest) {
    if (hud->tools->active->panel) {
        hud->tools->active->panel(hud->tools, widgets, rest);
        return;
    }
    if (is_veiled(hud, view)) {
        box words = cut_top(rest, draw_paragraph(NULL, widgets->faces, *rest, TEXT_BODY, 0, VEILED_WORDS));
        draw_paragraph(widgets->target, widgets->faces, words, TEXT_BODY, COLOUR_MUTED, VEILED_WORDS);
        return;
    }
    switch (hud_tab(hud)) {
    case TAB_WHY: why_draw(hud->lab, widgets, view, rest); break;
    case TAB_TUNE: tuning_draw(hud->lab, widgets, rest); break;
    case TAB_PLOTS: plots_draw(hud->lab, widgets, rest); break;
    case TAB_SPAWN: army_palette_draw(hud, widgets, view, rest); break;
    case TAB_OVERLAYS:
        for (overlay_id id = 0; id < OVERLAY_COUNT; id++)
            draw_overlay_row(hud, widgets, cut_top(rest, OVERLAY_ROW_HEIGHT), id);
        break;
    default: why_teaser_draw(hud->lab, widgets, view, rest); cards_draw(widgets, view, rest);
    }
}

void side_panel_mark_map(const hud_state *hud, const scene *view) {
    if (hud->side_is_folded || is_veiled(hud, view)) return;
    pixel_box clip = canvas_clip(view->target, view->lens->view);
    if (hud_tab(hud) == TAB_WHY) why_mark_map(hud->lab, view);
    if (hud_tab(hud) == TAB_PLOTS) plots_mark_map(hud->lab, view);
    if (hud_tab(hud) != TAB_WHY && planning_is_slow(view->world)) why_mark_planning(view);
    view->target->clip = clip;
}

void side_panel_draw(const hud_state *hud, ui *widgets, const scene *view) {
    // As tall as its content was on the last frame, so that it hides no more of the map than it must.
    box area = hud->viewport->places.side;
    area.height = lesser(area.height, widgets->scrolls[SCROLL_SIDE].content_height + UI_BUTTON_HEIGHT +
                                          3 * UI_PADDING - 4);
    box inside = ui_panel(widgets, area);
    inside.y -= 4;
    inside.height += 4;
    draw_tabs(hud, widgets, cut_top(&inside, UI_BUTTON_HEIGHT));
    cut_top(&inside, UI_PADDING);
    ui_scroll_pass pass = ui_scroll_begin(widgets, SCROLL_SIDE, inside);
    draw_open_tab(hud, widgets, view, &pass.rest);
    ui_scroll_end(widgets, &pass);
}
