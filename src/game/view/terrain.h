// The ground and the walls, painted once and then scrolled.
#ifndef GAME_VIEW_TERRAIN_H
#define GAME_VIEW_TERRAIN_H

#include "game/draw/canvas.h"
#include "game/draw/mask.h"
#include "game/model/camera.h"
#include "game/model/wall_styles.h"
#include "game/model/wall_watch.h"

// Zeroed, it is empty. It is for one map: free it for another, or for a world that went back in time.
typedef struct terrain {
    canvas layer;
    float zoom;    // pixels for each world unit in the layer; 0 if it holds nothing
    int left, top; // of the layer, in pixels from the map's corner
    wall_watch changes;
    const scenario *plan; // these three only while it draws
    const map_data *map;
    const muster_world *world;
    mask walls;
} terrain;

// Covers the camera's view with the map's areas and the world's walls. False for want of memory.
bool terrain_draw(terrain *ground, canvas *target, const scenario *plan, const muster_world *world,
                  const camera *lens);
void terrain_free(terrain *ground);

// Adds the walls of these styles that touch the mask, placed as by mask_add. False for want of memory.
bool mask_add_walls(mask *shapes, const map_data *map, const muster_world *world, uint32_t styles, float zoom,
                    vec corner);

#endif
