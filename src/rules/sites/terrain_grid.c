// Sampling a map with the library's queries, and Dijkstra's search over the samples.
#include "rules/sites/terrain_grid.h"

#include "rules/base/plane.h"

#include <stdlib.h>

#define LEAST_SPACING 16.0F
#define MOST_CELLS 300000.0F

enum { WAYS = 8, EVERY_WAY = (1 << WAYS) - 1, LINK_REACH_CELLS = 2 };

// Clockwise from east, so the first half lead to later cells, and each is opposite the one four on.
static const int ACROSS[WAYS] = {1, 1, 0, -1, -1, -1, 0, 1}, DOWN[WAYS] = {0, 1, 1, 1, 0, -1, -1, -1};

muster_vec terrain_grid_place(const terrain_grid *grid, uint32_t cell) {
    uint32_t column = cell % grid->columns, row = cell / grid->columns;
    return (muster_vec){((float)column + 0.5F) * grid->spacing.x, ((float)row + 0.5F) * grid->spacing.y};
}

static uint32_t neighbour(const terrain_grid *grid, uint32_t cell, int way) {
    return cell + (uint32_t)(DOWN[way] * (int)grid->columns + ACROSS[way]);
}

static float step_length(const terrain_grid *grid, int way) {
    return vec_length((muster_vec){(float)ACROSS[way] * grid->spacing.x, (float)DOWN[way] * grid->spacing.y});
}

// ---- Sampling ---------------------------------------------------------------------------------------------

static muster_overlap overlap_at(const muster_world *world, muster_vec at, float radius) {
    muster_overlap overlap = {0};
    (void)muster_shape_overlap(world, (muster_type_id){0},
                               &(muster_shape){MUSTER_SHAPE_CIRCLE, at, .radius = radius}, NULL,
                               &overlap); // a refusal leaves it not free
    return overlap;
}

// The library finds walls fast, so the areas are made the walls of a world. It gives the oldest wall, and the
// last area counts, so they go in backwards.
static muster_status sample_costs(terrain_grid *grid, const muster_world_def *map) {
    if (map->area_count == 0) return MUSTER_OK;
    muster_shape *shapes = calloc(map->area_count, sizeof *shapes);
    if (!shapes) return MUSTER_ERROR_NO_MEMORY;
    for (uint32_t i = 0; i < map->area_count; i++) shapes[i] = map->areas[map->area_count - 1 - i].shape;
    muster_world_def def = muster_world_def_default();
    def.size = map->size;
    def.walls = shapes;
    def.wall_count = map->area_count;
    muster_error error;
    muster_world *world = muster_world_create(&def, &error);
    free(shapes);
    if (!world) return error.status;
    for (uint32_t i = 0; i < grid->count; i++) {
        if (grid->cells[i].cost == 0) continue;
        uint32_t serial = overlap_at(world, terrain_grid_place(grid, i), 0.5F).wall.serial;
        if (serial) grid->cells[i].cost = map->areas[map->area_count - serial].cost;
    }
    muster_world_destroy(world);
    return MUSTER_OK;
}

static void sample_steps(terrain_grid *grid, const muster_world *world, uint32_t cell, float body_radius) {
    muster_vec from = terrain_grid_place(grid, cell);
    bool is_in_the_open = overlap_at(world, from, body_radius + step_length(grid, 1)).is_free;
    for (int way = 0; way < WAYS / 2; way++) {
        uint32_t column = cell % grid->columns + (uint32_t)ACROSS[way], next = neighbour(grid, cell, way);
        if (column >= grid->columns || next >= grid->count || grid->cells[next].cost == 0) continue;
        muster_hit hit = {0};
        if (!is_in_the_open && (muster_cast_body(world, (muster_type_id){0}, from,
                                                 terrain_grid_place(grid, next), &hit) != MUSTER_OK ||
                                hit.hit))
            continue;
        grid->cells[cell].steps |= (uint8_t)(1 << way);
        grid->cells[next].steps |= (uint8_t)(1 << (way + WAYS / 2));
    }
}

