// What an approach, a shuttle or a move with `within` goes for.
#ifndef SIM_ORDERS_QUARRY_H
#define SIM_ORDERS_QUARRY_H

#include "sim/base/array.h"

typedef enum QuarryKind { QUARRY_NONE, QUARRY_UNITS, QUARRY_TEAM, QUARRY_WALLS, QUARRY_POINT } QuarryKind;

STATE_BEGIN
typedef struct Quarry {
    Span listed; // in Orders.quarries
    float reach; // of a point: from its centre
    float pause;
    uint16_t team;
    uint8_t kind;
    uint8_t removes; // a member that gets there leaves the world
} Quarry;
STATE_END

static inline bool quarry_is_units(const Quarry *quarry) {
    return quarry->kind == QUARRY_UNITS || quarry->kind == QUARRY_TEAM;
}

// The planner finds no places for these: contact/ sets their members off.
static inline bool quarry_has_shape(const Quarry *quarry) {
    return quarry->kind != QUARRY_NONE && quarry->kind != QUARRY_POINT;
}

#endif
