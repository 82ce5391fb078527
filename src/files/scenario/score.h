// The figures by which runs are compared, and their names in reports, tables and `expect`.
#ifndef FILES_SCENARIO_SCORE_H
#define FILES_SCENARIO_SCORE_H

#include "files/json/json_writer.h"

typedef enum score_figure {
    SCORE_ARRIVED,
    SCORE_STALLED,
    SCORE_LAST_ARRIVAL, // negative until somebody has arrived
    SCORE_WALKED, // these two count units with a goal, and are divided by the most that were sent at once
    SCORE_REVERSALS,
    SCORE_OVERLAP,
    SCORE_TICK_MS,
    SCORE_FIGURE_COUNT,
    SCORE_FIRST_MEASURE = SCORE_LAST_ARRIVAL, // those before it are counts of states
} score_figure;

enum { SCORE_FILE_DECIMALS = 2 }; // that a file has more than the screen

// How a fight stands. Zeroed, the run is no battle.
typedef struct battle_score {
    bool is_battle, has_winner;
    bool is_won;                   // by the player's team
    uint32_t winner;               // a team
    uint32_t losses, enemy_losses; // of the player's team, and of all others
} battle_score;

typedef struct score {
    uint32_t sent; // units that have a goal, or are blocked
    float figures[SCORE_FIGURE_COUNT];
    battle_score battle;
} score;

typedef struct score_figure_info {
    const char *key, *label, *unit;
    int decimals; // on the screen
} score_figure_info;

extern const score_figure_info SCORE_FIGURES[SCORE_FIGURE_COUNT];

// The figures before `end`, and those of a battle, as members of the object that is open.
void score_put(json_writer *out, const score *result, score_figure end);

#endif
