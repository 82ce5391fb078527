// Moves the awake units by one tick, and keeps their states true.
#ifndef SIM_MOTION_MOTION_H
#define SIM_MOTION_MOTION_H

#include "sim/motion/right_of_way.h"

// What a unit's parallel work leaves to be settled one unit at a time.
typedef struct Proposal {
    Vec to;
    uint8_t state, reason;
    uint8_t replaces; // its place has become impossible
    uint8_t turns;    // toward where it is going, or to its final facing
    uint32_t wakes[MOST_WAKES];
    uint32_t near_partner, far_partner; // for a trade
} Proposal;

typedef struct Motion {
    Crowd crowd;
    ARRAY(Mover) movers;       // by index in Units.awake
    ARRAY(Proposal) proposals; // likewise
} Motion;

bool motion_reserve(Motion *motion, Memory *memory, uint32_t count);
void motion_free(Motion *motion, Memory *memory);

void motion_move(Motion *motion, Orders *orders, const Traffic *traffic);
void motion_settle(Motion *motion, Orders *orders);

// Wakes a unit at rest that has been, or is about to be, moved off its spot.
void motion_disturb(Orders *orders, uint32_t unit, muster_reason reason);

#endif
