// Right of way as one number: the lower goes first. Standing decides, and then the route that is left.
#ifndef SIM_STEER_RANK_H
#define SIM_STEER_RANK_H

#include "sim/base/vec.h"

typedef enum Precedence {
    PRECEDENCE_CORNERED, // has no way to give, so others must
    PRECEDENCE_IN_GATE,  // has its turn
    PRECEDENCE_MOVING,
    PRECEDENCE_HELD,      // waits for its turn
    PRECEDENCE_RETURNING, // on its way back from making way
    PRECEDENCE_PARKED,
} Precedence;

enum { RANK_PRECEDENCE_SHIFT = 28, RANK_STEPS_PER_UNIT = 16 };
#define RANK_LONGEST_ROUTE 8e6f

static inline uint32_t rank_of(Precedence precedence, float route_left) {
    return (uint32_t)precedence << RANK_PRECEDENCE_SHIFT |
           (uint32_t)(clamp(route_left, 0, RANK_LONGEST_ROUTE) * RANK_STEPS_PER_UNIT);
}

static inline Precedence rank_precedence(uint32_t rank) {
    return (Precedence)(rank >> RANK_PRECEDENCE_SHIFT);
}

#endif
