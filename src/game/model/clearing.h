// Finds open ground on a map, to put the first squad on.
#ifndef GAME_MODEL_CLEARING_H
#define GAME_MODEL_CLEARING_H

#include "files/map/map.h"
#include "game/draw/geometry.h"

// The middle of the widest open place. False for want of memory.
bool clearing_find(const map_data *map, vec *place);

#endif
