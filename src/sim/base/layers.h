// Layers: bodies and claims meet only those of their own.
#ifndef SIM_BASE_LAYERS_H
#define SIM_BASE_LAYERS_H

#include "sim/base/array.h"

enum {
    LAYERS = MUSTER_MAX_LAYER + 1,
    NO_LAYER = LAYERS, // that of a ghostly body, which meets none
};

static inline bool layers_meet(uint32_t a, uint32_t b) {
    return a == b && a != NO_LAYER;
}

#endif
