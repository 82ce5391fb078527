// The dialog that asks which layers of a Tiled map are its walls. It has the whole window while it is open,
// which may be before any map is.
#ifndef GAME_HUD_LAYER_CHOOSER_H
#define GAME_HUD_LAYER_CHOOSER_H

#include "files/map/map_file.h"
#include "game/ui/ui.h"

// The argument of ACTION_TAKE_LAYERS.
enum { TAKE_TICKED_LAYERS, TAKE_MAPS_OWN_WALLS };

// Zeroed, it is shut.
typedef struct layer_chooser {
    char *path;
    float cell;
    bool is_for_editor;
    bool has_own_walls; // the map would open with no choice
    wall_survey survey;
    bool is_ticked[WALL_SURVEY_MOST_CANDIDATES];
    uint32_t cursor;
    problem trouble; // why the last choice did not open; may be empty
} layer_chooser;

static inline bool layer_chooser_is_open(const layer_chooser *chooser) {
    return chooser->path != NULL;
}

// Takes over `path` and the survey. It ticks the layers that are named, or with NULL those suggested.
void layer_chooser_open(layer_chooser *chooser, char *path, wall_survey *survey, const name_table *ticked);
void layer_chooser_close(layer_chooser *chooser);

// It is ticked, or a group that it is in is.
bool layer_chooser_includes(const layer_chooser *chooser, uint32_t row);
void layer_chooser_toggle(layer_chooser *chooser, uint32_t row);

// The caller frees it. False for want of memory.
bool layer_chooser_choice(const layer_chooser *chooser, map_choice *choice);

// ---- layer_dialog.c

// Moves the cursor, and scrolls it into view.
void layer_chooser_move(layer_chooser *chooser, ui *widgets, int rows);
void layer_chooser_draw(const layer_chooser *chooser, ui *widgets);

#endif
