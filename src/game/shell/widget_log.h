// Says where things are in a frame, for a program that drives the window.
#ifndef GAME_SHELL_WIDGET_LOG_H
#define GAME_SHELL_WIDGET_LOG_H

#include "game/shell/app.h"

// One line, in points: "frame", the pointer, the camera's origin and zoom, and "still" or "gliding". Then,
// each ended by a bar, the widgets: the middle, the label and the action's name, with tabs between them.
void widget_log_write(const app *game);

#endif
