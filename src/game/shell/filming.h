// Filming the run as a GIF.
#ifndef GAME_SHELL_FILMING_H
#define GAME_SHELL_FILMING_H

#include "game/shell/app.h"

// Begins a job that writes the marked span, or else the ten seconds up to the present.
void filming_begin(app *game);

#endif
