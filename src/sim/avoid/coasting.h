// Who may keep a velocity without thinking, and for how long. The way ahead is checked once against the walls
// and the sleepers, and on every tick against the units that are awake.
#ifndef SIM_AVOID_COASTING_H
#define SIM_AVOID_COASTING_H

#include "sim/avoid/avoidance.h"

// After a unit has chosen its velocity, and been judged.
void coasting_grant(const Orders *orders, const Surroundings *around, const Move *move);

// Stops those who might run into a unit that has come to rest since their way was checked.
void coasting_mind_sleepers(const Crowd *crowd, Units *units);

#endif
