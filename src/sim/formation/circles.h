// The circle of one company, among several blocks.
#ifndef SIM_FORMATION_CIRCLES_H
#define SIM_FORMATION_CIRCLES_H

#include "sim/formation/layouts.h"

// Writes the seats of the company's blocks, with the lower echelons in front.
void circles_seat(const Company *company, Seat *seats);

#endif
