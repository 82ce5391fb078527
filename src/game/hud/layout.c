// The sizes of the panels.
#include "game/hud/layout.h"

#include "game/ui/ui.h"

#define TOP_BAR_HEIGHT 48.0F
#define SIDE_WIDTH 280.0F
#define STRIPS_HEIGHT 88.0F

layout layout_for(box window, bool has_side_panel) {
    layout places = {.top_bar = cut_top(&window, TOP_BAR_HEIGHT)};
    places.view = window;
    box rest = box_grow(window, -UI_MARGIN);
    if (has_side_panel) {
        places.side = cut_right(&rest, SIDE_WIDTH);
        cut_right(&rest, UI_MARGIN);
    }
    places.strips = cut_bottom(&rest, STRIPS_HEIGHT);
    places.focus = rest;
    return places;
}
