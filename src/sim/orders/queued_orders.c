// Keeps each unit's queued orders as a list, in a pool with a free list.
#include "sim/orders/queued_orders.h"

static QueuedOrder *at_index(const Orders *orders, uint32_t index) {
    return index == NONE ? NULL : &orders->queued_orders.at[index];
}

static QueuedOrder *first_of(const Orders *orders, uint32_t unit) {
    return at_index(orders, orders->units->journey.at[unit].queued_order);
}

const QueuedOrder *queued_orders_last_planned(const Orders *orders, uint32_t unit) {
    const QueuedOrder *first = first_of(orders, unit);
    return first ? at_index(orders, first->last_planned) : NULL;
}

QueuedOrder *queued_orders_awaiting(const Orders *orders, uint32_t unit, uint32_t order) {
    const QueuedOrder *planned = queued_orders_last_planned(orders, unit);
    QueuedOrder *next = planned ? at_index(orders, planned->next) : first_of(orders, unit);
    return next && next->order == order ? next : NULL;
}

void queued_orders_plan(Orders *orders, uint32_t unit, QueuedOrder *queued_order, const Leg *leg) {
    queued_order->leg = *leg;
    queued_order->planned = true;
    first_of(orders, unit)->last_planned = (uint32_t)(queued_order - orders->queued_orders.at);
}

void queued_orders_unplan(Orders *orders, uint32_t unit, uint32_t kept) {
    QueuedOrder *first = first_of(orders, unit);
    if (first) first->last_planned = kept;
    for (QueuedOrder *next = kept == NONE ? first : at_index(orders, at_index(orders, kept)->next);
         next && next->planned; next = at_index(orders, next->next)) {
        orders->list.at[next->order].assigned--;
        next->planned = false;
    }
}

QueuedOrder queued_orders_take(Orders *orders, uint32_t unit) {
    uint32_t *first = &orders->units->journey.at[unit].queued_order, index = *first;
    QueuedOrder queued_order = orders->queued_orders.at[index];
    *first = queued_order.next;
    QueuedOrder *next = first_of(orders, unit);
    if (next) next->last = queued_order.last;
    if (next) next->last_planned = next->planned ? queued_order.last_planned : NONE;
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
    orders->queued_orders.at[index] = (QueuedOrder){
        .order = order, .next = NONE, .last_planned = NONE, .leg = {.waypoint = NONE, .tail = NONE}};
    orders->list.at[order].queued_members++;
    QueuedOrder *first = first_of(orders, unit), *last = first ? at_index(orders, first->last) : NULL;
    bool follows_a_plan = last ? last->planned : orders->units->has_goal.at[unit];
    *(last ? &last->next : &orders->units->journey.at[unit].queued_order) = index;
    first_of(orders, unit)->last = index;
    if (follows_a_plan) orders_request_for(orders, order, unit, NEED_PLACE);
}
