// Who gives way to whom, and the velocity that follows from it. Only one of two units gives way.
#ifndef SIM_AVOID_RIGHT_OF_WAY_H
#define SIM_AVOID_RIGHT_OF_WAY_H

#include "sim/avoid/surroundings.h"

enum { MOST_WAKES = 2 };

typedef struct Courtesy {
    Vec avoidance;
    const Mover *hindrance;     // who takes most from its regulated velocity, or NULL
    const Mover *pusher;        // the highest rank that it has to move out of the way of, or NULL
    uint32_t wakes[MOST_WAKES]; // sleepers that must make way for it, or NONE
} Courtesy;

// One that `shifts` with its group waits for its fellows, and does not go round them.
Courtesy right_of_way(const Surroundings *around, Vec regulated, float aim_distance, bool shifts);

#endif
