// From the regulated velocity to the step. Each unit reads the others as they were before the tick, and
// writes only itself, so neither the order of units nor the number of threads can change the result.
#ifndef SIM_AVOID_AVOIDANCE_H
#define SIM_AVOID_AVOIDANCE_H

#include "sim/avoid/right_of_way.h"

// What became of a unit's wish in this tick.
typedef struct Move {
    Vec to;
    Vec dash; // what is left of its step from there; see dash.h
    Courtesy courtesy;
    const Mover *blocker; // that it ran into, or NULL
    uint32_t turns;       // toward where it is going, or to its final facing
} Move;

// Sets the unit's velocities and heading. Its position is the caller's to set, once all have moved.
Move avoidance_move(const Orders *orders, const Surroundings *around);

#endif
