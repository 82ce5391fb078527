// Congestion: where units went slower than they wanted to, summed over the last minute or so.
#ifndef GAME_MODEL_HEAT_H
#define GAME_MODEL_HEAT_H

#include "game/draw/geometry.h"
#include "muster_inspect.h"

enum { HEAT_MOST_CELLS = 512 }; // along the map's longer side

typedef struct heat {
    float cell; // world units
    int columns, rows;
    float *lost_seconds; // at each (column * cell, row * cell)
} heat;

bool heat_create(heat *map, vec map_size);
void heat_free(heat *map);
void heat_clear(heat *map);
void heat_observe(heat *map, const muster_bodies *bodies, uint32_t tick);

#endif
