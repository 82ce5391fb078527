// A short move shifts a packed group as it stands.
#ifndef SIM_ORDERS_SHIFT_H
#define SIM_ORDERS_SHIFT_H

#include "sim/orders/orders.h"

// Before the members leave their present orders: sets the new order's `shifts`, and returns how far each
// member's spot moves.
Vec shift_measure(Orders *orders, uint32_t row, const Indices *members);

// The longest move that is a shift.
static inline float shift_reach(const Order *order) {
    return 2 * order->spread + NEAR_RADII * order->largest;
}

// The place that a unit has or is making for, since it may rest a little off that; or where it stands.
static inline Vec shift_spot(const Units *units, uint32_t unit) {
    if (units->state.at[unit] == MUSTER_PLANNING) return units->journey.at[unit].shifted;
    return units->has_goal.at[unit] ? units->goal.at[unit] : units_footing(units, unit);
}

#endif
