// A town with a house on each lot, and a few units at rest. Towers go up at its street corners.
#include "bench/building.h"

#include <math.h>
#include <stdlib.h>

#define LOT 204.8F

enum { HOUSE = 60, TOWER = 40, VERGE = 20, LEEWAY = 80, UNITS = 100 };
enum { SMALL_LOTS = 10, LARGE_LOTS = 40, BATCH = 1000, TOWERS = 40, QUICK_TOWERS = 10 };
enum { POSTS = 100000, QUICK_POSTS = 1000, POST = 16, POST_PITCH = 64 };
enum { CORNER_STRIDE = 37 }; // shares no factor with the number of corners, so none comes twice

static muster_shape house_on(uint32_t lot, uint32_t lots, uint32_t *seed) {
    uint32_t column = lot % lots, row = lot / lots;
    muster_shape house = {MUSTER_SHAPE_RECT, .size = {HOUSE, HOUSE}};
    house.at.x = (float)column * LOT + VERGE + LEEWAY * workload_next_share(seed);
    house.at.y = (float)row * LOT + VERGE + LEEWAY * workload_next_share(seed);
    return house;
}

static muster_shape tower(uint32_t number, uint32_t lots) {
    uint32_t across = lots - 1, corner = number * CORNER_STRIDE % (across * across);
    uint32_t column = 1 + corner % across, row = 1 + corner / across;
    return (muster_shape){MUSTER_SHAPE_RECT,
                          {(float)column * LOT - 1.5F * VERGE, (float)row * LOT - 1.5F * VERGE},
                          .size = {TOWER, TOWER}};
}

static muster_world *found_town(const trial *manner, uint32_t lots, uint32_t towers, muster_error *fault) {
    muster_world_def def = muster_world_def_default();
    muster_shape *walls = calloc((size_t)lots * lots + towers, sizeof *walls);
    if (!walls) return NULL;
    for (uint32_t seed = 1; def.wall_count < lots * lots; def.wall_count++)
        walls[def.wall_count] = house_on(def.wall_count, lots, &seed);
    for (uint32_t i = 0; i < towers; i++) walls[def.wall_count++] = tower(i, lots);
    def.size = (muster_vec){(float)lots * LOT, (float)lots * LOT};
    def.walls = walls;
    def.threads = manner->threads ? manner->threads : 1;
    muster_world *world = muster_world_create(&def, fault);
    free(walls);
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = UNITS;
    spawn.block.at = (muster_vec){def.size.x / 2, def.size.y / 2};
    if (world && muster_apply(world, &spawn, NULL, fault) == MUSTER_OK && muster_step(world) == MUSTER_OK)
        return world;
    muster_world_destroy(world);
    return NULL;
}

static bool build_towers(muster_world *world, uint32_t lots, uint32_t first, uint32_t count,
                         muster_error *fault) {
    muster_command add = muster_command_default(MUSTER_DO_ADD_WALL);
    for (uint32_t i = first; i < first + count; i++) {
        add.shape = tower(i, lots);
        if (muster_apply(world, &add, NULL, fault) != MUSTER_OK) return false;
    }
    return muster_step(world) == MUSTER_OK;
}

static bool send_one_in(muster_world *world, float side, muster_error *fault) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN),
                   move = muster_command_default(MUSTER_DO_MOVE);
    muster_outcome spawned;
    spawn.block.at = (muster_vec){VERGE, VERGE};
    move.units = &spawned.first_unit;
    move.unit_count = 1;
    move.to = (muster_vec){side / 2, side / 2};
    return muster_apply(world, &spawn, &spawned, fault) == MUSTER_OK &&
           muster_apply(world, &move, NULL, fault) == MUSTER_OK && muster_step(world) == MUSTER_OK;
}

// The map is `walls` of tools/load-cost.
static bool load_posts(const trial *manner, building_row *row, problem *error) {
    uint32_t count = manner->quick ? QUICK_POSTS : POSTS, columns = (uint32_t)ceil(sqrt(count));
    *row = (building_row){(columns + 1) * POST_PITCH, .map_walls = count};
    muster_shape *posts = calloc(count, sizeof *posts);
    if (!posts) return FAIL_NO_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = (i % columns + 1) * POST_PITCH, y = (i / columns + 1) * POST_PITCH;
        posts[i] = (muster_shape){MUSTER_SHAPE_RECT, {(float)x, (float)y}, .size = {POST, POST}};
    }
    muster_world_def def = muster_world_def_default();
    def.size = (muster_vec){(float)row->map_side, (float)row->map_side};
    def.walls = posts;
    def.wall_count = count;
    def.threads = manner->threads ? manner->threads : 1;
    muster_error fault = {.message = "out of memory"};
    double began = trial_milliseconds(manner);
    muster_world *world = muster_world_create(&def, &fault);
    bool loaded = world && send_one_in(world, def.size.x, &fault);
    row->ms = trial_milliseconds(manner) - began;
    muster_world_destroy(world);
    free(posts);
    return loaded || FAIL(error, "build, %s: %s", BUILDING_NAMES[BUILDING_LOAD], fault.message);
}

bool building_run(const trial *manner, building_case which, building_row *row, problem *error) {
    if (which == BUILDING_LOAD) return load_posts(manner, row, error);
    uint32_t lots = which == BUILDING_SMALL ? SMALL_LOTS : LARGE_LOTS,
             in_map = which == BUILDING_IN_MAP ? BATCH : 0;
    uint32_t rounds = which >= BUILDING_BATCH ? 1 : manner->quick ? QUICK_TOWERS : TOWERS;
    *row = (building_row){(uint32_t)((float)lots * LOT), lots * lots + in_map,
                          .added = which == BUILDING_BATCH ? BATCH : !in_map};
    muster_error fault = {.message = "out of memory"};
    double began = trial_milliseconds(manner);
    muster_world *world = found_town(manner, lots, in_map, &fault);
    if (!in_map) began = trial_milliseconds(manner);
    bool built = world;
    for (uint32_t round = 0; built && round < rounds; round++)
        built = build_towers(world, lots, round * row->added, row->added, &fault);
    row->ms = (trial_milliseconds(manner) - began) / rounds;
    muster_world_destroy(world);
    return built || FAIL(error, "build, %s: %s", BUILDING_NAMES[which], fault.message);
}
