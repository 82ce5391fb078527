// One run of a scenario, and all that the game keeps about it.
#ifndef GAME_SESSION_STAGE_H
#define GAME_SESSION_STAGE_H

#include "bench/peer.h"
#include "game/model/history.h"
#include "game/model/timings.h"
#include "play/saved_session.h"
#include "play/scorecard.h"

typedef struct stage {
    scenario *plan; // borrowed
    session *play;
    history *past;
    peer *rival; // if set, it is what moves the bodies, and the session only gives it places
    bool plays_solution;
    bool has_work;      // the player has given it commands, or it repeats a run that had some
    bool is_taken_over; // by an order, so that a replay's own are over
    scorecard score;    // kept only if it `remembers`
} stage;

void stage_free(stage *run);

// Only at the first tick.
bool stage_add_peer(stage *run, problem *error);

// As the player may know them: the row of a unit that the fog hides is empty. Valid until the next call.
muster_bodies stage_bodies(const stage *run);

static inline uint32_t stage_tick(const stage *run) {
    return muster_tick(session_world(run->play));
}

// Adds what it took to `cost`.
bool stage_step(stage *run, frame_cost *cost, problem *error);

// Goes to a tick at or before this one, from which steps are the quickest way to it.
bool stage_jump(stage *run, uint32_t tick, problem *error);

// Whether an order now would drop something: a recorded future, orders to come, or the rest of a replay.
bool stage_has_future(const stage *run);

// Call after giving it a command, with whether it was in the past before that.
void stage_note_command(stage *run, bool was_past);

// Forgets that future.
void stage_branch(stage *run);

#endif
