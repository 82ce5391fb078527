// One run of a scenario, and all that the game keeps about it.
#ifndef GAME_STAGE_H
#define GAME_STAGE_H

#include "bench/peer.h"
#include "game/model/chronicle.h"
#include "game/model/file_watch.h"
#include "game/model/timings.h"
#include "game/view/terrain.h"
#include "play/saved_session.h"
#include "play/scorecard.h"

typedef struct stage {
    scenario *plan; // borrowed
    session *play;
    chronicle *past;
    peer *rival; // if set, it is what moves the bodies, and the session only gives it places
    bool plays_solution;
    scorecard score; // kept only if it `remembers`
    terrain ground;
    canvas minimap;
    uint32_t minimap_revision;
} stage;

// Makes `made` at tick 0, with the tuning of `before` if that is not NULL. On failure there is nothing to
// free.
// Of the options it takes `progress` and `plays_solution`.
bool stage_start(stage *made, scenario *plan, const stage *before, session_options options, problem *error);

// The same from a saved game, whose `plan` it borrows, and whose error it sets.
bool stage_resume(stage *made, const saved_game *saved, muster_progress progress, muster_load_info *info);
void stage_free(stage *run);

// Only at the first tick.
bool stage_add_peer(stage *run, problem *error);

muster_bodies stage_bodies(const stage *run);

static inline uint32_t stage_tick(const stage *run) {
    return muster_tick(session_world(run->play));
}

// Adds what it took to `cost`.
bool stage_step(stage *run, frame_cost *cost, problem *error);

// Goes to a tick at or before this one, from which steps are the quickest way to it.
bool stage_jump(stage *run, uint32_t tick, problem *error);

// Forgets the recorded future, or the rest of a replay.
void stage_branch(stage *run);

#endif
