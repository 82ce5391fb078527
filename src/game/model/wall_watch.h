// Finds where a world's walls have changed, so that only that part is painted again.
#ifndef GAME_MODEL_WALL_WATCH_H
#define GAME_MODEL_WALL_WATCH_H

#include "game/draw/geometry.h"

typedef struct known_wall {
    box bounds;
    uint32_t seen; // the survey that last found it; 0 if it is not there
} known_wall;

// Zeroed, it knows no walls.
typedef struct wall_watch {
    known_wall *walls; // by serial
    uint32_t capacity;
    uint32_t newest; // the highest serial yet
    uint32_t surveys;
    uint32_t revision;
} wall_watch;

// `changed` covers every wall that came or went since the last call, and has no width if none did.
// False for want of memory.
bool wall_watch_poll(wall_watch *known, const muster_world *world, box map, box *changed);
void wall_watch_free(wall_watch *known);

#endif
