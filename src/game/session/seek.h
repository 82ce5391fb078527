// Going to another tick. A seek takes as many frames as it needs, so the window stays alive.
#ifndef GAME_SESSION_SEEK_H
#define GAME_SESSION_SEEK_H

#include "game/session/runs.h"
#include "play/timeline.h"

typedef struct tick_span {
    uint32_t first, last;
} tick_span;

// The tick that is shown, or that is being sought.
uint32_t seek_tick(const run_state *runs);

// What is left of a span once the run has taken a shorter course. Empty if nothing is.
tick_span seek_clip_span(const run_state *runs, tick_span span);

// Pauses, and only notes the tick, so that it costs nothing to change it again. It is clamped to the run so
// far.
void seek_begin(run_state *runs, int64_t tick);

// The same for a later tick, but every tick on the way is played, so that trails and congestion carry on.
void seek_forward(run_state *runs, uint32_t tick);

// Steps every side towards that tick, until `deadline` on the clock of seconds_now. True once the seek is
// over.
bool seek_advance(run_state *runs, double deadline);

// Settles for the first tick on which all sides can meet.
void seek_cut_short(run_state *runs);

#endif
