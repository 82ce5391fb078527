// Side by side: two runs of one scenario, in step.
#ifndef GAME_SESSION_SPLIT_H
#define GAME_SESSION_SPLIT_H

#include "game/session/runs.h"

static inline const char *side_name(int side) {
    return side ? "right" : "left";
}

// Call once the runs have a second side.
void split_begin(run_state *runs);

// The chosen side goes on. The other is the caller's.
stage split_end(run_state *runs);
void split_choose(run_state *runs, int side);
void split_toggle_link(run_state *runs);

// Both sides get the same orders, so that only their tuning tells them apart.
static inline bool split_is_comparing(const run_state *runs) {
    return runs_are_split(runs) && !runs->is_unlinked;
}

// Names what DetourCrowd could not do of the scenario, or of the left side's orders.
bool split_can_have_peer(const run_state *runs, problem *error);
bool split_has_peer(const run_state *runs);

// Gives the other side a command that the chosen one has taken. If it refuses, they are unlinked.
void split_mirror(run_state *runs, const muster_command *command);

#endif
