// Paints only what has changed, and tells the main loop how long it may sleep.
#ifndef GAME_REDRAW_H
#define GAME_REDRAW_H

#include "game/app.h"

// For a change that the game's look does not show: any input, or work that goes on from frame to frame.
void redraw_ask(app *game);

// After app_update. Returns the pixels of `frame` that are new: all, the clock's, or none.
pixel_box redraw_paint(app *game, float seconds);

// Until the next update that is of any use, unless there is input. 0 is the display's next refresh.
double redraw_sleep_seconds(const app *game, bool is_visible);

// For the top bar: draws the clock on that, and notes where it is.
void redraw_clock(app *game, box area);

#endif
