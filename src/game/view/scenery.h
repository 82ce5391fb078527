// What lies on the terrain's bare ground and walls. False is for want of memory.
#ifndef GAME_VIEW_SCENERY_H
#define GAME_VIEW_SCENERY_H

#include "game/view/terrain.h"

wall_look look_of(const map_data *map, muster_wall_id wall);
bool has_look(const map_data *map, wall_look look);

bool scenery_paint_areas(terrain *ground, pixel_box floor);

// Trees and houses. Walls that came after the map's own are new buildings.
bool scenery_paint_roofs(terrain *ground, pixel_box floor);

#endif
