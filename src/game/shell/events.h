// The keyboard, the mouse and dropped files.
#ifndef GAME_SHELL_EVENTS_H
#define GAME_SHELL_EVENTS_H

#include "game/shell/app.h"

#include <SDL_events.h>

// `to_points` scales the event's coordinates. Returns true if the widgets may have changed, in which case a
// frame should be drawn before the next event is handled.
bool app_handle(app *game, const SDL_Event *raw, float to_points);

// An event that comes during a job waits. This handles those whose turn has come.
void app_handle_waiting(app *game);

#endif