static muster_status sample_walls(terrain_grid *grid, const muster_world_def *map, float body_radius) {
    muster_error error;
    muster_world *world = muster_world_create(map, &error);
    if (!world) return error.status;
    for (uint32_t i = 0; i < grid->count; i++)
        grid->cells[i].cost = overlap_at(world, terrain_grid_place(grid, i), body_radius).is_free ? 1 : 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (grid->cells[i].cost > 0) sample_steps(grid, world, i, body_radius);
    muster_world_destroy(world);
    return MUSTER_OK;
}

static bool find_footing(const terrain_grid *grid, muster_vec at, uint32_t *cell) {
    float least = INFINITY;
    for (int down = -LINK_REACH_CELLS; down <= LINK_REACH_CELLS; down++) {
        for (int across = -LINK_REACH_CELLS; across <= LINK_REACH_CELLS; across++) {
            uint32_t column = (uint32_t)((int)(at.x / grid->spacing.x) + across);
            uint32_t row = (uint32_t)((int)(at.y / grid->spacing.y) + down),
                     near = row * grid->columns + column;
            if (column >= grid->columns || row >= grid->rows || grid->cells[near].cost == 0) continue;
            float distance = vec_distance(at, terrain_grid_place(grid, near));
            if (distance < least) *cell = near;
            least = fminf(least, distance);
        }
    }
    return least < INFINITY;
}

static bool sample_links(terrain_grid *grid, const muster_world_def *map) {
    grid->links = calloc((size_t)map->link_count + 1, sizeof *grid->links);
    for (uint32_t i = 0; grid->links && i < map->link_count; i++) {
        terrain_link link = {0};
        if (!map->links[i].both_ways || !find_footing(grid, map->links[i].from, &link.ends[0]) ||
            !find_footing(grid, map->links[i].to, &link.ends[1]))
            continue;
        grid->cells[link.ends[0]].has_link = grid->cells[link.ends[1]].has_link = true;
        grid->links[grid->link_count++] = link;
    }
    return grid->links != NULL;
}

// A chamfer transform, from the cells that a wall takes a step from.
static void measure_room(terrain_grid *grid, float body_radius) {
    for (uint32_t i = 0; i < grid->count; i++) {
        terrain_cell *cell = &grid->cells[i];
        cell->room = cell->steps == EVERY_WAY ? INFINITY : body_radius + grid->spacing.x / 2;
    }
    for (int half = 1; half >= 0; half--) {
        for (uint32_t n = 0; n < grid->count; n++) {
            uint32_t i = half ? n : grid->count - 1 - n;
            terrain_cell *cell = &grid->cells[i];
            for (int way = half * WAYS / 2; cell->steps == EVERY_WAY && way < (half + 1) * WAYS / 2; way++)
                cell->room =
                    fminf(cell->room, grid->cells[neighbour(grid, i, way)].room + step_length(grid, way));
        }
    }
}

// ---- Walking ----------------------------------------------------------------------------------------------

typedef struct search {
    const terrain_grid *grid;
    float *costs;
    float most;
    uint32_t *heap;
    uint32_t *slots; // where in the heap each cell is that has a cost
    uint32_t size;
} search;

static void seat(search *walk, uint32_t slot, uint32_t cell) {
    walk->heap[slot] = cell;
    walk->slots[cell] = slot;
}

static void offer(search *walk, uint32_t cell, float cost) {
    if (cost >= walk->costs[cell] || cost > walk->most) return;
    uint32_t slot = walk->costs[cell] == INFINITY ? walk->size++ : walk->slots[cell];
    walk->costs[cell] = cost;
    for (; slot > 0 && walk->costs[walk->heap[(slot - 1) / 2]] > cost; slot = (slot - 1) / 2)
        seat(walk, slot, walk->heap[(slot - 1) / 2]);
    seat(walk, slot, cell);
}

static uint32_t take_cheapest(search *walk) {
    uint32_t cheapest = walk->heap[0], last = walk->heap[--walk->size], slot = 0;
    for (uint32_t child = 1; child < walk->size; child = 2 * slot + 1) {
        child +=
            child + 1 < walk->size && walk->costs[walk->heap[child + 1]] < walk->costs[walk->heap[child]];
        if (walk->costs[walk->heap[child]] >= walk->costs[last]) break;
        seat(walk, slot, walk->heap[child]);
        slot = child;
    }
    seat(walk, slot, last);
    return cheapest;
}

