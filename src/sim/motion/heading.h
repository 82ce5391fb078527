// Turns a unit to face the way that it goes.
#ifndef SIM_MOTION_HEADING_H
#define SIM_MOTION_HEADING_H

#include "sim/units/units.h"

void heading_follow(Units *units, uint32_t unit, Vec velocity);

#endif
