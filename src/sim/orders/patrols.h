// The members of a patrol turn together, so that it neither strings out nor meets itself.
#ifndef SIM_ORDERS_PATROLS_H
#define SIM_ORDERS_PATROLS_H

#include "sim/orders/orders.h"

void patrols_survey(Orders *orders); // before steering

// For one at an end: the fellow that it waits for there, or NONE.
uint32_t patrol_awaited(const Orders *orders, uint32_t unit);

#endif
