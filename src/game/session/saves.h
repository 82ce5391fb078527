// Saves the game in the user's folder, with the camera, the selection and the control groups.
#ifndef GAME_SESSION_SAVES_H
#define GAME_SESSION_SAVES_H

#include "game/session/commander.h"

// Each save is a new file, so none replaces another. It tells the player how it went.
void saves_write(const command_state *commander, const camera *lens);

// Once the saved run is open, puts back the rest. It reports to the `error` that the game was opened with.
bool saves_restore_view(command_state *commander, camera *lens, const saved_game *saved);

// For quitting: if the player has done anything, it replaces the one game that was saved in this way.
void saves_write_parting(const command_state *commander, const camera *lens);

#endif
