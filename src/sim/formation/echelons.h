// Echelons that stand in the wrong order sort themselves out on the march. The largest block of each company,
// its main body, goes straight on, and the others go round its flanks.
#ifndef SIM_FORMATION_ECHELONS_H
#define SIM_FORMATION_ECHELONS_H

#include "sim/formation/track.h"

// All are for Formations.members.

// Whether some block stands less than half as far before or behind its main body as it should.
bool echelons_are_out_of_order(Formations *formations, const Formation *formation);

// Finds each member's way round its main body, if it needs one. Returns the pace at which those gain on it.
float echelons_find_ways_round(Formations *formations, const Formation *formation);

#endif
