// The loops that look at every pair of neighbours. They are written once, in kernels.inl, and built for each
// width of vector. Each lane does what scalar code would and only whole numbers are summed across lanes, so
// all give the same bits.
#ifndef SIM_AVOID_KERNELS_H
#define SIM_AVOID_KERNELS_H

#include "sim/units/crowd.h"

typedef struct Kernels {
    // Writes the indices of up to `capacity` neighbours. Returns how many there are.
    uint32_t (*neighbours)(const Crowd *crowd, const CrowdGrid *grid, uint32_t index, uint32_t *neighbours,
                           uint32_t capacity);
    // Lets the units in a run of the crowd coast if they may, easing by their neighbours. Writes
    // the indices of the others, and returns how many those are.
    uint32_t (*coast)(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end,
                      uint32_t *updated);
} Kernels;

extern const Kernels PORTABLE_KERNELS, AVX2_KERNELS;

const Kernels *kernels_choose(bool portable);

#endif
