// Where a key goes, outside the editor.
#ifndef GAME_SHELL_KEY_EVENTS_H
#define GAME_SHELL_KEY_EVENTS_H

#include "game/shell/app.h"

// Both return whether a frame must be drawn before the next event.
bool key_events_in_game(app *game, const SDL_KeyboardEvent *event);

// While the key screen is open, it has the mouse too.
bool key_events_in_screen(app *game, const SDL_Event *event, float to_points);

#endif
