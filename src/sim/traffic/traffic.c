// Gives each awake unit its rank.
#include "sim/traffic/traffic.h"

#include "sim/traffic/rank.h"
#include "sim/traffic/steering.h"

bool traffic_reserve(Traffic *traffic, Memory *memory, uint32_t rows) {
    return array_reserve(memory, &traffic->order, rows);
}
const Toll *traffic_toll(Traffic *traffic, const Orders *orders) {
    (void)traffic, (void)orders;
    return NULL;
}

void traffic_run(Traffic *traffic, Orders *orders) {
    Units *units = orders->units;
    (void)traffic;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        Precedence precedence = units->state.at[unit] != MUSTER_YIELDING ? PRECEDENCE_MOVING
                                : steering_is_biding(units, unit)        ? PRECEDENCE_PARKED
                                                                         : PRECEDENCE_RETURNING;
        units->rank.at[unit] = rank_of(precedence, units_route_left(units, unit));
    }
}
