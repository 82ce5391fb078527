// What a change of the map means for the orders under way. Each order looks at the changes at most once a
// `repath_cooldown`, and only the members that they touch ask for anything, walking on meanwhile:
//
// - a place under a wall is given up for another, and a route through one is drawn again;
// - when a wall goes, the stalled try again, those with no place ask again, and an order that is short
//   goes on to its click if that is now in reach. Once it has arrived, only if a wall had cut it short.
#ifndef SIM_WORLD_REPAIRS_H
#define SIM_WORLD_REPAIRS_H

#include "sim/world/world.h"

void repairs_note(muster_world *world, Box changed, bool opened);
void repairs_run(muster_world *world); // before planning

#endif
