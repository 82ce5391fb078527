// Lays a block out as a spawn does on open ground.
#include "game/model/blocks.h"

#define SPACING_BEYOND_BODIES 10.0F

block_grid block_grid_of(const scenario *plan, const muster_block *block) {
    block_grid grid = {block->type.serial ? plan->types[block->type.serial - 1] : plan->default_type,
                       .columns = block->columns};
    uint32_t count = block->count ? block->count : 1;
    if (!grid.columns) grid.columns = (uint32_t)ceil_int(sqrtf((float)count));
    uint32_t rows = (count + grid.columns - 1) / grid.columns;
    grid.pitch = block->spacing < 0 ? 2 * grid.type.radius + SPACING_BEYOND_BODIES
                                    : greater(block->spacing, 2 * grid.type.radius);
    grid.bounds =
        box_centred(box_around(block->at, 0), (float)grid.columns * grid.pitch, (float)rows * grid.pitch);
    return grid;
}

vec block_grid_place(const block_grid *grid, uint32_t index) {
    uint32_t row = index / grid->columns;
    return vec_advance(box_corner(grid->bounds),
                       (vec){(float)(index % grid->columns) + 0.5F, (float)row + 0.5F}, grid->pitch);
}

bool blocks_have_teams(const scenario *plan) {
    for (uint32_t i = 1; i < plan->block_count; i++)
        if (plan->blocks[i].team != plan->blocks[0].team) return true;
    return false;
}
