// Seats one row at a time along the cheapest alternating path, with prices that keep all costs non-negative.
#include "sim/formation/hungarian.h"

#include <math.h>

typedef struct Path {
    double distance[HUNGARIAN_MOST];
    uint32_t reached_from[HUNGARIAN_MOST]; // a row
    bool settled[HUNGARIAN_MOST];
    uint32_t weighed;
} Path;

static uint32_t settle_nearest(const Market *market, Path *path, uint32_t row, double so_far) {
    uint32_t nearest = NONE;
    for (uint32_t column = 0; column < market->columns; column++) {
        if (path->settled[column]) continue;
        double distance = so_far + market->cost(market->context, row, column) -
                          market->booths[row].row_price - market->booths[column].column_price;
        path->weighed++;
        if (distance < path->distance[column]) {
            path->distance[column] = distance;
            path->reached_from[column] = row;
        }
        if (nearest == NONE || path->distance[column] < path->distance[nearest]) nearest = column;
    }
    if (nearest != NONE) path->settled[nearest] = true;
    return nearest;
}

void hungarian_open(const Market *market) {
    for (uint32_t i = 0; i < market->columns; i++) market->booths[i] = (Booth){.column = NONE, .owner = NONE};
}

uint32_t hungarian_seat(const Market *market, uint32_t row) {
    Booth *booths = market->booths;
    Path path;
    path.weighed = 0;
    for (uint32_t column = 0; column < market->columns; column++) {
        path.distance[column] = INFINITY;
        path.reached_from[column] = row;
        path.settled[column] = false;
    }
    uint32_t vacant = settle_nearest(market, &path, row, 0);
    while (vacant != NONE && booths[vacant].owner != NONE)
        vacant = settle_nearest(market, &path, booths[vacant].owner, path.distance[vacant]);
    if (vacant == NONE) return path.weighed;
    double total = path.distance[vacant];
    booths[row].row_price += total;
    for (uint32_t column = 0; column < market->columns; column++) {
        if (!path.settled[column] || column == vacant) continue;
        booths[booths[column].owner].row_price += total - path.distance[column];
        booths[column].column_price -= total - path.distance[column];
    }
    while (vacant != NONE) {
        uint32_t mover = booths[vacant].owner = path.reached_from[vacant];
        SWAP(uint32_t, booths[mover].column, vacant);
    }
    return path.weighed;
}
