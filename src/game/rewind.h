// Going to another tick. A seek takes as many frames as it needs, so the window stays alive.
#ifndef GAME_REWIND_H
#define GAME_REWIND_H

#include "game/app.h"
#include "play/timeline.h"

// The tick that is shown, or that is being sought.
uint32_t rewind_tick(const app *game);

// Pauses, and begins to seek. The tick is clamped to the run so far.
void rewind_to(app *game, int64_t tick);

// Steps every side towards the tick that is sought, until `deadline` on the clock of seconds_now.
void rewind_go_on(app *game, double deadline);

// Writes the marked span as a GIF, or else the ten seconds up to the present.
bool rewind_write_gif(app *game, FILE *stream, problem *error);

#endif
