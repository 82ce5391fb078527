// The orders that a unit has queued behind its present one.
#ifndef SIM_ORDERS_QUEUED_ORDERS_H
#define SIM_ORDERS_QUEUED_ORDERS_H

#include "sim/orders/orders.h"

// Puts an order behind the unit's last. The room is reserved.
void queued_orders_add(Orders *orders, uint32_t unit, uint32_t order);

// Takes off the unit's first, which it must have.
QueuedOrder queued_orders_take(Orders *orders, uint32_t unit);

// They are planned in turn, so only the first that has no plan can be given one. That one, if it is of this
// order; or NULL.
QueuedOrder *queued_orders_awaiting(const Orders *orders, uint32_t unit, uint32_t order);

// The last that has its place, or NULL.
const QueuedOrder *queued_orders_last_planned(const Orders *orders, uint32_t unit);

// For the one that is awaiting it.
void queued_orders_plan(Orders *orders, uint32_t unit, QueuedOrder *queued_order, const Leg *leg);

// Drops the plans of all that come after `kept`, which may be NONE.
void queued_orders_unplan(Orders *orders, uint32_t unit, uint32_t kept);

#endif
