// The editor, as the rest of the game sees it. While it is open it has the whole window.
#ifndef GAME_EDITOR_EDITOR_H
#define GAME_EDITOR_EDITOR_H

#include "game/app.h"

#include <SDL_events.h>

// Opens it on the scenario that is being played.
void editor_enter(app *game, int unused);
bool editor_is_open(const app *game);
const camera *editor_lens(const app *game); // while it is open
void editor_destroy(app *game);

// Call on every frame, open or not: it keeps unsaved work safe, and turns a wish to quit into a question.
void editor_update(app *game, float seconds);

// Asks about work that a crash left behind, if there is any.
void editor_offer_recovery(app *game);

// As input_handle and app_draw.
bool editor_handle(app *game, const SDL_Event *event, float to_points);
void editor_draw(app *game, float seconds);

#endif
