// Decides whether a move is a shift.
#include "sim/orders/shift.h"

#define LOOSEST 1.3f // how much wider than a packed disc a group may stand; a square block is 1.1

// One that walks has a spot only if that is a place of its own.
static bool has_spot(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    if (units->state.at[unit] == MUSTER_PLANNING) return order->shifts && !order->planned;
    return !units->journey.at[unit].shares_goal &&
           (!state_is_active(units->state.at[unit]) || units->state.at[unit] == MUSTER_YIELDING ||
            order_is_plain_move(order));
}

// Others kept the group from its click, and have gone since.
static bool is_vacant(const Orders *orders, const Walls *walls, const Order *order) {
    float reach = order->largest + orders_place_gap(orders, order);
    return walls_fit(walls, order->to, order->largest) &&
           disc_grid_find(&orders->claims, order->layer, order->to, reach, NULL, NULL) == NONE &&
           disc_grid_find(&orders->units->sleepers, order->layer, order->to, reach, NULL, NULL) == NONE;
}

Vec shift_measure(Orders *orders, uint32_t row, const Indices *members) {
    const Units *units = orders->units;
    Order *order = &orders->list.at[row];
    Vec middle = {0, 0};
    if (!order_is_plain_move(order) || !members->count || orders->settings->max_rings >= 0) return middle;
    float whole = 0;
    const Order *former = orders_of(orders, members->at[0]);
    bool is_same_group = order_is_plain_move(former) && former->members == members->count;
    for (uint32_t i = 0; i < members->count; i++) {
        if (!has_spot(orders, members->at[i])) return middle;
        is_same_group &=
            orders_of(orders, members->at[i]) == former &&
            (units->has_goal.at[members->at[i]] || units->state.at[members->at[i]] == MUSTER_PLANNING);
        float area = squared(2 * units->radius.at[members->at[i]] + units_place_gap(units, members->at[i]));
        whole += area;
        middle = mix(middle, shift_spot(units, members->at[i]), area / whole);
    }
    float scatter = 0, arrival = orders_tolerance(orders, order);
    for (uint32_t i = 0; i < members->count; i++)
        scatter += distance_squared(shift_spot(units, members->at[i]), middle) / (float)members->count;
    order->repeats = is_same_group && !former->is_short && distance(former->to, order->to) <= arrival &&
                     (!former->planned || !is_vacant(orders, orders_walls(orders, members->at[0]), order));
    // A group keeps its bearing to the click while it stands round that.
    if (is_same_group && distance(former->to, middle) < (order->spread - order->largest - arrival) * 2 / 3)
        middle = former->to;
    order->shifts = order->repeats || (members->count > 1 && 2 * scatter < squared(LOOSEST * order->spread) &&
                                       distance(middle, order->to) < shift_reach(order));
    return order->repeats ? vec(0, 0) : sub(order->to, middle);
}
