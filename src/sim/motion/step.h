// The step that cannot cause an overlap, whatever anybody wants.
//
// In one tick a body may use all of the gap to a wall or a sleeper, and its share of the gap to a moving
// neighbour. Both work their shares out from the same figures, and they add up to one. So no order of moving
// and no second pass is needed, and no pressure can break it.
#ifndef SIM_MOTION_STEP_H
#define SIM_MOTION_STEP_H

#include "sim/motion/surroundings.h"

typedef struct Step {
    Vec to;
    const Mover *blocker; // who took most from it, or NULL
} Step;

Step step_safely(const Surroundings *around, Vec wanted_step);

#endif
