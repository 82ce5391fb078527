// Moves the anchor: along its track, wheeling, and past other formations.
#ifndef SIM_FORMATION_ANCHOR_H
#define SIM_FORMATION_ANCHOR_H

#include "sim/formation/track.h"

// How the anchor moves in one second.
typedef struct Gait {
    float speed, turn; // radians, to the right
} Gait;

// The gait that it wants at a pace, were it to have no inertia.
Gait anchor_gait(const Formations *formations, const Formation *formation, float pace);

// `pace` is the share of its speed that the members allow. True once it has come to the end and turned.
bool anchor_advance(const Formations *formations, Formation *formation, float pace);

static inline float cruise_of(const Formations *formations, const Formation *formation) {
    return formations->orders->settings->formation_cruise * formation->slowest;
}

#endif
