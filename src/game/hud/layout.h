// Where the panels go in a window of a given size.
#ifndef GAME_HUD_LAYOUT_H
#define GAME_HUD_LAYOUT_H

#include "game/draw/geometry.h"

#define LEAST_WINDOW_WIDTH 960.0F
#define LEAST_WINDOW_HEIGHT 600.0F

// A panel may use less than its box.
typedef struct layout {
    box top_bar;
    box view; // the map, which runs on under the other panels
    box side;
    box strips;
    box focus; // what those leave free
} layout;

layout layout_for(box window, bool has_side_panel);

#endif
