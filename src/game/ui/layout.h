// Where the panels go in a window of a given size.
#ifndef GAME_UI_LAYOUT_H
#define GAME_UI_LAYOUT_H

#include "game/draw/geometry.h"

#define LEAST_WINDOW_WIDTH 960.0F
#define LEAST_WINDOW_HEIGHT 600.0F

#define TOP_BAR_HEIGHT 48.0F
#define SCORE_ROW_HEIGHT 35.0F

enum { MOST_SIDES = 2 };

// One side of a split window, or else the whole map.
typedef struct pane {
    box view, focus;
    box card;
} pane;

// Nothing here depends on the selection, the mode or the tool, so none of those moves a panel.
typedef struct layout_wishes {
    bool has_console, has_band, has_side_panel, has_strips, has_time_line, is_split;
} layout_wishes;

// A panel may use less than its box.
typedef struct layout {
    box top_bar;
    box band;    // under it: a level's goal, or the front door
    box console; // along the bottom
    box view;    // the map, between those. It runs on under the other panels
    box side;
    box groups; // the control groups, down the left edge
    box strips;
    box time_line;
    box stage; // the view, up to the side panel and the time line
    pane panes[MOST_SIDES];
    box focus; // what those leave free
} layout;

layout layout_for(box window, layout_wishes wishes);

#endif
