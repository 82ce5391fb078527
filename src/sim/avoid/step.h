// The step that cannot cause an overlap, whatever anybody wants.
//
// In one tick a body may use all of the gap to a wall or a sleeper, and its share of the gap to a moving
// neighbour. Both work their shares out from the same figures, and they add up to one. So no order of moving
// and no second pass is needed, and no pressure can break it.
#ifndef SIM_AVOID_STEP_H
#define SIM_AVOID_STEP_H

#include "sim/avoid/surroundings.h"

typedef struct Step {
    Vec to;
    const Mover *blocker; // who took most from it, or NULL
} Step;

// The share of a gap that goes to one who means to close it at this speed. Whoever means to come closer gets
// more of it, so a file can march in close order.
static inline float step_gap_share(float closing, float its_closing) {
    float own = greater(closing, 0) + EVEN_SPLIT, theirs = greater(its_closing, 0) + EVEN_SPLIT;
    return clamp(own / (own + theirs), LEAST_GAP_SHARE, 1 - LEAST_GAP_SHARE);
}

Step step_safely(const Surroundings *around, Vec wanted_step);

// Whether it takes no more of any gap than the whole, and so ends in no body that it was clear of.
bool step_is_safe(const Surroundings *around, Vec to);

#endif
