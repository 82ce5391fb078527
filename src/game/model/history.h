// All that the game remembers of a session's past, which the library itself does not keep.
#ifndef GAME_MODEL_HISTORY_H
#define GAME_MODEL_HISTORY_H

#include "game/model/heat.h"
#include "game/model/order_log.h"
#include "game/model/plots.h"
#include "game/model/state_log.h"
#include "game/model/trails.h"

typedef struct history {
    trails paths;
    heat congestion;
    order_log orders;
    order_log latest_orders; // as they were on `latest_tick`, while the run is rewound
    uint32_t latest_tick;
    state_log states;
    plots figures;
    muster_unit_id *unveiled; // scratch, for the bodies that the fog leaves in sight
    uint32_t unveiled_capacity;
    uint32_t first_team;                     // one more than the first that was heard of, or 0
    bool has_teams;                          // there has been more than one, or the script will spawn another
    bool was_replaying, has_told_divergence; // for the reader, like the next
    uint32_t warnings_told;                  // for the reader to note how many of the session's it has seen
} history;

history *history_create(const session *play); // NULL for want of memory
void history_destroy(history *past);

// Call after every step.
void history_observe(history *past, const session *play);

// The same, with the trails and the congestion of other bodies than the world's.
void history_observe_bodies(history *past, const session *play, const muster_bodies *bodies);

// Call after the session has jumped from that tick to another.
void history_rewind(history *past, const session *play, uint32_t from);

// Call when a rewound run takes another course from this tick.
void history_forget_future(history *past, uint32_t tick);

// Call for a spawn that is not in the scenario.
void history_note_team(history *past, uint32_t team);

#endif
