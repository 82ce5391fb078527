// Sine and arctangent of our own, because the C library's differ between machines.
#ifndef SIM_BASE_ANGLE_H
#define SIM_BASE_ANGLE_H

#include "sim/base/vec.h"

#define RADIANS_PER_DEGREE 0.017453292f

Vec angle_to_direction(float degrees);
float angle_of(Vec direction); // degrees, from 0 up to 360

#endif