static void offer_links(search *walk, uint32_t cell) {
    const terrain_grid *grid = walk->grid;
    for (const terrain_link *link = grid->links; link < grid->links + grid->link_count; link++) {
        if (link->ends[0] != cell && link->ends[1] != cell) continue;
        uint32_t other = link->ends[link->ends[0] == cell];
        offer(walk, other,
              walk->costs[cell] +
                  vec_distance(terrain_grid_place(grid, cell), terrain_grid_place(grid, other)));
    }
}

// Returns how many cells it came to.
static uint32_t spread(search *walk, uint32_t from) {
    const terrain_grid *grid = walk->grid;
    const float lengths[] = {step_length(grid, 0), step_length(grid, 1), step_length(grid, 2),
                             step_length(grid, 3)};
    uint32_t reached = 0;
    for (offer(walk, from, 0); walk->size; reached++) {
        uint32_t cell = take_cheapest(walk);
        for (int way = 0; way < WAYS; way++) {
            if (!(grid->cells[cell].steps >> way & 1)) continue;
            uint32_t next = neighbour(grid, cell, way);
            float rate = (grid->cells[cell].cost + grid->cells[next].cost) / 2;
            offer(walk, next, walk->costs[cell] + lengths[way % (WAYS / 2)] * rate);
        }
        if (grid->cells[cell].has_link) offer_links(walk, cell);
    }
    return reached;
}

// The caller frees the heap, which is NULL for want of memory.
static search begin_search(const terrain_grid *grid, float most, float *costs) {
    uint32_t *heap = calloc(2 * (size_t)grid->count, sizeof *heap);
    for (uint32_t i = 0; i < grid->count; i++) costs[i] = INFINITY;
    return (search){grid, costs, most, heap, heap ? heap + grid->count : NULL, 0};
}

bool terrain_grid_walk(const terrain_grid *grid, uint32_t from, float most, float *costs) {
    search walk = begin_search(grid, most, costs);
    if (!walk.heap) return false;
    spread(&walk, from);
    free(walk.heap);
    return true;
}

static bool keep_largest_piece(terrain_grid *grid, float *costs) {
    search walk = begin_search(grid, INFINITY, costs);
    if (!walk.heap) return false;
    uint32_t largest = 0, most = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t size = grid->cells[i].cost > 0 && costs[i] == INFINITY ? spread(&walk, i) : 0;
        if (size <= most) continue;
        largest = i;
        most = size;
    }
    free(walk.heap);
    if (!terrain_grid_walk(grid, largest, INFINITY, costs)) return false;
    for (uint32_t i = 0; i < grid->count; i++)
        if (costs[i] == INFINITY || grid->cells[i].cost == 0) grid->cells[i] = (terrain_cell){0};
    return true;
}

muster_status terrain_grid_sample(terrain_grid *grid, const muster_world_def *map, float body_radius) {
    float spacing = fmaxf(LEAST_SPACING, sqrtf(map->size.x * map->size.y / MOST_CELLS));
    *grid = (terrain_grid){.columns = (uint32_t)ceilf(map->size.x / spacing),
                           .rows = (uint32_t)ceilf(map->size.y / spacing)};
    grid->count = grid->columns * grid->rows;
    grid->spacing = (muster_vec){map->size.x / (float)grid->columns, map->size.y / (float)grid->rows};
    grid->cells = calloc(grid->count, sizeof *grid->cells);
    if (!grid->cells) return MUSTER_ERROR_NO_MEMORY;
    muster_status status = sample_walls(grid, map, body_radius);
    if (status == MUSTER_OK) status = sample_costs(grid, map);
    if (status != MUSTER_OK) return status;
    measure_room(grid, body_radius);
    float *costs = calloc(grid->count, sizeof *costs);
    bool is_whole = costs && sample_links(grid, map) && keep_largest_piece(grid, costs);
    free(costs);
    return is_whole ? MUSTER_OK : MUSTER_ERROR_NO_MEMORY;
}

void terrain_grid_free(terrain_grid *grid) {
    free(grid->cells);
    free(grid->links);
    *grid = (terrain_grid){0};
}
