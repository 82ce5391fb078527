// The sizes of the panels.
#include "game/ui/layout.h"

#include "game/ui/ui.h"

#define SIDE_WIDTH 280.0F
#define STRIPS_HEIGHT 88.0F

#define TIME_LINE_HEIGHT 40.0F
#define COMMANDS_HEIGHT 44.0F
#define GOALS_HEIGHT 74.0F
#define CARD_TRIM 44.0F
#define LEAST_ONE_ROW_WIDTH 520.0F

// Both have the same size, so that one camera fits either.
static void split_panes(layout *places, box rest) {
    float width = floorf((rest.width - 2 * UI_MARGIN) / 2);
    float card_height = CARD_TRIM + (width < LEAST_ONE_ROW_WIDTH ? 2.0F : 1.0F) * SCORE_ROW_HEIGHT;
    box view = places->view;
    places->panes[0].view = cut_left(&view, width + 2 * UI_MARGIN);
    places->panes[1].view = view;
    for (int side = 0; side < 2; side++) {
        pane *half = &places->panes[side];
        half->focus = (box){half->view.x + UI_MARGIN, rest.y, width, rest.height - COMMANDS_HEIGHT};
        half->card = cut_top(&half->focus, card_height);
    }
    cut_top(&rest, card_height + UI_MARGIN);
    places->strips = cut_bottom(&rest, 0);
    places->focus = rest;
}

layout layout_for(box window, layout_wishes wishes) {
    layout places = {.top_bar = cut_top(&window, TOP_BAR_HEIGHT)};
    places.view = window;
    box rest = box_grow(window, -UI_MARGIN);
    if (wishes.has_side_panel) {
        places.side = cut_right(&rest, SIDE_WIDTH);
        cut_right(&rest, UI_MARGIN);
    }
    if (wishes.has_time_line) {
        places.time_line = cut_bottom(&rest, TIME_LINE_HEIGHT);
        cut_bottom(&rest, UI_MARGIN / 2);
    }
    places.stage = box_grow(rest, UI_MARGIN);
    if (wishes.is_split) {
        split_panes(&places, rest);
        return places;
    }
    if (wishes.has_goals) places.goals = cut_top(&rest, GOALS_HEIGHT);
    places.strips = cut_bottom(&rest, STRIPS_HEIGHT);
    places.focus = rest;
    if (wishes.has_goals) cut_bottom(&rest, COMMANDS_HEIGHT); // a level may need every corner of its map
    places.panes[0] = (pane){.view = places.view, .focus = rest};
    return places;
}
