// Screenshots, replays and the like, saved under the next free number in the working folder.
#ifndef GAME_KEEPSAKES_H
#define GAME_KEEPSAKES_H

#include "game/app.h"

// These tell the player how it went.
void save_numbered(app *game, const char *what, const char *ending,
                   bool (*writer)(app *game, FILE *stream, problem *error));
void save_screenshot(app *game);
void save_replay(app *game);

void save_scenario(app *game);
void save_gif(app *game);

#endif
