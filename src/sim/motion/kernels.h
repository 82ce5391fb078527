// The loops that look at every pair of neighbours. They are written once, in kernels.inl, and built for each
// width of vector. Each lane does what scalar code would and only whole numbers are summed across lanes, so
// all give the same bits.
#ifndef SIM_MOTION_KERNELS_H
#define SIM_MOTION_KERNELS_H

#include "sim/units/crowd.h"

#define BODY_SKIN 0.02f       // covers the rounding of positions
#define EVEN_SPLIT 1.0f       // units a second: below this both count as standing
#define LEAST_GAP_SHARE 0.05f // of the gap between two bodies, that each may use in one tick
#define SLACK_RADII 0.25f     // of the smaller body, kept by the one that gives way

typedef struct Kernels {
    // Writes the indices of up to `capacity` neighbours. Returns how many there are.
    uint32_t (*neighbours)(const Crowd *crowd, uint32_t index, uint32_t *neighbours, uint32_t capacity);
    // Lets the units in a run of the crowd coast if they may, easing by their neighbours. Writes
    // the indices of the others, and returns how many those are.
    uint32_t (*coast)(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end,
                      uint32_t *thinkers);
} Kernels;

extern const Kernels PORTABLE_KERNELS, AVX2_KERNELS;

const Kernels *kernels_choose(bool portable);

#endif
