// Who gives way to whom, and the velocity that follows from it. Only one of two units gives way.
#ifndef SIM_MOTION_RIGHT_OF_WAY_H
#define SIM_MOTION_RIGHT_OF_WAY_H

#include "sim/motion/surroundings.h"

enum { MOST_WAKES = 2 };

typedef struct Courtesy {
    Vec intent;
    const Mover *hindrance;     // who takes most from its desired velocity, or NULL
    const Mover *pusher;        // the highest rank that it has to move out of the way of, or NULL
    bool halted;                // it keeps its line behind a halted unit
    uint32_t wakes[MOST_WAKES]; // sleepers that must make way for it, or NONE
} Courtesy;

Courtesy right_of_way(const Surroundings *around, Vec desired, float aim_distance);

#endif
