// All that drawing may write: the frame, its widgets and labels, and the pictures that are kept between
// frames.
#ifndef GAME_VIEW_DISPLAY_H
#define GAME_VIEW_DISPLAY_H

#include "game/draw/sprites.h"
#include "game/ui/layout.h"
#include "game/view/labels.h"
#include "game/view/terrain.h"

typedef struct map_pictures {
    terrain ground;
    canvas minimap;
    uint32_t minimap_revision;
} map_pictures;

// Zeroed, it has no size yet. It points into itself, so it cannot be copied.
typedef struct display {
    canvas frame;
    ui widgets;
    labels tags;
    map_pictures pictures[MOST_SIDES];
    terrain draft_ground; // the editor's
    sprite_cache sprites;
    bool lacked_memory; // for a picture; whoever tells the player clears it
} display;

// In pixels. It opens the fonts, so it must come before any drawing.
bool display_resize(display *screen, int width, int height, float scale, problem *error);
void display_free(display *screen);

// For another map, or walls that went back in time.
void display_forget_pictures(display *screen);

// The bundled font at a scale. NULL on failure.
fonts *open_bundled_fonts(float scale, problem *error);

#endif
