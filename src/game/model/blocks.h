// Where a scenario's blocks would stand, for pictures that are made without spawning them.
#ifndef GAME_MODEL_BLOCKS_H
#define GAME_MODEL_BLOCKS_H

#include "files/scenario/scenario.h"
#include "game/draw/geometry.h"

typedef struct block_grid {
    muster_type_def type;
    uint32_t columns;
    float pitch;
    box bounds;
} block_grid;

block_grid block_grid_of(const scenario *plan, const muster_block *block);
vec block_grid_place(const block_grid *grid, uint32_t index);

bool blocks_have_teams(const scenario *plan);

#endif
