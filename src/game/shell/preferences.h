// What the game remembers from one start to the next.
#ifndef GAME_SHELL_PREFERENCES_H
#define GAME_SHELL_PREFERENCES_H

#include "game/shell/app.h"

// Opens the user's store, and takes the preferences from it. `messages` gets what was wrong with its files.
void preferences_load(app *game, problem_list *messages);
bool preferences_save(app *game, problem *error);

// The part of each for the keys. They are kept as soon as they change.
void preferences_load_keys(app *game, problem_list *messages);
void preferences_keep_keys(app *game);

// Notes the open file as the most recent.
void preferences_note_file(app *game);

// One step smaller or larger.
void preferences_change_scale(app *game, int steps);

#endif
