// Whole sets of tuning: the bundled presets, the scenario's own, and the player's settings files.
#ifndef GAME_LAB_PRESETS_H
#define GAME_LAB_PRESETS_H

#include "game/lab/lab.h"

// Reads them on the first call, and tells the player of any that is broken. Returns how many there are.
int presets_load(lab_state *lab);

// Using it would change nothing.
bool preset_is_in_force(const lab_state *lab, int preset);
bool tuning_is_the_scenarios(const lab_state *lab);

// False, with nothing done or said, if the file is not meant as a settings file.
bool tuning_use_dropped_file(lab_state *lab, const char *path);

// Actions.
void preset_use(lab_state *lab, int preset);
void tuning_revert(lab_state *lab);
void tuning_save(lab_state *lab);

#endif
