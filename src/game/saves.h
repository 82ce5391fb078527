// Saves the game in the user's folder, and resumes it. These tell the player how it went.
#ifndef GAME_SAVES_H
#define GAME_SAVES_H

#include "game/app.h"

// Each save is a new file, so none replaces another.
void saves_write(app *game);
void saves_resume_latest(app *game);

// Paused, with the camera, the selection and the control groups as they were. On failure the running game
// goes on.
bool saves_resume(app *game, const char *path, problem *error);

#endif
