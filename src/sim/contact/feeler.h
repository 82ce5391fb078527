// A unit that feels for a way, and what it is after.
#ifndef SIM_CONTACT_FEELER_H
#define SIM_CONTACT_FEELER_H

#include "sim/contact/targets.h"
#include "sim/units/chasing.h"

typedef struct Feeler {
    const Orders *orders;
    const Targets *targets; // any of which will do; NULL if only `toward` will
    const DiscGrid *spots;
    uint32_t unit;
    Bearing toward;
    float stand_off;          // it ends this far from a target's surface
    float longest;            // of a way round; 0 if it is to feel only straight ahead
    float longest_by_fellows; // likewise, if it is one of its own side that it first meets
    int side;    // that it went round last time, and keeps to unless the other is much shorter; or 0
    bool defers; // it leaves a spot to a fellow that waits nearer to it
    bool trusts; // that the way on its side goes on, so it feels only that side, and only as far as `longest`
} Feeler;

// In which the unit feels bodies and spots. A ghost that will come to rest in reach needs a free spot too.
static inline uint32_t contour_layer(const Orders *orders, uint32_t unit) {
    const Order *order = orders_of(orders, unit);
    bool goes_on = order->verb == MUSTER_DO_SHUTTLE || order->quarry.removes;
    return goes_on ? units_body_layer(orders->units, unit) : orders->units->layer.at[unit];
}

#endif
