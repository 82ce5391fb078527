// Orders that follow a unit. Their places lie around a point a little way along the leader's own route, which
// moves on only past a deadband. In between, the members walk at the leader's pace.
#ifndef SIM_ORDERS_FOLLOW_H
#define SIM_ORDERS_FOLLOW_H

#include "sim/orders/orders.h"

void follow_run(Orders *orders); // before planning

// Where the places of a new order are to lie.
void follow_aim(const Orders *orders, Order *order, uint32_t leader);

// The speed that keeps a member of such an order level with its leader.
static inline float follow_speed(const Order *order, float route_left) {
    const float catch_up_rate = 2;
    return order->lead > 0 ? greater(order->leader_speed + catch_up_rate * (route_left - order->lead), 0)
                           : FAR_AWAY;
}

#endif
