// Laying out the benchmark's maps, crowds and orders.
#include "bench/workloads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PITCH = 30,        // between units as they are spawned
    EDGE = 200,        // of free ground around everything
    ROCK_SQUARE = 400, // has one rock
    // Where crowds meet each other or a wall, they are a front of companies, which grows in length and not in
    // depth, so that at any size the same share of it is in the thick of things after the same time.
    COMPANY = 500,
    RANKS = 25,
    COMPANY_DEPTH = RANKS * PITCH,
    COMPANY_WIDTH = COMPANY / RANKS * PITCH,
    FRONT_GAP = 200, // to the other crowd, or to the wall
    FRONT_MAP_WIDTH = 2 * (2 * COMPANY_DEPTH + EDGE) + FRONT_GAP,
    DOOR = 60,
    WALL = 40,
    LARGE_SIDE = 16384,
    RIDGES = 3,
    PASS = 2000,
};

static float block_side(uint32_t units) {
    return ceilf(sqrtf((float)units)) * PITCH;
}

// `gates` has two fronts, the second behind the first's goal, because one would be longer than a map can be.
static uint32_t lane_count(uint32_t units) {
    return (units + 2 * COMPANY - 1) / (2 * COMPANY);
}

static bool has_teams(workload_kind kind) {
    return kind == WORKLOAD_MELEE || kind == WORKLOAD_BATTLE;
}

static bool is_head_on(workload_kind kind) {
    return kind == WORKLOAD_CROSS || has_teams(kind) || kind == WORKLOAD_TWO_WAY;
}

static bool has_companies(workload_kind kind) {
    return is_head_on(kind) || kind == WORKLOAD_GATES;
}

static muster_vec map_size(workload_kind kind, uint32_t units) {
    if (kind == WORKLOAD_ORDER) return (muster_vec){LARGE_SIDE, LARGE_SIDE};
    if (has_companies(kind))
        return (muster_vec){FRONT_MAP_WIDTH * (kind == WORKLOAD_GATES ? 2.0F : 1.0F),
                            (float)lane_count(units) * COMPANY_WIDTH + 2 * EDGE};
    float side = block_side(units) * 1.1F + 2 * EDGE; // the places make a disc, which is wider than the block
    return (muster_vec){2 * side + 4 * EDGE, side};
}

float workload_next_share(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / (1 << 24);
}

static bool add_rocks(map_data *map, problem *error) {
    uint32_t seed = 1;
    for (int y = 0; y + ROCK_SQUARE <= (int)map->size.y; y += ROCK_SQUARE) {
        for (int x = 0; x + ROCK_SQUARE <= (int)map->size.x; x += ROCK_SQUARE) {
            muster_shape rock = {.kind = MUSTER_SHAPE_CIRCLE};
            rock.at.x = (float)x + ROCK_SQUARE * (0.25F + workload_next_share(&seed) / 2);
            rock.at.y = (float)y + ROCK_SQUARE * (0.25F + workload_next_share(&seed) / 2);
            rock.radius = 25 + 25 * workload_next_share(&seed);
            if (!map_add_wall(map, &rock, NULL, error)) return false;
        }
    }
    return true;
}

static bool add_wall_piece(map_data *map, float x, float top, float bottom, problem *error) {
    return map_add_wall(map, &(muster_shape){MUSTER_SHAPE_RECT, {x, top}, .size = {WALL, bottom - top}}, NULL,
                        error);
}

static float lane_middle(uint32_t lane) {
    return EDGE + ((float)lane + 0.5F) * COMPANY_WIDTH;
}

// One door for each company.
static bool add_doors(map_data *map, float x, uint32_t lanes, problem *error) {
    float top = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        if (!add_wall_piece(map, x, top, lane_middle(lane) - DOOR / 2.0F, error)) return false;
        top = lane_middle(lane) + DOOR / 2.0F;
    }
    return add_wall_piece(map, x, top, map->size.y, error);
}

// Their passes are at alternate ends, so the route winds over the whole map.
static bool add_ridges(map_data *map, problem *error) {
    for (int i = 0; i < RIDGES; i++) {
        float x = LARGE_SIDE * (float)(i + 1) / (RIDGES + 1), top = i % 2 ? PASS : 0;
        if (!add_wall_piece(map, x, top, top + LARGE_SIDE - PASS, error)) return false;
    }
    return true;
}

static bool add_walls(map_data *map, workload_kind kind, uint32_t units, problem *error) {
    if (kind == WORKLOAD_TWO_WAY)
        return add_doors(map, (FRONT_MAP_WIDTH - WALL) * 0.5F, lane_count(units), error);
    if (is_head_on(kind)) return true;
    if (kind != WORKLOAD_GATES)
        return add_rocks(map, error) && (kind != WORKLOAD_ORDER || add_ridges(map, error));
    return add_doors(map, FRONT_MAP_WIDTH * 0.5F, lane_count(units), error) &&
           add_doors(map, FRONT_MAP_WIDTH * 1.5F, lane_count(units), error);
}

