// Every unit's changes of state, with their reasons, for as long as there is room.
#ifndef GAME_MODEL_STATE_LOG_H
#define GAME_MODEL_STATE_LOG_H

#include "muster_inspect.h"

enum { STATE_LOG_MOST = 1 << 19 }; // then the older half goes

typedef struct logged_change {
    uint32_t tick; // the first that shows it
    muster_unit_id unit, waits_for;
    int32_t gate;   // whose queue it joined, or -1
    uint16_t ahead; // of it in that queue
    uint8_t state, reason;
} logged_change;

// Zeroed, it is empty.
typedef struct state_log {
    logged_change *changes; // oldest first
    uint32_t count, capacity;
    uint32_t last_tick;
} state_log;

// Call after every step. It passes over a tick that it has seen, as when a rewound run plays on unchanged.
void state_log_observe(state_log *log, const muster_world *world);
void state_log_forget_after(state_log *log, uint32_t tick);
void state_log_free(state_log *log);

// Writes the unit's last changes up to `tick`, newest first. Returns how many.
int state_log_recall(const state_log *log, muster_unit_id unit, uint32_t tick, logged_change *changes,
                     int capacity);

#endif
