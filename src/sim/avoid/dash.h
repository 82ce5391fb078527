// Dashes: the steps of units that cover more than their own size in a tick.
//
// The safe step shares out the gaps between bodies, so a file could go no faster than one gap a tick, and a
// unit would have to know of all that it could reach. So a very fast unit takes only a short safe step, and
// dashes the rest once all the others have moved. Dashes are made one at a time, against the true positions,
// and whoever is in the way dashes first.
#ifndef SIM_AVOID_DASH_H
#define SIM_AVOID_DASH_H

#include "sim/orders/orders.h"

// All scratch.
typedef struct Dashes {
    Points left;     // by unit: its dash, until that is begun. Between ticks all are zero
    Indices dashers; // in the crowd
    Indices waiting; // a stack of units that have begun, each waiting for the next,
    Points steps;    // and what is left of their dashes
    AwakeBodies bodies;
} Dashes;

// Before the safe steps, and once all have taken them. False for want of memory, and then nobody may dash.
bool dashes_reserve(Dashes *dashes, const Units *units);
bool dashes_begin(Dashes *dashes, const Units *units);
void dashes_free(Dashes *dashes, Memory *memory);

static inline void dashes_add(Dashes *dashes, uint32_t unit, Vec dash) {
    dashes->left.at[unit] = dash;
}

static inline bool dashes_has(const Dashes *dashes, uint32_t unit) {
    return !is_zero(dashes->left.at[unit]);
}

// Moves the unit, if it has yet to dash, and before it those in its way.
void dashes_make(Dashes *dashes, const Orders *orders, uint32_t unit);

#endif
