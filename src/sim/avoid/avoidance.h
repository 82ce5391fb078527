// From the regulated velocity to the step. Each unit reads the others as they were before the tick, and
// writes only itself, so neither the order of units nor the number of threads can change the result.
#ifndef SIM_AVOID_AVOIDANCE_H
#define SIM_AVOID_AVOIDANCE_H

#include "sim/avoid/surroundings.h"

enum { MOST_WAKES = 2 };

// What became of a unit's wish in this tick. Those that it names are units, or NONE.
typedef struct Move {
    Vec to;
    Vec dash; // what is left of its step from there; see dash.h
    Vec avoidance;
    uint32_t hindrance;         // who takes most from its regulated velocity
    uint32_t pusher;            // the highest rank that it has to move out of the way of
    uint32_t blocker;           // that it ran into
    uint32_t wakes[MOST_WAKES]; // sleepers that must make way for it
    uint32_t turns;             // toward where it is going, or to its final facing
} Move;

// For one that has a facing to take on its place. Whether it is there, or as good as.
bool avoidance_faces_at_last(const Orders *orders, uint32_t unit, Vec avoidance);

// Sliding along a body or a wall may take a step out of a vehicle's cone. A part of a safe step is safe.
Vec avoidance_keep_to_cone(Surroundings around, Vec faced, Vec to);

// For a unit that is hosted or knocked, once its velocities are set.
void avoidance_mind_outside_forces(Surroundings around);

// For a unit that wants more of a velocity than its step could take.
void avoidance_leave_to_dash(Surroundings around, Vec velocity, bool drives, Move *move);

#endif
