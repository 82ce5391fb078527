// Whole sets of tuning: the bundled presets, the scenario's own, and the player's settings files.
#ifndef GAME_LAB_PRESETS_H
#define GAME_LAB_PRESETS_H

#include "game/app.h"

// Reads them on the first call, and tells the player of any that is broken. Returns how many there are.
int presets_load(app *game);
void presets_free(lab_state *lab);

// Using it would change nothing.
bool preset_is_in_force(const app *game, int preset);
bool tuning_is_the_scenarios(const app *game);

// False, with nothing done or said, if the file is not meant as a settings file.
bool tuning_use_dropped_file(app *game, const char *path);

// Actions.
void preset_use(app *game, int preset);
void tuning_revert(app *game, int unused);
void tuning_save(app *game, int unused);

#endif
