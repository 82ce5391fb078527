// All that the game remembers of a session's past, which the library itself does not keep.
#ifndef GAME_MODEL_CHRONICLE_H
#define GAME_MODEL_CHRONICLE_H

#include "game/model/heat.h"
#include "game/model/order_log.h"
#include "game/model/plots.h"
#include "game/model/state_log.h"
#include "game/model/trails.h"

typedef struct chronicle {
    trails paths;
    heat congestion;
    order_log orders;
    order_log latest_orders; // as they were on `latest_tick`, while the run is rewound
    uint32_t latest_tick;
    state_log states;
    plots figures;
    uint32_t first_team;                     // one more than the first that was heard of, or 0
    bool has_teams;                          // there has been more than one, or the script will spawn another
    bool was_replaying, has_told_divergence; // for the reader, like the next
    uint32_t warnings_told;                  // for the reader to note how many of the session's it has seen
} chronicle;

chronicle *chronicle_create(const session *play); // NULL for want of memory
void chronicle_destroy(chronicle *past);

// Call after every step.
void chronicle_observe(chronicle *past, const session *play);

// The same, with the trails and the congestion of other bodies than the world's.
void chronicle_observe_bodies(chronicle *past, const session *play, const muster_bodies *bodies);

// Call after the session has jumped from that tick to another.
void chronicle_rewind(chronicle *past, const session *play, uint32_t from);

// Call when a rewound run takes another course from this tick.
void chronicle_forget_future(chronicle *past, uint32_t tick);

// Call for a spawn that is not in the scenario.
void chronicle_note_team(chronicle *past, uint32_t team);

#endif
