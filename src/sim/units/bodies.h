// Asks whether a spot is free of bodies, between the movement of one tick and the next.
#ifndef SIM_UNITS_BODIES_H
#define SIM_UNITS_BODIES_H

#include "sim/units/units.h"

// Scratch that is wanted now and then is given back when it has not been for this long.
enum { SCRATCH_IDLE_TICKS = MUSTER_TICKS_PER_SECOND };

// The awake units have no grid that lasts, so one is made on demand.
typedef struct AwakeBodies {
    DiscGrid grid;
    bool fresh; // whoever moves or wakes a unit clears this
    uint32_t used_tick;
} AwakeBodies;

bool bodies_refresh(AwakeBodies *awake, const Units *units);

// Keeps a fresh grid so, after these units have changed. The order of its lists then depends on its history.
void bodies_follow(AwakeBodies *awake, const Units *units, const Indices *changed);

// Once a tick: gives a large grid back if it is idle.
void bodies_rest(AwakeBodies *awake, const Units *units);

#endif
