// Moves the anchor: along its track, wheeling, past other formations, and through release and reform.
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

// Why the formation has to break ranks now, if it does.
muster_trigger anchor_check_ahead(const Formations *formations, Formation *formation);

// Whether a hedge stands in the footprint, or between it and the anchor.
bool anchor_is_hedged(const Formations *formations, const Formation *formation, Pose pose);

// Puts the anchor where the formation will form again. That is the end, if there is no room before.
void anchor_go_to_reform(const Formations *formations, Formation *formation);

#endif
