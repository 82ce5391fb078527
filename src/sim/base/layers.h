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

STATE_BEGIN
// The layers whose standing bodies a walker minds: its own, or for a formation those from its lowest member's
// to its highest. A ghost's has none.
typedef struct LayerRange {
    uint16_t first, last;
} LayerRange;
STATE_END

static inline LayerRange layer_range(uint32_t layer) {
    return (LayerRange){(uint16_t)layer, layer == NO_LAYER ? 0 : (uint16_t)layer};
}

static inline LayerRange layer_ranges_joined(LayerRange a, LayerRange b) {
    return (LayerRange){a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

static inline bool layer_ranges_meet(LayerRange a, LayerRange b) {
    return a.first <= b.last && b.first <= a.last;
}

#endif
