// Playing a lesson or a challenge: its start, its end, its score, and the one after it.
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include "game/app.h"

// It has pars, and its outcome is still open: every order counts, and the sandbox's powers are off.
bool level_is_strict(const app *game);
bool level_allows_mode(const app *game, muster_mode mode);

// Call when a run starts, after each frame's ticks, and after each command of the player's.
void level_begin(app *game);
void level_watch(app *game);
void level_note_command(app *game);

// Of a selection that has some of the player's units, drops the others.
void level_trim_selection(app *game);

void level_open_next(app *game);
void level_watch_best(app *game);
void level_show_solution(app *game);

#endif
