// Playing a lesson or a challenge: its start, its end and its score.
#ifndef GAME_SESSION_LEVEL_H
#define GAME_SESSION_LEVEL_H

#include "game/session/runs.h"

// It has pars, and its outcome is still open: every order counts, and the sandbox's powers are off.
bool level_is_strict(const run_state *runs);
bool level_allows_mode(const run_state *runs, muster_mode mode);

// Call when a run starts, after each frame's ticks, and after each command of the player's.
void level_begin(run_state *runs);
void level_watch(run_state *runs, bool is_scrubbed);
void level_note_command(run_state *runs, bool is_order);

// The first mode after this one that the run allows, going this way round; or else this one.
muster_mode level_next_mode(const session *play, muster_mode mode, bool is_backwards);

// The result comes a moment after the end, so that what earned it is seen. Call it while no drag is under
// way.
void level_await_result(run_state *runs, float seconds);

// Why the run earns no score, as a sentence. NULL if it does.
const char *level_practice_words(const run_state *runs);

#endif
