// A session's history of orders, in a saved game's notes. Of a formation it keeps the states and the last
// reading; who had which slot before is let go.
#ifndef PLAY_SAVED_ORDERS_H
#define PLAY_SAVED_ORDERS_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "play/order_history.h"

void saved_orders_write(json_writer *out, const char *key, const order_history *history,
                        const muster_world *world, const battle *fight);

// Into an empty history, which must be freed even if this fails.
bool saved_orders_read(const json_node *list, order_history *history, const muster_world *world,
                       uint32_t groups);

#endif
