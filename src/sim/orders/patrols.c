// Finds, for each end of each patrol, the member that will be there next.
#include "sim/orders/patrols.h"

static bool patrols(const Orders *orders, uint32_t unit) {
    const Journey *journey = &orders->units->journey.at[unit];
    return orders_of(orders, unit)->verb == MUSTER_DO_PATROL && orders->units->has_goal.at[unit] &&
           !journey->formation_status && journey->queued_order == NONE && !journey->shares_goal;
}

static float seconds_left(const Units *units, uint32_t unit) {
    return units_route_left(units, unit) / units->top_speed.at[unit];
}

// One that is not getting on is not waited for.
void patrols_survey(Orders *orders) {
    const Units *units = orders->units;
    if (!orders->now.any_patrols || units->now.tick % QUICK_TICKS) return;
    orders->now.any_patrols = false;
    for (Order *order = orders->list.at; order < orders->list.at + orders->list.count; order++) {
        if (order->verb != MUSTER_DO_PATROL || order->closed || order->members < 2) continue;
        orders->now.any_patrols = true;
        order->next_comer[0] = order->next_comer[1] = 0;
    }
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        Order *order = &orders->list.at[units->journey.at[unit].order];
        if (order->members < 2 || !patrols(orders, unit) || !orders_passing(orders, unit) ||
            orders_has_passed(orders, unit) ||
            units->now.tick - units->clocks.at[unit].record > 2 * STUCK_TICKS)
            continue;
        uint32_t *next = &order->next_comer[orders_heads_home(orders, unit)];
        if (!*next || seconds_left(units, unit) < seconds_left(units, *next - 1)) *next = unit + 1;
    }
}

// It would rather walk its beat again than wait for one that is farther off than that.
uint32_t patrol_awaited(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    if (!patrols(orders, unit)) return NONE;
    uint32_t next = orders_of(orders, unit)->next_comer[orders_heads_home(orders, unit)];
    float beat = distance(units->goal.at[unit], units->journey.at[unit].other_end);
    return next && units_route_left(units, next - 1) < beat ? next - 1 : NONE;
}
