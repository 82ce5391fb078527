// Spreads light over the grid from each pair of eyes.
#include "rules/skirmish/vision.h"

#include <math.h>
#include <string.h>

#define LEAST_CELL_SIZE 30.0F
#define LEAST_LIGHT 0.4F // a little under a half, so that a shadow's very edge is seen

enum { MOST_REACH = 48 }; // cells

vision_grid vision_grid_for(muster_vec map_size) {
    float cell = fmaxf(LEAST_CELL_SIZE, ceilf(fmaxf(map_size.x, map_size.y) / VISION_MOST_SIDE));
    float columns = ceilf(map_size.x / cell), rows = ceilf(map_size.y / cell);
    muster_vec origin = {(map_size.x - columns * cell) / 2, (map_size.y - rows * cell) / 2};
    return (vision_grid){origin, cell, (uint32_t)columns, (uint32_t)rows};
}

static uint32_t index_along(float offset, float cell_size, uint32_t count) {
    float index = offset / cell_size;
    return index > 0 ? (index < (float)count ? (uint32_t)index : count - 1) : 0;
}

uint32_t vision_cell_at(const vision_grid *grid, muster_vec at) {
    return index_along(at.y - grid->origin.y, grid->cell_size, grid->rows) * grid->columns +
           index_along(at.x - grid->origin.x, grid->cell_size, grid->columns);
}

// Only the middle of a cell counts, so that a wall hides if it is half a cell thick, and a door stays open.
void vision_find_screens(const vision_grid *grid, const muster_world *world, const wall_screens *screens,
                         uint32_t *opaque) {
    const float size = grid->cell_size;
    muster_shape middle = {.kind = MUSTER_SHAPE_RECT, .size = {size / 2, size / 2}};
    memset(opaque, 0, vision_word_count(grid) * sizeof *opaque);
    for (uint32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        uint32_t column = cell % grid->columns, row = cell / grid->columns;
        middle.at = (muster_vec){grid->origin.x + ((float)column + 0.25F) * size,
                                 grid->origin.y + ((float)row + 0.25F) * size};
        muster_overlap found;
        if (muster_shape_overlap(world, (muster_type_id){0}, &middle, NULL, &found) != MUSTER_OK) continue;
        uint32_t wall = found.wall.serial;
        if (wall > 0 && !(wall <= screens->wall_count && screens->is_low && screens->is_low[wall - 1]))
            vision_set_bit(opaque, cell);
    }
}

void vision_begin_look(vision *sight) {
    size_t bytes = vision_word_count(&sight->grid) * sizeof(uint32_t);
    memcpy(sight->was_seen, sight->seen, bytes);
    memcpy(sight->was_explored, sight->explored, bytes);
    memcpy(sight->seen, sight->latest, bytes);
    memset(sight->latest, 0, bytes);
}

// A quarter of what one pair of eyes sees.
typedef struct quadrant {
    int32_t first_cell;
    int32_t step_x, step_y; // from a cell to the next one outward
    int32_t room_x, room_y; // cells up to the grid's edge
    float reach;            // in cells
} quadrant;

// A cell's light is a mean of what its two inward neighbours pass on, weighted by its direction. That tends
// to the true shadow, and lets nothing through between two walls that meet at a corner.
static void light_quadrant(uint32_t *lit, const uint32_t *opaque, quadrant part) {
    float passed[MOST_REACH + 1] = {1}; // by the row before, and by this one up to x
    for (int32_t y = 0; y <= part.room_y && (float)y <= part.reach; y++) {
        int32_t last = (int32_t)sqrtf(part.reach * part.reach - (float)(y * y));
        if (last > part.room_x) last = part.room_x;
        float inner = 0;
        for (int32_t x = 0; x <= last; x++) {
            uint32_t cell = (uint32_t)(part.first_cell + y * part.step_y + x * part.step_x);
            float share = x > 0 ? (float)x / (float)(x + y) : 0;
            float light = share * inner + (1 - share) * passed[x];
            if (light > LEAST_LIGHT) vision_set_bit(lit, cell);
            passed[x] = inner = opaque && x + y > 0 && vision_bit(opaque, cell) ? 0 : light;
        }
    }
}

void vision_add(vision *sight, const uint32_t *opaque, muster_vec from, float range) {
    const vision_grid *grid = &sight->grid;
    int32_t cell = (int32_t)vision_cell_at(grid, from), columns = (int32_t)grid->columns;
    int32_t column = cell % columns, row = cell / columns;
    float reach = fminf(range / grid->cell_size + 0.5F, MOST_REACH);
    for (int corner = 0; corner < 4; corner++) {
        bool is_east = corner & 1, is_south = corner & 2;
        light_quadrant(sight->latest, opaque,
                       (quadrant){cell, is_east ? 1 : -1, is_south ? columns : -columns,
                                  is_east ? columns - 1 - column : column,
                                  is_south ? (int32_t)grid->rows - 1 - row : row, reach});
    }
}

void vision_end_look(vision *sight) {
    for (uint32_t i = 0; i < vision_word_count(&sight->grid); i++) {
        sight->seen[i] |= sight->latest[i];
        sight->explored[i] |= sight->latest[i];
    }
}

void vision_archive(vision *sight, archive *walk) {
    uint32_t *const layers[] = {sight->latest, sight->seen, sight->was_seen, sight->explored,
                                sight->was_explored};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        archive_words(walk, layers[i], vision_word_count(&sight->grid));
}