scenario *workload_map(workload_kind kind, uint32_t units, problem *error) {
    scenario *plan = scenario_create(WORKLOAD_NAMES[kind], error);
    if (!plan) return NULL;
    plan->map.size = map_size(kind, units);
    if (add_walls(&plan->map, kind, units, error)) return plan;
    scenario_free(plan);
    return NULL;
}

typedef struct party {
    muster_block block;
    muster_vec goal;
} party;

static uint32_t party_count(workload_kind kind, uint32_t units) {
    return has_companies(kind) ? 2 * lane_count(units) : 1;
}

static party party_of(workload_kind kind, uint32_t units, uint32_t index) {
    uint32_t parties = party_count(kind, units);
    party made = {.block = {.count = (units + index) / parties, .spacing = PITCH}};
    muster_vec size = map_size(kind, units);
    if (!has_companies(kind)) {
        float middle = block_side(units) * 0.55F + EDGE;
        made.block.at = (muster_vec){middle, middle};
        made.goal = (muster_vec){size.x - middle, size.y - middle};
        return made;
    }
    bool is_second = index % 2, goes_west = is_second && is_head_on(kind);
    float centre = FRONT_MAP_WIDTH * (is_second && !goes_west ? 1.5F : 0.5F), forward = goes_west ? -1 : 1;
    made.block.columns = RANKS;
    made.block.team = has_teams(kind) && is_second;
    made.block.heading = goes_west ? 180 : 0;
    made.block.at = (muster_vec){centre - forward * (FRONT_GAP + COMPANY_DEPTH) / 2, lane_middle(index / 2)};
    made.goal = (muster_vec){centre + forward * (FRONT_GAP + 3 * COMPANY_DEPTH) / 2, made.block.at.y};
    return made;
}

// The default body, with a sword.
static bool add_fighting_type(session *play, muster_type_id *type, problem *error) {
    muster_type_def body = muster_type_def_default();
    type_traits traits = {.combat = {.health = 100, .weapon = {.reach = 6, .damage = 10, .cooldown = 1}}};
    return session_type_add(play, "foot", &body, &traits, type, error);
}

// Each party is a group, but for `melee`, where each side is. They are the session's only ones.
bool workload_spawn(session *play, workload_kind kind, uint32_t units, problem *error) {
    muster_type_id type = {0};
    if (kind == WORKLOAD_BATTLE && !add_fighting_type(play, &type, error)) return false;
    for (uint32_t i = 0; i < party_count(kind, units); i++) {
        muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
        spawn.block = party_of(kind, units, i).block;
        spawn.block.type = type;
        problem name;
        problem_set(&name, "%u", (kind == WORKLOAD_MELEE ? i % 2 : i) + 1);
        if (!session_group_add(play, name.text, &spawn.block.tag, error) ||
            !session_apply(play, &spawn, NULL, error))
            return false;
    }
    return true;
}

static bool order_approaches(session *play, problem *error) {
    for (uint32_t side = 0; side < 2; side++) {
        muster_command approach = muster_command_default(MUSTER_DO_APPROACH);
        approach.units = session_group_units(play, side, &approach.unit_count);
        approach.targets = session_group_units(play, 1 - side, &approach.target_count);
        if (!session_apply(play, &approach, NULL, error)) return false;
    }
    return true;
}

// The group's list lasts only until the next command, so it is asked for each time.
static bool order_each(session *play, uint32_t group, muster_command move, problem *error) {
    uint32_t count = move.unit_count;
    move.unit_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        move.units = session_group_units(play, group, &count) + i;
        if (!session_apply(play, &move, NULL, error)) return false;
    }
    return true;
}

bool workload_order(session *play, workload_kind kind, uint32_t units, problem *error) {
    if (kind == WORKLOAD_MELEE) return order_approaches(play, error);
    for (uint32_t i = 0; kind != WORKLOAD_REST && i < party_count(kind, units); i++) {
        muster_command move = muster_command_default(MUSTER_DO_MOVE);
        move.units = session_group_units(play, i, &move.unit_count);
        move.to = party_of(kind, units, i).goal;
        move.mode = kind == WORKLOAD_CORRIDOR ? MUSTER_MODE_CORRIDOR : MUSTER_MODE_ALLOCATION;
        move.purpose = kind == WORKLOAD_BATTLE ? PURPOSE_ATTACK : PURPOSE_NONE;
        if (!(kind == WORKLOAD_STREAMS ? order_each(play, i, move, error)
                                       : session_apply(play, &move, NULL, error)))
            return false;
    }
    return true;
}

float workload_direction(workload_kind kind, uint32_t group) {
    if (kind == WORKLOAD_REST) return 0;
    return is_head_on(kind) && group % 2 ? -1 : 1;
}

// A fight is dearest from first contact until the rear ranks have closed up. Later, most of it sleeps.
uint32_t workload_lead_ticks(workload_kind kind, bool in_a_hurry) {
    if (kind != WORKLOAD_REST && !has_teams(kind) && !in_a_hurry) return 4 * MUSTER_TICKS_PER_SECOND;
    return (is_head_on(kind) ? 3 : 1) * MUSTER_TICKS_PER_SECOND / 2;
}
