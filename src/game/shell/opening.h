// Opening a scenario, a map, a replay or a saved game. Each of these begins a job, which tells the player
// what went wrong. Whatever fails, the run that was open goes on.
#ifndef GAME_SHELL_OPENING_H
#define GAME_SHELL_OPENING_H

#include "game/shell/app.h"

void opening_begin_file(app *game, const char *path);

// For a file that has been read. It takes over `plan`.
void opening_begin_plan(app *game, scenario *plan);

void opening_begin_latest_save(app *game);

// Plays the editor's draft, and leaves the editor.
void opening_begin_draft(app *game, bool plays_solution);

// Opens the yard, with shared mode beside allocation.
void opening_begin_contrast(app *game);

// Reads the open file again if it has changed. That keeps the speed, and the camera too if the map is as
// large as it was.
void opening_watch_files(app *game, float seconds);

#endif
