// Says how each order stands, and retires those that nobody follows.
#include "sim/orders/orders.h"

_Static_assert(MUSTER_STATE_COUNT <= MUSTER_STATE_ROOM, "muster_order_info has no room for so many states");

static uint32_t followers(const Order *order, const Tally *tally) {
    uint32_t count = order->queued_members;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) count += tally->in_state[state];
    return count;
}

static muster_result result_of(const Order *order, const Tally *tally) {
    if (order->verdict != MUSTER_RESULT_ACTIVE) return (muster_result)order->verdict;
    uint32_t following = followers(order, tally), active = order->queued_members;
    if (!following)
        return order->members && !order->dropped ? MUSTER_RESULT_ARRIVED : MUSTER_RESULT_CANCELLED;
    for (int state = MUSTER_PLANNING; state_is_active(state); state++) active += tally->in_state[state];
    // Stepping aside for a passer-by does not undo an order that has arrived.
    uint32_t done =
        tally->in_state[MUSTER_ARRIVED] + (order->has_arrived ? tally->in_state[MUSTER_YIELDING] : 0);
    // A formation says for itself when it has arrived.
    if (done == following && order->mode == MUSTER_MODE_FORMATION) return MUSTER_RESULT_ACTIVE;
    return done == following ? MUSTER_RESULT_ARRIVED
           : active          ? MUSTER_RESULT_ACTIVE
                             : MUSTER_RESULT_INCOMPLETE;
}

void orders_review(Orders *orders) {
    Units *units = orders->units;
    for (uint32_t i = 0; i < units->changed_orders.count; i++) {
        uint32_t row = units->changed_orders.at[i];
        Order *order = &orders->list.at[row];
        Tally *tally = &units->tallies.at[row];
        tally->changed = false;
        tally->is_short = order->is_short;
        if (result_of(order, tally) == MUSTER_RESULT_ARRIVED) {
            order->has_arrived = true;
            order->dropped = 0;
        }
        if (order->closed || followers(order, tally)) continue;
        order->closed = true;
        orders->closing.at[orders->closing.count++] = row;
        units_emit(units, (muster_event){.kind = MUSTER_EVENT_ORDER_CLOSED, .order = {order->serial}});
    }
    units->changed_orders.count = 0;
}

void orders_forget_closed(Orders *orders) {
    for (uint32_t i = 0; i < orders->closing.count; i++) {
        Order *order = &orders->list.at[orders->closing.at[i]];
        if (order->first_request != NONE) {
            orders->requests.at[order->last_request].next = orders->now.vacant_request;
            orders->now.vacant_request = order->first_request;
        }
        slots_close(&orders->slots, orders->memory, order->serial + 1);
        *order = (Order){0};
    }
    orders->closing.count = 0;
}

muster_order_info orders_describe(const Orders *orders, uint32_t row) {
    const Order *order = &orders->list.at[row];
    Tally tally = units_tally(orders->units, row);
    muster_order_info info = {
        .id = {order->serial},
        .verb = (muster_verb)order->verb,
        .mode = (muster_mode)order->mode,
        .tick = order->tick,
        .to = order->to,
        .planned = order->planned,
        .closed = order->closed,
        .is_short = order->is_short,
        .allocation = !order->assigned  ? MUSTER_ALLOCATION_NONE
                      : order->unplaced ? MUSTER_ALLOCATION_PARTIAL
                                        : MUSTER_ALLOCATION_FULL,
        .result = result_of(order, &tally),
        .members = order->members,
        .assigned = order->assigned,
        .searches = order->searches,
        .retries = order->retries,
        .target_writes = order->target_writes,
        .member_ticks = tally.member_ticks,
        .queued_ticks = tally.queued_ticks,
        .unranked = order->unranked,
        .range = order->range,
        .target = {order->leader_serial},
        .matched_speed = order->matched_speed,
        .reach = quarry_has_shape(&order->quarry) ? order->quarry.reach : 0,
        .within = order->quarry.kind == QUARRY_POINT ? order->quarry.reach : 0,
        .pause = order->quarry.pause,
    };
    memcpy(info.in_state, tally.in_state, sizeof tally.in_state);
    return info;
}
