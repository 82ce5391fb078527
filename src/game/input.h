// The keyboard, the mouse and dropped files.
#ifndef GAME_INPUT_H
#define GAME_INPUT_H

#include "game/app.h"

#include <SDL_events.h>

// `to_points` scales the event's coordinates. Returns true if the widgets may have changed, in which case a
// frame should be drawn before the next event is handled.
bool input_handle(app *game, const SDL_Event *event, float to_points);

#endif
