// Side by side: two runs of one scenario, in step. `shown` is always the chosen side, and `other` the other.
#ifndef GAME_SPLIT_H
#define GAME_SPLIT_H

#include "game/app.h"

static inline const char *side_name(int side) {
    return side ? "right" : "left";
}

// The first is the left one, and the only one if the window is whole.
static inline int split_count(const app *game) {
    return game->sides.is_on ? 2 : 1;
}

static inline stage *split_stage(app *game, int side) {
    return side == game->sides.chosen ? &game->shown : &game->sides.other;
}

// Starts both sides afresh, tuned as the present run is. The right one is in `mode`.
bool split_begin(app *game, muster_mode mode);

// The chosen side goes on.
void split_end(app *game);
void split_choose(app *game, int side);

// Makes the right side DetourCrowd, or Muster again, and starts both afresh.
void split_toggle_peer(app *game);
bool split_has_peer(const app *game);

// Gives the other side a command that the chosen one has taken. Tuning is for the chosen side alone.
void split_mirror(app *game, const muster_command *command);

// Moves the camera to the pane under the pointer. The other pane shows the same part of the map.
void split_follow_pointer(app *game);
camera split_lens(const app *game, int side);

#endif
