// Drawing a world's walls into the cells of the peer's tiles.
#include "bench/peer_ground.h"

#include "files/map/shapes.h"
#include "muster_inspect.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum { GROUND = 1 };

typedef struct tile_canvas {
    muster_vec low; // of its border
    float cell;
    uint8_t cells[CROWD_TILE_SPAN * CROWD_TILE_SPAN];
} tile_canvas;

static muster_vec centre_of(const tile_canvas *tile, int x, int y) {
    return (muster_vec){tile->low.x + ((float)x + 0.5F) * tile->cell,
                        tile->low.y + ((float)y + 0.5F) * tile->cell};
}

static int cell_at(const tile_canvas *tile, float offset) {
    return (int)fminf(fmaxf(offset / tile->cell, 0), CROWD_TILE_SPAN - 1);
}

// A wall thinner than a cell could pass between two centres, so its outline is drawn too.
static void draw_edge(tile_canvas *tile, muster_vec a, muster_vec b) {
    int steps = (int)(2 * hypotf(b.x - a.x, b.y - a.y) / tile->cell) + 1;
    for (int step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        float x = (a.x + (b.x - a.x) * share - tile->low.x) / tile->cell;
        float y = (a.y + (b.y - a.y) * share - tile->low.y) / tile->cell;
        if (x >= 0 && y >= 0 && x < CROWD_TILE_SPAN && y < CROWD_TILE_SPAN)
            tile->cells[(int)y * CROWD_TILE_SPAN + (int)x] = 0;
    }
}

// Twice a polygon's area over its perimeter, which is the width of a long thin one.
static float thickness_of(const muster_shape *shape) {
    double area = 0, perimeter = 0;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        muster_vec a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        area += (double)a.x * b.y - (double)a.y * b.x;
        perimeter += hypotf(b.x - a.x, b.y - a.y);
    }
    return shape->point_count ? (float)(fabs(area) / perimeter) : 2 * shape->radius;
}

static void draw_wall(void *context, muster_wall_id wall, const muster_shape *shape) {
    (void)wall;
    tile_canvas *tile = context;
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    for (int y = cell_at(tile, low.y - tile->low.y); y <= cell_at(tile, high.y - tile->low.y); y++) {
        for (int x = cell_at(tile, low.x - tile->low.x); x <= cell_at(tile, high.x - tile->low.x); x++) {
            if (shape_covers(shape, centre_of(tile, x, y))) tile->cells[y * CROWD_TILE_SPAN + x] = 0;
        }
    }
    if (thickness_of(shape) >= 2 * tile->cell) return;
    for (uint32_t i = 0; i < shape->point_count; i++)
        draw_edge(tile, shape->points[i], shape->points[(i + 1) % shape->point_count]);
}

void peer_ground_measure(crowd_def *def, muster_vec size) {
    float width = def->radius / (float)def->cells * CROWD_TILE_CELLS;
    def->columns = (uint32_t)ceilf(size.x / width);
    def->rows = (uint32_t)ceilf(size.y / width);
}

// One mesh serves every type, so routes go by the areas' own costs. A later area is drawn over an earlier.
static void draw_area(tile_canvas *tile, const muster_area *area) {
    uint8_t mark =
        (uint8_t)(GROUND + fminf(ceilf((area->cost - 1) * CROWD_STEPS_PER_COST), CROWD_MOST_COST_STEPS));
    muster_vec low, high;
    shape_extent(&area->shape, &low, &high);
    for (int y = cell_at(tile, low.y - tile->low.y); y <= cell_at(tile, high.y - tile->low.y); y++) {
        for (int x = cell_at(tile, low.x - tile->low.x); x <= cell_at(tile, high.x - tile->low.x); x++) {
            uint8_t *cell = &tile->cells[y * CROWD_TILE_SPAN + x];
            if (*cell && shape_covers(&area->shape, centre_of(tile, x, y))) *cell = mark;
        }
    }
}

float peer_ground_cost(const session *play, muster_type_id type, muster_vec at) {
    const map_data *map = &session_scenario(play)->map;
    for (uint32_t area = map->area_count; area-- > 0;) {
        if (shape_covers(&map->areas[area].shape, at)) return session_type_cost(play, type, area);
    }
    return 1;
}

void peer_ground_free(peer_ground *ground) {
    free(ground->hashes);
    *ground = (peer_ground){0};
}

bool peer_ground_bake(peer_ground *ground, crowd *agents, const crowd_def *def, const session *play) {
    const muster_world *world = session_world(play);
    const map_data *map = &session_scenario(play)->map;
    muster_vec size = map->size;
    if (!ground->hashes) ground->hashes = calloc((size_t)def->columns * def->rows, sizeof *ground->hashes);
    if (!ground->hashes) return false;
    tile_canvas tile = {.cell = def->radius / (float)def->cells};
    for (uint32_t i = 0; i < def->columns * def->rows; i++) {
        uint32_t column = i % def->columns, row = i / def->columns;
        tile.low = (muster_vec){((float)column * CROWD_TILE_CELLS - CROWD_TILE_BORDER) * tile.cell,
                                ((float)row * CROWD_TILE_CELLS - CROWD_TILE_BORDER) * tile.cell};
        for (int cell = 0; cell < CROWD_TILE_SPAN * CROWD_TILE_SPAN; cell++) {
            muster_vec at = centre_of(&tile, cell % CROWD_TILE_SPAN, cell / CROWD_TILE_SPAN);
            tile.cells[cell] = at.x > 0 && at.y > 0 && at.x < size.x && at.y < size.y ? GROUND : 0;
        }
        muster_vec high = centre_of(&tile, CROWD_TILE_SPAN, CROWD_TILE_SPAN);
        for (uint32_t area = 0; area < map->area_count; area++) draw_area(&tile, &map->areas[area]);
        if (muster_inspect_walls(world, tile.low, high, draw_wall, &tile) != MUSTER_OK) return false;
        uint64_t hash = XXH3_64bits(tile.cells, sizeof tile.cells);
        if (hash != ground->hashes[i] && !crowd_bake_tile(agents, column, row, tile.cells)) return false;
        ground->hashes[i] = hash;
    }
    ground->map_revision = muster_inspect_map_revision(world);
    return true;
}
