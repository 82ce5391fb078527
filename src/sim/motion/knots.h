// Undoes knots. When pushing gets nowhere, those who are pushed have no way to give, so they get the right of
// way and the pusher backs off: out of a dead end, or out of a ring of units that wait on each other.
#ifndef SIM_MOTION_KNOTS_H
#define SIM_MOTION_KNOTS_H

#include "sim/motion/surroundings.h"

// Starts, steers and ends the unit's own turn at the right of way.
void knots_judge(const Orders *orders, const Surroundings *around);

#endif
