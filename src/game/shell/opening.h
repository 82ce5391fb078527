// Opening a scenario, a map, a replay or a saved game. Each of these begins a job, which tells the player
// what went wrong. Whatever fails, the run that was open goes on.
#ifndef GAME_SHELL_OPENING_H
#define GAME_SHELL_OPENING_H

#include "game/shell/app.h"

// A map is read as it last was. One that does not say what its walls are opens the chooser.
void opening_begin_file(app *game, const char *path);

// The same for the command line's file and options. It needs no window yet.
void opening_begin_first(app *game, const char *path, const map_choice *given);

// Waits this long at most for that file to be read. Returns why it cannot open, if that is known by then.
const problem *opening_await_refusal(const app *game, double seconds, bool can_ask);

// Reads the file that the editor wants, if it wants one.
void opening_begin_edit(app *game);

// Opens the chooser on the map that is being played.
void opening_begin_choosing(app *game);

// Opens the chooser's file with the layers that are ticked, or else with no choice.
void opening_begin_chosen(app *game, bool takes_ticked);

// For a file that has been read. It takes over `plan`.
void opening_begin_plan(app *game, scenario *plan);

// Makes and plays the match that the set-up has chosen.
void opening_begin_match(app *game);

void opening_begin_latest_save(app *game);

// Plays the editor's draft, and leaves the editor.
void opening_begin_draft(app *game, bool plays_solution);

// Opens the yard, with shared mode beside allocation.
void opening_begin_contrast(app *game);

// Reads the open file again if it has changed. That keeps the speed, and the camera too if the map is as
// large as it was.
void opening_watch_files(app *game, float seconds);

#endif
