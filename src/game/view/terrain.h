// The ground and the walls, painted once and then scrolled.
#ifndef GAME_VIEW_TERRAIN_H
#define GAME_VIEW_TERRAIN_H

#include "files/map.h"
#include "game/draw/canvas.h"
#include "game/draw/mask.h"
#include "game/model/camera.h"

// Zeroed, it is empty. It is for one map: free it when the map changes.
typedef struct terrain {
    canvas layer;
    float zoom;    // pixels for each world unit in the layer; 0 if it holds nothing
    int left, top; // of the layer, in pixels from the map's corner
    box *wall_bounds;
    mask walls;
} terrain;

// Covers the camera's view. False for want of memory.
bool terrain_draw(terrain *ground, canvas *target, const map_data *map, const camera *lens);
void terrain_free(terrain *ground);

#endif
