// Screenshots and replays, saved under the next free number in the working folder.
#ifndef GAME_KEEPSAKES_H
#define GAME_KEEPSAKES_H

#include "game/app.h"

// Both tell the player how it went.
void save_screenshot(app *game);
void save_replay(app *game);

#endif
