// Gives each awake unit its rank.
#ifndef SIM_TRAFFIC_TRAFFIC_H
#define SIM_TRAFFIC_TRAFFIC_H

#include "sim/orders/orders.h"

typedef struct Traffic {
    Keys order;
} Traffic;

#define TRAFFIC_PARTS(VALUE, LIST, SCRATCH) SCRATCH(traffic.order)

bool traffic_reserve(Traffic *traffic, Memory *memory, uint32_t rows);
const Toll *traffic_toll(Traffic *traffic, const Orders *orders);
void traffic_run(Traffic *traffic, Orders *orders);

#endif
