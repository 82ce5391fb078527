// Side by side: two runs of one scenario, in step.
#ifndef GAME_SESSION_SPLIT_H
#define GAME_SESSION_SPLIT_H

#include "game/session/runs.h"

static inline const char *side_name(int side) {
    return side ? "right" : "left";
}

// Takes over a stage at tick 0 as the right side, and puts it in `mode`. The left must be at tick 0 too.
void split_begin(run_state *runs, const stage *second, muster_mode mode);

// The chosen side goes on.
void split_end(run_state *runs);
void split_choose(run_state *runs, int side);

// At tick 0, makes the right side DetourCrowd, or Muster again.
void split_toggle_peer(run_state *runs);
bool split_has_peer(const run_state *runs);

// Gives the other side a command that the chosen one has taken. Tuning is for the chosen side alone.
void split_mirror(run_state *runs, const muster_command *command);

#endif
