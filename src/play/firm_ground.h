// Where a squad should start on a map that has no units.
#ifndef PLAY_FIRM_GROUND_H
#define PLAY_FIRM_GROUND_H

#include "files/map/map.h"
#include "play/session.h"

// A spot on the largest piece of ground that the default type can walk over, as far from walls and costly
// areas as can be, up to `room`; of equals, the nearest to the map's middle. The type's navmesh must be
// baked. False if it is not, if there is no ground, or for want of memory.
bool firm_ground_find(const muster_world *world, const map_data *map, float room, muster_vec *place);

// The same for a session that has only prepared the type. With no ground, the place is the map's middle. It
// changes no state, unless it fails for want of memory: then the session can only be destroyed.
bool session_find_firm_ground(session *play, float room, muster_vec *place, problem *error);

#endif
