// Who may keep a velocity without thinking, and for how long. The way ahead is checked once against the walls
// and the sleepers, and on every tick against the units that are awake.
#ifndef SIM_MOTION_COASTING_H
#define SIM_MOTION_COASTING_H

#include "sim/motion/motion.h"

// After a unit has chosen its velocity, and been judged.
void coasting_grant(const Orders *orders, const Surroundings *around, const Courtesy *courtesy,
                    const Proposal *proposal);

// Stops those who might run into a unit that has come to rest since their way was checked.
void coasting_mind_sleepers(const Crowd *crowd, Units *units);

#endif
