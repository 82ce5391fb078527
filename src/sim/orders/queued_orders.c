// Keeps each unit's queued orders as a list, in a pool with a free list.
#include "sim/orders/queued_orders.h"

QueuedOrder *queued_orders_find(const Orders *orders, uint32_t unit, uint32_t order) {
    for (uint32_t at = orders->units->journey.at[unit].queued_order; at != NONE;
         at = orders->queued_orders.at[at].next)
        if (orders->queued_orders.at[at].order == order) return &orders->queued_orders.at[at];
    return NULL;
}

bool queued_orders_any_planned(const Orders *orders, uint32_t first) {
    for (uint32_t at = first; at != NONE; at = orders->queued_orders.at[at].next)
        if (orders->queued_orders.at[at].planned) return true;
    return false;
}

void queued_orders_unplan(Orders *orders, uint32_t first) {
    for (uint32_t at = first; at != NONE; at = orders->queued_orders.at[at].next) {
        QueuedOrder *queued_order = &orders->queued_orders.at[at];
        orders->list.at[queued_order->order].assigned -= queued_order->planned;
        queued_order->planned = false;
    }
}

QueuedOrder queued_orders_take(Orders *orders, uint32_t unit) {
    uint32_t *first = &orders->units->journey.at[unit].queued_order, index = *first;
    QueuedOrder queued_order = orders->queued_orders.at[index];
    *first = queued_order.next;
    orders->queued_orders.at[index] = (QueuedOrder){.next = orders->now.vacant_queued_order};
    orders->now.vacant_queued_order = index;
    orders->list.at[queued_order.order].queued_members--;
    units_touch_order(orders->units, queued_order.order);
    return queued_order;
}

// A queued order is planned as soon as the one before it is, since it starts from that one's place.
void queued_orders_add(Orders *orders, uint32_t unit, uint32_t order) {
    uint32_t index = orders->now.vacant_queued_order;
    if (index == NONE)
        index = orders->queued_orders.count++;
    else
        orders->now.vacant_queued_order = orders->queued_orders.at[index].next;
    orders->queued_orders.at[index] =
        (QueuedOrder){.order = order, .next = NONE, .leg = {.waypoint = NONE, .tail = NONE}};
    orders->list.at[order].queued_members++;
    bool follows_a_plan = orders->units->has_goal.at[unit];
    uint32_t *link = &orders->units->journey.at[unit].queued_order;
    for (; *link != NONE; link = &orders->queued_orders.at[*link].next)
        follows_a_plan = orders->queued_orders.at[*link].planned;
    *link = index;
    if (follows_a_plan) orders_request_for(orders, order, unit, NEED_PLACE);
}
