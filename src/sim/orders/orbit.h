// The way to a place on a ring: round the outside, and in only at the place itself.
#ifndef SIM_ORDERS_ORBIT_H
#define SIM_ORDERS_ORBIT_H

#include "sim/orders/orders.h"

// False if the unit may walk straight at its place.
bool orbit_aim(const Orders *orders, uint32_t unit, Vec *aim);

// Whether no wall lies on the rest of the way round, from such an aim.
bool orbit_is_open(const Orders *orders, uint32_t unit, Vec aim);

#endif
