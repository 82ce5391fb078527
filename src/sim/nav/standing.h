// Bodies that will not make way, as routes see them: obstacles to plan around, though never a reason to
// call a destination unreachable.
#ifndef SIM_NAV_STANDING_H
#define SIM_NAV_STANDING_H

#include "sim/base/box_tree.h"
#include "sim/base/layers.h"

STATE_BEGIN
// What decides who makes way for a walker. A team of NONE makes way for nobody, and nobody for it.
typedef struct PushPriority {
    uint32_t team;
    int32_t priority;
    uint32_t order; // or 0. Its members make way for each other, or they could wall each other's places in
    LayerRange layers;
} PushPriority;

typedef struct StandingBody {
    Vec at;
    float radius;
    uint32_t unit;
    PushPriority push;
} StandingBody;
STATE_END

typedef struct Standing {
    ARRAY(StandingBody) bodies;
    BoxTree tree;
} Standing;

// One that the walker does not meet is as good as one that makes way.
static inline bool push_yields(PushPriority resting, PushPriority walker) {
    if (!layer_ranges_meet(resting.layers, walker.layers)) return true;
    if (resting.team == NONE) return false;
    return (resting.order && resting.order == walker.order) ||
           (resting.team == walker.team && resting.priority <= walker.priority);
}

bool standing_index(Standing *standing, Memory *memory); // after `bodies` has changed

// The unit of a body that a walk would touch, or NONE. A body centred on the start is the walker itself.
uint32_t standing_in_the_way(const Standing *standing, PushPriority walker, Vec from, Vec to, float radius);

// Whether there is any such body, for a fan of walks by one walker. `last` is NULL at first, and keeps the
// body that blocked an earlier walk, since that mostly blocks the next one too.
bool standing_blocks(const Standing *standing, PushPriority walker, Vec from, Vec to, float radius,
                     const StandingBody **last);

// Whether one would touch a body on this spot, even from its very centre.
static inline bool standing_covers(const Standing *standing, PushPriority walker, Vec spot, float radius) {
    return standing_in_the_way(standing, walker, add(spot, vec(0.01f, 0)), spot, radius) != NONE;
}

#endif
