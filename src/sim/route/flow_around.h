// A crowd much wider than a small obstacle flows around it, as water does. Its files part before the obstacle
// like a bow wave, those beside them close up a little to make room, and behind it all spread out again.
#ifndef SIM_ROUTE_FLOW_AROUND_H
#define SIM_ROUTE_FLOW_AROUND_H

#include "sim/nav/nav.h"

enum { MOST_FILES = 64 };

// Points of files, as columns. Only obstacles before `ahead` count: the file ends or turns there.
typedef struct Files {
    uint32_t count;
    Vec at[MOST_FILES], way[MOST_FILES]; // the second need not be of length one
    float ahead[MOST_FILES];
    float slope[MOST_FILES + MOST_LANES]; // the answer, and room for a whole vector of it
} Files;

// How steeply a body at each point veers to the right, as sideways over forward. That is enough to miss what
// is in its way. Points that lie together and follow each other share one search for obstacles.
void flow_around_slopes(const Walls *walls, Stepper stepper, Files *files);

// How far the obstacles near a point shift a file that runs through it, to the right.
float flow_around_shift(const Walls *walls, Stepper stepper, Vec at, Vec way);

#endif
