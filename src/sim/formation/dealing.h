// In a street nobody can change places, so where a column begins or ends in one, its slots are dealt anew.
#ifndef SIM_FORMATION_DEALING_H
#define SIM_FORMATION_DEALING_H

#include "sim/formation/column.h"

// Lists those of Formations.members that have a slot in Formations.hands. False for want of memory.
bool dealing_gather(Formations *formations, const Formation *formation);

// The foremost members, by their hands' spots on the ground, get the foremost slots.
void dealing_by_standing(Formations *formations, const Formation *formation);

// The members keep their files, and the first to come get the places that lie deepest, seen from `entry`.
// That is a revision of its own.
void dealing_deepest_first(Formations *formations, Formation *formation, Pose entry);

// After the march: two that are in each other's way exchange their slots, if that shortens their walks. The
// trades of one tick are a revision.
void dealing_trade(Formations *formations, Formation *formation);

#endif
