// The orders that a unit has queued behind its present one.
#ifndef SIM_ORDERS_QUEUED_ORDERS_H
#define SIM_ORDERS_QUEUED_ORDERS_H

#include "sim/orders/orders.h"

// Puts an order behind the unit's last. The room is reserved.
void queued_orders_add(Orders *orders, uint32_t unit, uint32_t order);

// Takes off the unit's first, which it must have.
QueuedOrder queued_orders_take(Orders *orders, uint32_t unit);

// The unit's queued order of an order, or NULL.
QueuedOrder *queued_orders_find(const Orders *orders, uint32_t unit, uint32_t order);

// Whether a queued order or one after it has its place. `first` may be NONE.
bool queued_orders_any_planned(const Orders *orders, uint32_t first);

// Drops the plans of a queued order and of those after it.
void queued_orders_unplan(Orders *orders, uint32_t first);

#endif
