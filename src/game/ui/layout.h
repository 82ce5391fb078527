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

typedef struct layout_wishes {
    bool has_side_panel, has_time_line, is_split, has_goals;
} layout_wishes;

// A panel may use less than its box.
typedef struct layout {
    box top_bar;
    box view; // the map, which runs on under the other panels
    box side;
    box strips;
    box time_line;
    box goals;
    box stage; // the view, up to the side panel and the time line
    pane panes[MOST_SIDES];
    box focus; // what those leave free
} layout;

layout layout_for(box window, layout_wishes wishes);

#endif
