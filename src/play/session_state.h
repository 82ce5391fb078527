// What a session holds. Only its own files include this.
#ifndef PLAY_SESSION_STATE_H
#define PLAY_SESSION_STATE_H

#include "play/order_history.h"
#include "play/roster.h"
#include "play/session.h"

struct session {
    const scenario *plan;
    muster_world *world;
    roster names;
    muster_layout_id *layouts; // one for each of the scenario's
    order_history orders;
    unit_list selection; // of the script's present command
    uint32_t next_event;
    uint32_t busy_tick; // of the last command or activity
    uint32_t rest_tick;
    uint32_t state_count[MUSTER_STATE_COUNT];
    uint32_t steady_tick[MUSTER_STATE_COUNT];
    uint32_t displaced;
    problem_list warnings;
};

// Spawns one of the scenario's blocks.
bool script_spawn(session *play, const muster_block *block, problem *error);

// Applies the entries that are due, and stops after one that is refused.
bool script_apply_due(session *play, problem *error);

#endif
