// What lies on the terrain's bare ground and walls. False is for want of memory.
#ifndef GAME_VIEW_SCENERY_H
#define GAME_VIEW_SCENERY_H

#include "game/view/terrain.h"

bool scenery_paint_areas(terrain *ground, pixel_box floor);

// Trees, houses, gates and barriers.
bool scenery_paint_roofs(terrain *ground, pixel_box floor);

#endif
