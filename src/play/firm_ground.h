// Where a squad should start on a map that has no units.
#ifndef PLAY_FIRM_GROUND_H
#define PLAY_FIRM_GROUND_H

#include "files/map/map.h"

// A spot on the largest piece of ground that the default type can walk over, as far from walls and costly
// areas as can be, up to `room`; of equals, the nearest to the map's middle. The type's navmesh must be
// baked. False if it is not, if there is no ground, or for want of memory.
bool firm_ground_find(const muster_world *world, const map_data *map, float room, muster_vec *place);

#endif
