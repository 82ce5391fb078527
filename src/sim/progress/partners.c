// Units take turns to look, and in a large crowd look less often while their places are far off.
#include "sim/progress/partners.h"

#include "sim/orders/trades.h"
#include "sim/units/update_rate.h"

enum { TRADE_PERIOD = 16, HINDERED_PERIOD = 2, NEAR_RELAXATION = 2, FAR_RELAXATION = 8 };

static uint32_t first_that_suits(Surroundings around) {
    for (uint32_t slot = 0; slot < surroundings_count(around); slot++) {
        uint32_t other = surroundings_other(around, slot).unit;
        if (trade_suits_neighbours(around.batch->orders, surroundings_self(around).unit, other)) return other;
    }
    return NONE;
}

void partners_find(Surroundings around, const Move *move, Partners *partners) {
    const Orders *orders = around.batch->orders;
    const Units *units = orders->units;
    uint32_t unit = surroundings_self(around).unit;
    uint8_t last = units->update_rate.at[unit].moved_at;
    partners->near = partners->far = partners->lane = NONE;
    if (units->path.at[unit].in_ranks &&
        !update_rate_chore_is_due(units, last, unit, TRADE_PERIOD * FAR_RELAXATION))
        return;
    bool is_far =
        units->now.longest_stride > 1 && units_route_left(units, unit) > 2 * orders_of(orders, unit)->spread;
    if (update_rate_chore_is_due(units, last, unit, HINDERED_PERIOD) &&
        (move->pusher & move->hindrance & move->blocker) != NONE) {
        uint32_t other = move->pusher != NONE ? move->pusher : move->hindrance != NONE ? move->hindrance : move->blocker;
        if (update_rate_chore_is_due(units, last, unit, QUICK_TICKS) && trade_suits_lanes(orders, unit, other))
            partners->lane = other;
        if ((!is_far || update_rate_chore_is_due(units, last, unit, HINDERED_PERIOD * 4 * FAR_RELAXATION)) &&
            trade_suits_neighbours(orders, unit, other))
            partners->near = other;
    }
    if (!update_rate_chore_is_due(units, last, unit,
                                  update_rate_relaxed(units, TRADE_PERIOD, is_far ? FAR_RELAXATION : NEAR_RELAXATION)))
        return;
    if (units->path.at[unit].waypoint == NONE && partners->near == NONE) partners->near = first_that_suits(around);
    if (units->has_goal.at[unit]) partners->far = trade_find_far_partner(orders, unit);
}
