// A session's watch over a replay that it plays.
#ifndef PLAY_REPLAY_WATCH_H
#define PLAY_REPLAY_WATCH_H

#include "play/session.h"

typedef struct replay_watch {
    bool is_on;
    uint32_t next_hash;
    bool has_diverged;
    bool has_other_mesh;
    problem divergence;
} replay_watch;

// Call it at tick 0 and after every step.
void replay_watch_tick(replay_watch *watch, const session *play);

#endif
