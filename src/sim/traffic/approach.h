// Finds the gate that a unit has to deal with next, and how far it is.
#ifndef SIM_TRAFFIC_APPROACH_H
#define SIM_TRAFFIC_APPROACH_H

#include "sim/traffic/traffic.h"

// A gate's mouth as one who comes to it sees it.
typedef struct Mouth {
    Vec middle, inward;
    float half_width;
} Mouth;

Mouth mouth_of(const Gates *gates, uint32_t gate, uint32_t side);

// Writes only the passage, so it can run in parallel.
void approach_update(const Orders *orders, uint32_t unit, Passage *passage);

// Only measures the way to the gate that it has.
void approach_measure(const Orders *orders, uint32_t unit, Passage *passage);

#endif
