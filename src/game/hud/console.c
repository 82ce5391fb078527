// The console along the bottom: the selection, a row of terms and the hint, and a row of commands. It is
// always there, and each part keeps its place.
#include "game/hud/panels.h"

#define PADDING 3.0F
#define SELECTION_SHARE 0.21F // of the width
#define MOST_SELECTION_WIDTH 400.0F

static void draw_terms(const hud_state *hud, ui *widgets, box *row) {
    if (options_draw(hud, widgets, row, hud->tools->active->options)) return;
    if (hud->shows_more_orders && hud->commander->chosen.count > 0)
        options_draw(hud, widgets, row, 1U << OPTION_SPEED | 1U << OPTION_ROUTE_LIMIT);
    else if (muster_world_mode(runs_world(hud->runs)) == MUSTER_MODE_FORMATION)
        layout_picker_draw(hud, widgets, row);
}

void console_draw(const hud_state *hud, ui *widgets, const scene *view) {
    box area = hud->viewport->places.console;
    draw_box(widgets->target, area, COLOUR_PANEL);
    draw_box(widgets->target, (box){area.x, area.y, area.width, 1}, COLOUR_BORDER);
    ui_region_add(widgets, area, (action_request){0}, NULL);
    area = box_centred(area, area.width - 2 * UI_MARGIN, area.height - 2 * PADDING);
    selection_panel_draw(hud, widgets, view,
                         cut_left(&area, floorf(lesser(area.width * SELECTION_SHARE, MOST_SELECTION_WIDTH))));
    draw_box(widgets->target, box_centred(cut_left(&area, UI_PADDING + 1), 1, area.height - UI_MARGIN),
             COLOUR_BORDER);
    box terms = cut_top(&area, area.height / 2);
    draw_terms(hud, widgets, &terms);
    hint_draw(hud, widgets, terms);
    command_bar_draw(hud, widgets, area);
}
