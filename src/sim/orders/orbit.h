// The way to a place on a ring: round the outside, and in only at the place itself.
#ifndef SIM_ORDERS_ORBIT_H
#define SIM_ORDERS_ORBIT_H

#include "sim/orders/orders.h"

#define ORBIT_RADII 2.9f
#define ORBIT_CHORD vec(0.9238795f, 0.3826834f) // the turn from one corner of a circle's polygon to the next

enum { ORBIT_CHORDS = 8 }; // in half a turn

// From one circle to the next.
static inline float orbit_swing(float radius, float tolerance) {
    return ORBIT_RADII * radius + tolerance;
}

// False if the unit may walk straight at its place.
bool orbit_aim(const Orders *orders, uint32_t unit, Vec *aim);

// Whether no wall lies on the rest of the way round, from such an aim.
bool orbit_is_open(const Orders *orders, uint32_t unit, Vec aim);

#endif
