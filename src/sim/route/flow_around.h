// A crowd much wider than a small obstacle flows around it, as water does. Its files part before the obstacle
// like a bow wave, those beside them close up a little to make room, and behind it all spread out again.
#ifndef SIM_ROUTE_FLOW_AROUND_H
#define SIM_ROUTE_FLOW_AROUND_H

#include "sim/nav/nav.h"

// What the obstacles near a point do to a file that runs through it, both to the right.
typedef struct Deflection {
    float shift;
    float slope; // sideways over forward, for a body that is there. It is steep enough to miss what is in its
                 // way

} Deflection;

// Only obstacles before `ahead` count: the file ends or turns there.
Deflection flow_around(const Walls *walls, Stepper stepper, Vec at, Vec way, float ahead);

#endif
