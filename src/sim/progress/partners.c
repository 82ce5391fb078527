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

static bool is_due(const Units *units, uint32_t unit, uint32_t period) {
    return update_rate_chore_is_due(units, units->update_rate.at[unit].moved_at, unit, period);
}

static bool is_far(const Orders *orders, uint32_t unit) {
    return orders->units->now.longest_stride > 1 &&
           units_route_left(orders->units, unit) > 2 * orders_of(orders, unit)->spread;
}

static uint32_t hinderer_of(const Move *move) {
    uint32_t other = move->hindrance != NONE ? move->hindrance : move->blocker;
    return move->pusher != NONE ? move->pusher : other;
}

// Whose turn it is cannot be foreseen, so that is found for all before any looks.
void partners_find(const Batch *batch, const Move *moves, Partners *partners) {
    const Orders *orders = batch->orders;
    const Units *units = batch->units;
    uint32_t for_lanes = 0, for_hinderers = 0, for_others = 0,
             period = update_rate_relaxed(units, TRADE_PERIOD, NEAR_RELAXATION);
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        uint32_t unit = batch->self.unit[lane];
        partners[lane] = (Partners){NONE, NONE, NONE};
        if (batch->self.flags[lane] & MOVER_IN_RANKS) { // it trades with no neighbour
            for_others |= (uint32_t)is_due(units, unit, TRADE_PERIOD * FAR_RELAXATION) << lane;
            continue;
        }
        uint32_t hindered =
            (uint32_t)((moves[lane].pusher & moves[lane].hindrance & moves[lane].blocker) != NONE);
        for_lanes |= (hindered & is_due(units, unit, QUICK_TICKS)) << lane;
        for_hinderers |= (hindered & is_due(units, unit, HINDERED_PERIOD)) << lane;
        for_others |= (uint32_t)is_due(units, unit, period) << lane;
    }
    FOR_LANES_IN (lane, for_lanes)
        if (trade_suits_lanes(orders, batch->self.unit[lane], hinderer_of(&moves[lane])))
            partners[lane].lane = hinderer_of(&moves[lane]);
    FOR_LANES_IN (lane, for_hinderers) {
        uint32_t unit = batch->self.unit[lane], other = hinderer_of(&moves[lane]);
        if ((!is_far(orders, unit) || is_due(units, unit, 4 * HINDERED_PERIOD * FAR_RELAXATION)) &&
            trade_suits_neighbours(orders, unit, other))
            partners[lane].near = other;
    }
    FOR_LANES_IN (lane, for_others) {
        uint32_t unit = batch->self.unit[lane];
        if (is_far(orders, unit) && !is_due(units, unit, TRADE_PERIOD * FAR_RELAXATION)) continue;
        if (units->path.at[unit].waypoint == NONE && partners[lane].near == NONE)
            partners[lane].near = first_that_suits((Surroundings){batch, lane});
        if (units->has_goal.at[unit]) partners[lane].far = trade_find_far_partner(orders, unit);
    }
}
