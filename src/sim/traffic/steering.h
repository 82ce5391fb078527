// Turns each awake unit's path into the velocity that it would have with nobody in its way.
#ifndef SIM_TRAFFIC_STEERING_H
#define SIM_TRAFFIC_STEERING_H

#include "sim/orders/orders.h"

#define BRAKING 6.0f // the wanted speed is at most this many times the distance left

typedef struct Steering {
    ARRAY(uint8_t) chores; // by index in Units.due
} Steering;

// Writes `preferred`, and `regulated` as a copy of it for the traffic rules to change.
void steering_run(Steering *steering, Orders *orders);

// One that made way stays put until those who pushed it have been gone for a moment.
bool steering_is_biding(const Units *units, uint32_t unit);

// For how many ticks the wanted velocity will do.
uint32_t steering_lasts(const Orders *orders, uint32_t unit);

#endif
