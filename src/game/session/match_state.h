// What the game remembers of the match that it shows.
#ifndef GAME_SESSION_MATCH_STATE_H
#define GAME_SESSION_MATCH_STATE_H

#include "files/user/match_results.h"

typedef struct match_state {
    // As last seen.
    uint32_t tick;
    uint32_t owners[SKIRMISH_MOST_POINTS];
    uint32_t levied;
    bool was_failing;

    bool has_alert;
    muster_vec alert_place;
    uint32_t alert_tick;
    uint32_t point_alert_ticks[SKIRMISH_MOST_POINTS];
    muster_vec fight_place; // of the last wound, so that one fight raises one alert
    uint32_t fight_tick;

    // At the end.
    uint32_t lost[2]; // by the player's team, and by the others
    match_record record;
    uint32_t waves_begun, waves_held, breach_tick; // of a defence
} match_state;

#endif
