// Input while the choice of layers is open.
#ifndef GAME_SHELL_CHOOSING_H
#define GAME_SHELL_CHOOSING_H

#include "game/shell/app.h"

// As app_handle.
bool choosing_handle(app *game, const SDL_Event *event, float to_points);

#endif
