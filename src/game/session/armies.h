// The battle sandbox as the player works it: painting armies, choosing a side, and starting the battle.
#ifndef GAME_SESSION_ARMIES_H
#define GAME_SESSION_ARMIES_H

#include "game/model/selection.h"
#include "game/session/runs.h"
#include "play/opening.h"
#include "rules/sandbox/sandbox.h"

static inline bool armies_are_being_painted(const run_state *runs) {
    return runs->plan && session_is_in_opening(runs_play(runs));
}

typedef struct army_tally {
    uint32_t alive, lost;
    double cost; // of the living
} army_tally;

void armies_count(const session *play, army_tally tallies[SANDBOX_TEAMS]);

// The types that can be painted are those with health, in the order of their silhouettes. Null past the last.
muster_type_id armies_type(const session *play, int row);

// Call when a run starts: a sandbox waits, paused, with its armies and plans in view.
void armies_begin(run_state *runs);

// Call after each frame's ticks. The end of the battle is a level's end to the rest of the game.
void armies_watch(run_state *runs, bool is_scrubbed);

// These tell the player of a refusal.
void armies_paint(run_state *runs, muster_block block);
void armies_erase(run_state *runs, const selection *units);
void armies_set_mode(run_state *runs, muster_mode mode);

// False, and the player is told why, while the painting has fewer than two armies.
bool armies_may_fight(run_state *runs);

// False if the action is not the sandbox's.
bool armies_act(run_state *runs, action_request request);

#endif
