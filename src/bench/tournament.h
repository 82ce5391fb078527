// Skirmishes between the computer's strengths, with no window.
#ifndef BENCH_TOURNAMENT_H
#define BENCH_TOURNAMENT_H

#include "bench/heats.h"
#include "files/scenario/scenario.h"
#include "rules/opponent/opponent.h"

typedef struct tournament_game {
    uint32_t seed;
    opponent_strength sides[SKIRMISH_SIDES]; // by their starts
    // How it went.
    uint32_t winner; // a side, or SKIRMISH_SIDES for a draw
    uint32_t ticks;
    uint32_t scores[SKIRMISH_SIDES], losses[SKIRMISH_SIDES], orders[SKIRMISH_SIDES];
    bool is_on_time; // it was decided by the time limit
} tournament_game;

typedef struct tournament {
    const scenario *ground; // the map of every game, or NULL for the one that each seed generates
    tournament_game *games;
    uint32_t game_count;
    uint32_t jobs; // 0: one for each core
    muster_progress progress;
} tournament;

// Plays each game to its verdict. It fails if one has none by its time limit.
bool tournament_play(const tournament *all, problem *error);

#endif
