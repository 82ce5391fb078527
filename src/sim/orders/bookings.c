// Keeps each unit's bookings as a list, in a pool with a free list.
#include "sim/orders/bookings.h"

Booking *bookings_find(const Orders *orders, uint32_t unit, uint32_t order) {
    for (uint32_t at = orders->units->journey.at[unit].booking; at != NONE; at = orders->bookings.at[at].next)
        if (orders->bookings.at[at].order == order) return &orders->bookings.at[at];
    return NULL;
}

bool bookings_any_planned(const Orders *orders, uint32_t first) {
    for (uint32_t at = first; at != NONE; at = orders->bookings.at[at].next)
        if (orders->bookings.at[at].planned) return true;
    return false;
}

void bookings_unplan(Orders *orders, uint32_t first) {
    for (uint32_t at = first; at != NONE; at = orders->bookings.at[at].next) {
        Booking *booking = &orders->bookings.at[at];
        orders->list.at[booking->order].assigned -= booking->planned;
        booking->planned = false;
    }
}

Booking bookings_take(Orders *orders, uint32_t unit) {
    uint32_t *first = &orders->units->journey.at[unit].booking, index = *first;
    Booking booking = orders->bookings.at[index];
    *first = booking.next;
    orders->bookings.at[index] = (Booking){.next = orders->now.vacant_booking};
    orders->now.vacant_booking = index;
    orders->list.at[booking.order].booked--;
    units_touch_order(orders->units, booking.order);
    return booking;
}

// A queued order is planned as soon as the one before it is, since it starts from that one's place.
void bookings_add(Orders *orders, uint32_t unit, uint32_t order) {
    uint32_t index = orders->now.vacant_booking;
    if (index == NONE)
        index = orders->bookings.count++;
    else
        orders->now.vacant_booking = orders->bookings.at[index].next;
    orders->bookings.at[index] =
        (Booking){.order = order, .next = NONE, .leg = {.waypoint = NONE, .tail = NONE}};
    orders->list.at[order].booked++;
    bool follows_a_plan = orders->units->has_goal.at[unit];
    uint32_t *link = &orders->units->journey.at[unit].booking;
    for (; *link != NONE; link = &orders->bookings.at[*link].next)
        follows_a_plan = orders->bookings.at[*link].planned;
    *link = index;
    if (follows_a_plan) orders_request_for(orders, order, unit, NEED_PLACE);
}
