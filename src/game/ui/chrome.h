// What the game and the editor both put around their content: the top bar, dialogs and the curtain.
#ifndef GAME_UI_CHROME_H
#define GAME_UI_CHROME_H

#include "game/ui/ui.h"

#define LEAST_TITLED_WIDTH 1100.0F // a narrower top bar needs the room for the scenario's name

// Draws the bar and the logo, and returns the row that is left.
box top_bar_begin(ui *widgets, box bar);
void top_bar_add_divider(ui *widgets, box *row, text_align end);

// Dims all else, and returns the inside below the title.
box dialog_begin(ui *widgets, float width, float height, const char *title, const char *subtitle);

// The same box, with nothing drawn.
box dialog_inside(box window, float width, float height);

// A progress bar over a dimmed frame.
void curtain_draw(ui *widgets, const char *title, float fraction);

#endif
