// The orders that a unit has queued behind its present one.
#ifndef SIM_ORDERS_BOOKINGS_H
#define SIM_ORDERS_BOOKINGS_H

#include "sim/orders/orders.h"

// Puts an order behind the unit's last. The room is reserved.
void bookings_add(Orders *orders, uint32_t unit, uint32_t order);

// Takes off the unit's first, which it must have.
Booking bookings_take(Orders *orders, uint32_t unit);

// The unit's booking of an order, or NULL.
Booking *bookings_find(const Orders *orders, uint32_t unit, uint32_t order);

// Whether a booking or one after it has its place. `first` may be NONE.
bool bookings_any_planned(const Orders *orders, uint32_t first);

// Drops the plans of a booking and of those after it.
void bookings_unplan(Orders *orders, uint32_t first);

#endif
