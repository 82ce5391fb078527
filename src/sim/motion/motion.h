// Moves the awake units by one tick, and keeps their states true.
#ifndef SIM_MOTION_MOTION_H
#define SIM_MOTION_MOTION_H

#include "sim/motion/right_of_way.h"

enum { MOST_BOUNCES = 12 }; // see Journey.bounces

// What a unit's parallel work leaves to be settled one unit at a time.
typedef struct Proposal {
    Vec to;
    uint32_t unit;
    uint8_t state, reason;
    uint8_t replaces; // its place has become impossible
    uint8_t turns;    // toward where it is going, or to its final facing
    uint32_t wakes[MOST_WAKES];
    uint32_t near_partner, far_partner; // for a trade
} Proposal;

typedef struct Motion {
    const Kernels *kernels;
    Crowd crowd;
    ARRAY(Bearing) bearings;   // by unit
    Indices thinkers;          // scratch: the indices in Units.awake of those that do not coast
    ARRAY(Proposal) proposals; // scratch: by thinker
} Motion;

bool motion_reserve(Motion *motion, Memory *memory, uint32_t count);
void motion_free(Motion *motion, Memory *memory);

// The phases, in order.
void motion_sort(Motion *motion, Orders *orders);
void motion_coast(Motion *motion, Orders *orders, const Traffic *traffic);
void motion_move(Motion *motion, Orders *orders);
void motion_settle(Motion *motion, Orders *orders);

// Wakes a unit at rest that has been, or is about to be, moved off its spot.
void motion_disturb(Orders *orders, uint32_t unit, muster_reason reason);

// Wakes the stalled units whose cause has gone. Each is looked at a few times a second.
void motion_resume_stalled(Orders *orders);

#endif
