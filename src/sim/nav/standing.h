// Bodies that will not make way, as routes see them: obstacles to plan around, though never a reason to
// call a destination unreachable.
#ifndef SIM_NAV_STANDING_H
#define SIM_NAV_STANDING_H

#include "sim/base/box_tree.h"

STATE_BEGIN
typedef struct StandingBody {
    Vec at;
    float radius;
    uint32_t unit;
} StandingBody;
STATE_END

typedef struct Standing {
    ARRAY(StandingBody) bodies;
    BoxTree tree;
} Standing;

bool standing_index(Standing *standing, Memory *memory); // after `bodies` has changed

// The unit of a body that a walk would touch, or NONE. A body centred on the start is the walker itself.
uint32_t standing_in_the_way(const Standing *standing, Vec from, Vec to, float radius);

#endif
