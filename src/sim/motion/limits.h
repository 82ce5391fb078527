// Finds the vector nearest a wanted one that keeps within a set of half-planes.
#ifndef SIM_MOTION_LIMITS_H
#define SIM_MOTION_LIMITS_H

#include "sim/base/vec.h"

enum { MOST_LIMITS = 97 };

// dot(vector, toward) must not exceed `most`.
typedef struct Limit {
    Vec toward; // a unit vector
    float most;
    uint32_t source; // the neighbour that it comes from, or NONE for a wall
} Limit;

typedef struct Limits {
    uint32_t count;
    Limit list[MOST_LIMITS];
} Limits;

// Earlier limits come first: one that cannot be met with them is met as nearly as they allow.
// The result is no longer than `longest`, if `wanted` is not.
Vec limits_solve(const Limits *limits, Vec wanted, float longest);

#endif
