// Following a match as it is played: its alerts, its end, and the player's record.
#ifndef GAME_SESSION_MATCH_WATCH_H
#define GAME_SESSION_MATCH_WATCH_H

#include "game/session/runs.h"

// It has a verdict and a score, as a skirmish or a defence has and the sandbox has not.
bool match_is_scored(const session *play);

// Whether the player has a side in it, and does not only watch.
bool match_has_player(const session *play);
bool match_is_won(const session *play);

// Call when a run starts, and after each frame's ticks.
void match_watch_begin(run_state *runs);
void match_watch_alerts(run_state *runs);

// Call when its verdict has come. The second is for a true end, and keeps the result.
void match_watch_take_tally(run_state *runs);
void match_watch_finish(run_state *runs);

#endif
