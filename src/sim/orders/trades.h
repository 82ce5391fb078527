// Lets two units swap destinations when that shortens the sum of their squared walks, so that the first to
// come goes deepest and nobody has to squeeze past another to reach a place.
#ifndef SIM_ORDERS_TRADES_H
#define SIM_ORDERS_TRADES_H

#include "sim/orders/orders.h"

// These only read, and so can propose trades in parallel.
bool trade_suits_neighbours(const Orders *orders, uint32_t unit, uint32_t neighbour);
uint32_t trade_find_far_partner(const Orders *orders, uint32_t unit); // tries one; NONE if it does not suit

// Two who walk side by side on ribbons, each in the other's lane, swap lanes and so need not cross.
bool trade_suits_lanes(const Orders *orders, uint32_t unit, uint32_t neighbour);

// These check again, since an earlier trade may have taken either's place.
bool trade_with_neighbour(Orders *orders, uint32_t unit, uint32_t neighbour);
void trade_lanes(Orders *orders, uint32_t unit, uint32_t neighbour);
void trade_with_far_partner(Orders *orders, uint32_t unit, uint32_t partner);

#endif
