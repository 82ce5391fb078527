// Asks whether a spot is free of bodies, between the movement of one tick and the next.
#ifndef SIM_UNITS_BODIES_H
#define SIM_UNITS_BODIES_H

#include "sim/units/units.h"

// The awake units have no grid that lasts, so one is made on demand.
typedef struct AwakeBodies {
    DiscGrid grid;
    bool fresh; // whoever moves or wakes a unit clears this
} AwakeBodies;

bool bodies_refresh(AwakeBodies *awake, const Units *units);

// Keeps a fresh grid so, after these units have changed. The order of its lists then depends on its history.
void bodies_follow(AwakeBodies *awake, const Units *units, const Indices *changed);

#endif
