// The side panel's tab for painting armies: the tools, the size of the brush, and the roster.
#include "game/hud/army_panels.h"
#include "game/session/armies.h"
#include "game/ui/controls.h"
#include "game/view/outfits.h"

#define ROW_HEIGHT 39.0F
#define GAP 4.0F
#define SIZE_NAME_WIDTH 44.0F

static const char *const BEATS[SILHOUETTE_COUNT] = {
    [LOOK_SPEARS] = "Beat riders. Lose to swords.",      [LOOK_SWORDS] = "Beat spears. Lose to flyers.",
    [LOOK_ARCHERS] = "Beat flyers. Lose to riders.",     [LOOK_RIDERS] = "Beat shooters. Lose to spears.",
    [LOOK_CATAPULT] = "Beats archers. Loses to riders.", [LOOK_FLYER] = "Beats swords. Loses to archers.",
};

static phrase figures_of(const combat_def *combat) {
    return phrase_of("Health %g, damage %g, reach %g", (double)combat->health, (double)combat->weapon.damage,
                     (double)combat->weapon.reach);
}

static void draw_type(const hud_state *hud, ui *widgets, const scene *view, box area, int row,
                      muster_type_id type) {
    const type_traits *traits = session_type_traits(view->play, type);
    phrase figures = figures_of(battle_type(session_battle(view->play), type));
    bool is_hovered = ui_region_add(widgets, area, (action_request){ACTION_PAINT_TYPE, row}, figures.text);
    draw_rounded(widgets->target, area, UI_CORNER, is_hovered ? COLOUR_RAISED : COLOUR_CARD);
    if (hud->tools->active == &PAINT_TOOL && row == hud->tools->brush.row)
        draw_rounded_outline(widgets->target, area, UI_CORNER, 1, COLOUR_ACCENT);
    draw_portrait(widgets->target, outfit_of(view, type).look,
                  box_grow(cut_left(&area, ROW_HEIGHT + GAP), -3), team_colour(hud->tools->brush.team, 0));
    cut_right(&area, UI_CORNER);
    area = box_centred(area, area.width, text_line_height(TEXT_BOLD) + text_line_height(TEXT_SMALL) - 2);
    box title = cut_top(&area, text_line_height(TEXT_BOLD) - 1);
    ui_words(widgets, &title, ALIGN_RIGHT, TEXT_SMALL, COLOUR_ACCENT,
             phrase_of("cost %g", (double)traits->cost).text);
    ui_text(widgets, title, TEXT_BOLD, COLOUR_TEXT,
            phrase_capital(session_type_name_of(view->play, type)).text);
    const char *beats = BEATS[look_named(traits->look)];
    ui_text(widgets, area, TEXT_SMALL, COLOUR_MUTED, beats ? beats : figures.text);
}

// They share the row by their widths.
static void draw_buttons(ui *widgets, box row, const ui_button *buttons, int count) {
    float spare = row.width - GAP * (float)(count - 1);
    for (int i = 0; i < count; i++) spare -= ui_button_width(widgets, &buttons[i]);
    for (int i = 0; i < count; i++) {
        ui_button_draw(widgets, cut_left(&row, ui_button_width(widgets, &buttons[i]) + spare / (float)count),
                       &buttons[i]);
        cut_left(&row, GAP);
    }
}

static void draw_tools(const hud_state *hud, ui *widgets, box row) {
    const tool *active = hud->tools->active;
    const ui_button buttons[] = {
        {{ACTION_PLAN, 0},
         ICON_POINTER,
         "Plan",
         ACTIONS[ACTION_PLAN].tip,
         .is_on = active != &PAINT_TOOL && active != &ERASE_TOOL},
        {{ACTION_PAINT_TYPE, -1},
         ICON_BRUSH,
         "Paint",
         "Paint units of the chosen type and team",
         ACTION_SPAWN,
         .is_on = active == &PAINT_TOOL},
        {{ACTION_ERASE, 0}, ICON_ERASER, "Erase", ACTIONS[ACTION_ERASE].tip, .is_on = active == &ERASE_TOOL}};
    draw_buttons(widgets, row, buttons, COUNT_OF(buttons));
}

static void draw_sizes(const hud_state *hud, ui *widgets, box row) {
    phrase counts[BRUSH_SIZES];
    ui_button buttons[BRUSH_SIZES];
    for (int size = 0; size < BRUSH_SIZES; size++) {
        counts[size] = phrase_count(BRUSH_COUNTS[size]);
        buttons[size] = (ui_button){{ACTION_PAINT_SIZE, size},
                                    .label = counts[size].text,
                                    .tip = ACTIONS[ACTION_PAINT_SIZE].tip,
                                    .is_on = size == hud->tools->brush.size};
    }
    ui_text(widgets, cut_left(&row, SIZE_NAME_WIDTH), TEXT_SMALL, COLOUR_MUTED, "Brush");
    ui_segments(widgets, row, buttons, BRUSH_SIZES);
}

static void draw_footer(ui *widgets, const scene *view, box row) {
    const ui_button buttons[] = {
        {{ACTION_UNPAINT, 0},
         .label = "Undo",
         .tip = ACTIONS[ACTION_UNPAINT].tip,
         .keyed = ACTION_UNDO,
         .is_disabled = !opening_can_undo(view->play, false)},
        {{ACTION_CLEAR_ARMIES, 0},
         .label = "Clear",
         .tip = ACTIONS[ACTION_CLEAR_ARMIES].tip,
         .is_disabled = muster_unit_count(view->world) == 0},
        {{ACTION_SAVE_SCENARIO, 0}, .label = "Save", .tip = "Save the armies and their plans as a scenario"},
        {{ACTION_SET_UP, 0}, .label = "Map…", .tip = "Fight on another map"}};
    draw_buttons(widgets, row, buttons, COUNT_OF(buttons));
}

void army_palette_draw(const hud_state *hud, ui *widgets, const scene *view, box *rest) {
    if (runs_are_split(hud->runs)) army_controls_draw(hud, widgets, rest);
    draw_tools(hud, widgets, cut_top(rest, CONSOLE_BUTTON_HEIGHT));
    cut_top(rest, GAP);
    draw_sizes(hud, widgets, cut_top(rest, UI_SEGMENT_HEIGHT));
    cut_top(rest, GAP);
    muster_type_id type;
    for (int row = 0; (type = armies_type(view->play, row)).serial; row++) {
        draw_type(hud, widgets, view, cut_top(rest, ROW_HEIGHT), row, type);
        cut_top(rest, GAP);
    }
    draw_footer(widgets, view, cut_top(rest, CONSOLE_BUTTON_HEIGHT));
}
