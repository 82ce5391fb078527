// The scale that a desktop asks for, and the window's place on its display.
#ifndef GAME_SHELL_DESKTOP_PLACING_H
#define GAME_SHELL_DESKTOP_PLACING_H

#include "game/shell/window.h"

// Makes SDL's window, hidden, at its display's scale, and sets `handle` and `asked_scale`. 0 wishes for the
// usual size.
void placing_open(window *screen, int wished_width, int wished_height);

// For each frame. On Windows every display has its own scale, which the user may change at any time.
void placing_follow_display(window *screen);

bool video_driver_is(const char *name);

#endif
