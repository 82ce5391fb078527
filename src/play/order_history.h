// A record of every order of a run. The world forgets an order soon after it closes; this does not.
#ifndef PLAY_ORDER_HISTORY_H
#define PLAY_ORDER_HISTORY_H

#include "muster.h"

// Zeroed, it is empty.
typedef struct order_history {
    muster_order_info *orders; // by rising id; up to date only once closed
    uint32_t count, capacity;
} order_history;

// Makes room for one more. False for want of memory.
bool order_history_reserve(order_history *history);
void order_history_add(order_history *history, const muster_world *world, muster_order_id order);

// Call after every step, to keep the last reading of each order that closed in it.
void order_history_update(order_history *history, const muster_world *world);

muster_order_info order_history_read(const order_history *history, const muster_world *world, uint32_t index);
void order_history_free(order_history *history);

#endif
