// The work that is done for every pair of neighbours, with a unit in each lane of a vector. It is written
// once, in the .inl files, and built for each width. Each lane does what scalar code would and never depends
// on another, so all widths give the same bits.
#ifndef SIM_AVOID_KERNELS_H
#define SIM_AVOID_KERNELS_H

#include "sim/avoid/avoidance.h"

typedef struct Scene {
    const Orders *orders;
    const Crowd *crowd;
    const Snapshot *snapshots; // by unit
} Scene;

// Is handed each batch with its moves. `first` is the place of its first unit in the run.
typedef void (*BatchJudge)(void *context, uint32_t first, const Batch *batch, const Move *moves);

typedef struct Kernels {
    // Moves the units in a run of the crowd that are not due for an update. Some may turn out to be.
    void (*coast)(const Crowd *crowd, const Units *units, uint32_t begin, uint32_t end, bool *is_due);
    // Sets the velocities and headings of the units at some rising indices in the crowd. Their positions are
    // the caller's to set, once all have moved.
    void (*update)(const Scene *scene, const uint32_t *indices, uint32_t count, BatchJudge judge,
                   void *context);
} Kernels;

extern const Kernels PORTABLE_KERNELS, AVX2_KERNELS;

const Kernels *kernels_choose(bool portable);

#endif
