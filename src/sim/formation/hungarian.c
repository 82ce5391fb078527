// Seats one row at a time along the cheapest alternating path, with prices that keep all costs non-negative.
#include "sim/formation/hungarian.h"

#include <math.h>

#include "sim/base/array.h"

typedef struct Market {
    uint32_t columns;
    PairCost cost;
    const void *context;
    double row_price[HUNGARIAN_MOST], column_price[HUNGARIAN_MOST];
    uint32_t owner[HUNGARIAN_MOST];
    // The search for one row:
    double distance[HUNGARIAN_MOST];
    uint32_t reached_from[HUNGARIAN_MOST]; // a row
    bool settled[HUNGARIAN_MOST];
} Market;

static uint32_t settle_nearest(Market *market, uint32_t row, double so_far) {
    uint32_t nearest = NONE;
    for (uint32_t column = 0; column < market->columns; column++) {
        if (market->settled[column]) continue;
        double distance = so_far + market->cost(market->context, row, column) - market->row_price[row] -
                          market->column_price[column];
        if (distance < market->distance[column]) {
            market->distance[column] = distance;
            market->reached_from[column] = row;
        }
        if (nearest == NONE || market->distance[column] < market->distance[nearest]) nearest = column;
    }
    if (nearest != NONE) market->settled[nearest] = true;
    return nearest;
}

static void seat(Market *market, uint32_t newcomer, uint32_t *column_of_row) {
    for (uint32_t column = 0; column < market->columns; column++) {
        market->distance[column] = INFINITY;
        market->reached_from[column] = newcomer;
        market->settled[column] = false;
    }
    uint32_t vacant = settle_nearest(market, newcomer, 0);
    while (vacant != NONE && market->owner[vacant] != NONE)
        vacant = settle_nearest(market, market->owner[vacant], market->distance[vacant]);
    if (vacant == NONE) return;
    double total = market->distance[vacant];
    market->row_price[newcomer] += total;
    for (uint32_t column = 0; column < market->columns; column++) {
        if (!market->settled[column] || column == vacant) continue;
        market->row_price[market->owner[column]] += total - market->distance[column];
        market->column_price[column] -= total - market->distance[column];
    }
    while (vacant != NONE) {
        uint32_t row = market->owner[vacant] = market->reached_from[vacant];
        SWAP(uint32_t, column_of_row[row], vacant);
    }
}

void hungarian_solve(uint32_t rows, uint32_t columns, PairCost cost, const void *context,
                     uint32_t *column_of_row) {
    Market market = {.columns = columns, .cost = cost, .context = context};
    for (uint32_t column = 0; column < columns; column++) market.owner[column] = NONE;
    for (uint32_t row = 0; row < rows; row++) column_of_row[row] = NONE;
    for (uint32_t row = 0; row < rows; row++) seat(&market, row, column_of_row);
}
