// Finds free ground for bodies that are put down: spawned or teleported.
#ifndef SIM_WORLD_FOOTING_H
#define SIM_WORLD_FOOTING_H

#include <float.h>

#include "sim/world/world.h"

typedef struct Footing {
    Vec at; // where it is wanted, and then where it goes
    uint32_t size_class;
    uint32_t layer; // of its body
    uint32_t region;
    bool displaced;
} Footing;

// Each body keeps its spot if that is free, and else gets the nearest free ground on foot. The units in
// muster_world.members are taken to have left theirs. It moves nothing.
//
// With a muster_world.coming_wall, ground under that is not free, though it can still be walked over.
muster_status footing_find(muster_world *world, Footing *footings, uint32_t count, muster_error *error);

// Whether a body could be put down just there. The awake bodies must be fresh.
bool footing_is_free(muster_world *world, uint32_t layer, Vec at, float radius);

// A step that coordinates up to this size can take exactly.
static inline float footing_grain(float size) {
    int exponent;
    (void)frexpf(size, &exponent);
    return ldexpf(1, exponent - FLT_MANT_DIG);
}

#endif
