// Opening and restarting scenarios. Whatever fails, the one that was running goes on.
#ifndef GAME_OPENING_H
#define GAME_OPENING_H

#include "game/app.h"

// Takes over `plan`, and frees it on failure.
bool app_start(app *game, scenario *plan, problem *error);

// Takes over a stage that is ready, and its plan.
void app_show_stage(app *game, const stage *fresh, file_watch sources);

// These tell the player what went wrong.
void app_open_file(app *game, const char *path);
bool app_restart(app *game);

// Opens the yard, with shared mode beside allocation.
void app_show_contrast(app *game);

void app_close(app *game);

// Reads the open file again if it has changed. That keeps the speed, and the camera too if the map is as
// large as it was.
void app_watch_files(app *game, float seconds);

#endif
