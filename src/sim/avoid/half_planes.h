// Finds the vector nearest a wanted one that keeps within a set of half-planes.
#ifndef SIM_AVOID_HALF_PLANES_H
#define SIM_AVOID_HALF_PLANES_H

#include "sim/base/vec.h"

enum { MOST_HALF_PLANES = 97 };

// dot(vector, toward) must not exceed `most`.
typedef struct HalfPlane {
    Vec toward; // a unit vector
    float most;
    uint32_t source; // the neighbour that it comes from, or NONE for a wall
} HalfPlane;

typedef struct HalfPlanes {
    uint32_t count;
    HalfPlane list[MOST_HALF_PLANES];
} HalfPlanes;

// Earlier limits come first: one that cannot be met with them is met as nearly as they allow.
// The result is no longer than `longest`, if `preferred` is not.
Vec half_planes_solve(const HalfPlanes *limits, Vec wanted, float longest);

#endif
