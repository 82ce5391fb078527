// When a unit looks for somebody to trade with. orders/trades.h says whether a trade suits.
#ifndef SIM_PROGRESS_PARTNERS_H
#define SIM_PROGRESS_PARTNERS_H

#include "sim/avoid/avoidance.h"

// Units, or NONE.
typedef struct Partners {
    uint32_t near, far, lane;
} Partners;

void partners_find(const Batch *batch, const Move *moves, Partners *partners);

#endif
