// Makes a stage a piece at a time, from a scenario or from a saved game.
#ifndef GAME_SESSION_STAGE_LOADER_H
#define GAME_SESSION_STAGE_LOADER_H

#include "game/session/stage.h"
#include "play/loader.h"

// Zeroed, it has not begun.
typedef struct stage_loader {
    session_loader *pieces;
    scenario *plan;
    const stage *before;
    bool is_resumed, repeats;
    muster_load_info info; // of a saved game, after the end
} stage_loader;

// For tick 0, with the tuning of `before` if that is not NULL. These borrow what they are given.
bool stage_loader_begin(stage_loader *loader, scenario *plan, const stage *before, bool plays_solution,
                        problem *error);
bool stage_loader_begin_repeat(stage_loader *loader, const stage *before,
                               problem *error); // with its commands to come
bool stage_loader_begin_saved(stage_loader *loader, const saved_game *saved, problem *error);

// Works until it is done, or until `deadline` on the clock of seconds_now. False on failure.
bool stage_loader_advance(stage_loader *loader, double deadline, problem *error);

static inline bool stage_loader_is_done(const stage_loader *loader) {
    return loader_is_done(loader->pieces);
}

static inline float stage_loader_fraction(const stage_loader *loader) {
    return loader_fraction(loader->pieces);
}

// Once it is done. On failure there is no stage to free.
bool stage_loader_end(stage_loader *loader, stage *made, problem *error);

// Harmless if it has ended, or has not begun.
void stage_loader_abandon(stage_loader *loader);

#endif
