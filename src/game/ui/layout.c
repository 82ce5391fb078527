// The sizes of the panels.
#include "game/ui/layout.h"

#include "game/ui/ui.h"

#define SIDE_WIDTH 280.0F
#define BAND_HEIGHT 48.0F
#define CONSOLE_HEIGHT 62.0F
#define GROUPS_WIDTH 66.0F
#define MOST_GROUPS_HEIGHT 310.0F
#define MINIMAP_ROOM 148.0F // under the control groups
#define MOST_STRIPS_HEIGHT 104.0F
#define LEAST_STRIPS_HEIGHT 36.0F
#define TIME_LINE_HEIGHT 38.0F
#define STACK_GAP 4.0F         // between the panels that stand on the console
#define CLEAR_SHARE (2.0F / 3) // of the window's height, that the strips must leave to the map
#define CARD_TRIM 44.0F
#define SLIM_CARD_HEIGHT 48.0F // a title, and one line of figures
#define LEAST_FULL_CARD_WIDTH 520.0F

// Both have the same size, so that one camera fits either.
static void split_panes(layout *places, box rest, float least_clear) {
    float width = floorf((rest.width - 2 * UI_MARGIN) / 2);
    float card_height = CARD_TRIM + SCORE_ROW_HEIGHT;
    if (width < LEAST_FULL_CARD_WIDTH || rest.height - card_height < least_clear) {
        card_height = SLIM_CARD_HEIGHT;
        rest = (box){rest.x, places->view.y, rest.width, box_bottom(rest) - places->view.y};
    }
    box view = places->view;
    places->panes[0].view = cut_left(&view, width + 2 * UI_MARGIN);
    places->panes[1].view = view;
    for (int side = 0; side < 2; side++) {
        pane *half = &places->panes[side];
        half->focus = (box){half->view.x + UI_MARGIN, rest.y, width, rest.height};
        half->card = cut_top(&half->focus, card_height);
    }
    cut_top(&rest, card_height + UI_MARGIN);
    places->strips = cut_bottom(&rest, 0);
    places->focus = rest;
}

layout layout_for(box window, layout_wishes wishes) {
    float least_clear = floorf(window.height * CLEAR_SHARE);
    layout places = {.top_bar = cut_top(&window, TOP_BAR_HEIGHT)};
    if (wishes.has_band && !wishes.is_split) places.band = cut_top(&window, BAND_HEIGHT);
    if (wishes.has_console) places.console = cut_bottom(&window, CONSOLE_HEIGHT);
    places.view = window;
    box rest = box_grow(window, -UI_MARGIN);
    if (wishes.has_side_panel) {
        places.side = cut_right(&rest, SIDE_WIDTH);
        cut_right(&rest, UI_MARGIN);
    }
    if (wishes.has_console) rest.height += UI_MARGIN - STACK_GAP;
    if (wishes.has_time_line) {
        places.time_line = cut_bottom(&rest, TIME_LINE_HEIGHT);
        cut_bottom(&rest, STACK_GAP);
    }
    places.stage = box_intersect(box_grow(rest, UI_MARGIN), window);
    if (wishes.is_split) {
        split_panes(&places, rest, least_clear);
        return places;
    }
    float spare = lesser(box_bottom(rest) - window.y - least_clear, MOST_STRIPS_HEIGHT);
    places.strips = cut_bottom(&rest, wishes.has_strips && spare >= LEAST_STRIPS_HEIGHT ? spare : 0);
    if (wishes.has_console) {
        places.groups = cut_left(&rest, GROUPS_WIDTH);
        places.groups.height = lesser(floorf((rest.height - MINIMAP_ROOM) / 10) * 10, MOST_GROUPS_HEIGHT);
    }
    places.focus = rest;
    places.panes[0] = (pane){.view = places.view, .focus = rest};
    return places;
}
