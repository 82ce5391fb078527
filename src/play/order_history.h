// A record of every order of a run. The world forgets an order soon after it closes; this does not.
// An order that its members leave for a fight, and go back to, is one order here, as the battle tells it.
#ifndef PLAY_ORDER_HISTORY_H
#define PLAY_ORDER_HISTORY_H

#include "files/output/endings.h"
#include "play/formation_log.h"
#include "play/order_terms.h"
#include "rules/combat/battle.h"

typedef struct order_entry {
    muster_order_info info;   // up to date only once closed
    formation_log *formation; // NULL until it has had an event of a formation
    ending_counts endings;
    uint32_t arrivals_undone; // journeys that went on after they had ended as arrived
    order_terms terms;
} order_entry;

// Zeroed, it is empty.
typedef struct order_history {
    order_entry *orders; // by rising id
    uint32_t count, capacity;
    uint32_t *watched; // the indices of the formations that are still open
    uint32_t watched_count, watched_capacity;
} order_history;

// Makes room for one more. False for want of memory.
bool order_history_reserve(order_history *history);
void order_history_add(order_history *history, const muster_world *world, const battle *fight,
                       muster_order_id order, const muster_command *command);

// Gives an entry of the history an empty log. False for want of memory.
bool order_history_start_log(order_history *history, order_entry *entry);

// Call after every step, to note its endings and formations' events, and keep the last reading of each order
// that closed in it. False for want of memory.
bool order_history_update(order_history *history, const muster_world *world, const battle *fight);

bool order_history_find(const order_history *history, muster_order_id order, uint32_t *index);
muster_order_info order_history_read(const order_history *history, const muster_world *world,
                                     const battle *fight, uint32_t index);
formation_record order_history_formation(const order_history *history, const muster_world *world,
                                         const battle *fight, uint32_t index);

// False for want of memory; the copy must be freed even then.
bool order_history_copy(order_history *copy, const order_history *history);
size_t order_history_size(const order_history *history);
void order_history_free(order_history *history);

#endif
