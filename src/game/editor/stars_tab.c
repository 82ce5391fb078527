// The tab for a level's solution and its pars.
#include "game/editor/level.h"
#include "game/editor/panel.h"

static void draw_pars(const editor *ed, box *rest) {
    ui *widgets = &ed->screen->widgets;
    ui_button toggle = action_button(EDIT_SCORED, 0, ICON_NONE, "A challenge, with stars");
    toggle.is_on = ed->work.plan->goals.is_scored;
    ui_switch_row(widgets, cut_top(rest, FIELD_HEIGHT), &toggle, TEXT_SMALL, COLOUR_MUTED);
    if (!toggle.is_on) return;
    ui_heading(widgets, rest, "THREE STARS");
    panel_draw_fields(ed, rest, OF_THIRD_STAR);
    ui_heading(widgets, rest, "TWO STARS");
    panel_draw_fields(ed, rest, OF_SECOND_STAR);
}

void panel_draw_stars_tab(const editor *ed, box *rest) {
    if (panel_asks_for_goal(ed, rest)) return;
    draw_pars(ed, rest);
}
