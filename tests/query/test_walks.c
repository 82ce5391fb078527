// The queries that use the navmesh, against a fine grid and against building the wall.
#include "query/survey.h"

enum {
    RADIUS = 10,
    WIDTH = 800,
    HEIGHT = 600,
    PITCH = 2,
    COLUMNS = WIDTH / PITCH,
    CELLS = COLUMNS * (HEIGHT / PITCH)
};
enum { LONGEST_STEP = 4 }; // in cells; with these directions a grid's way is at most 0.8% too long

static float room[CELLS], way[CELLS];

static muster_vec centre_of(int cell) {
    int column = cell % COLUMNS, row = cell / COLUMNS;
    return AT((column + 0.5) * PITCH, (row + 0.5) * PITCH);
}

static int cell_at(muster_vec at) {
    return (int)(at.y / PITCH) * COLUMNS + (int)(at.x / PITCH);
}

// Relaxes until nothing changes, over the cells with that much room. A step is too short to cross a wall.
static void measure_grid(int start, double least_room) {
    static int queue[CELLS];
    static bool queued[CELLS];
    for (int cell = 0; cell < CELLS; cell++) way[cell] = INFINITY;
    way[start] = 0;
    queue[0] = start;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        int cell = queue[head % CELLS];
        queued[cell] = false;
        for (int y = -LONGEST_STEP; y <= LONGEST_STEP; y++)
            for (int x = -LONGEST_STEP; x <= LONGEST_STEP; x++) {
                int next = cell + y * COLUMNS + x; // a cell with room is farther than a step from the edge
                float length = way[cell] + PITCH * sqrtf((float)(x * x + y * y));
                if (room[next] < least_room || room[cell + y / 2 * COLUMNS + x / 2] < least_room ||
                    length > way[next] - 0.01f)
                    continue;
                way[next] = length;
                if (!queued[next]) queue[tail++ % CELLS] = next;
                queued[next] = true;
            }
    }
}

static Arena *cluttered(uint32_t *seed, bool has_links) {
    Arena *arena = arena_new(WIDTH, HEIGHT);
    add_clutter(&arena->terrain, seed, 10 + next_random(seed) % 25, 220);
    if (has_links) add_random_terrain(&arena->terrain, seed);
    bake_for(arena_open(arena), PLAIN);
    return arena;
}

static muster_vec open_point(uint32_t *seed, const Terrain *terrain) {
    for (;;) {
        muster_vec at = centre_of((int)(next_random(seed) % CELLS));
        if (clearance(terrain, at) > 1.5 * RADIUS) return at;
    }
}

static bool can_reach(const Arena *arena, muster_vec from, muster_vec to) {
    bool reachable;
    assert_int_equal(muster_can_reach(arena->world, PLAIN, from, to, &reachable), MUSTER_OK);
    return reachable;
}

static muster_walk walk_of(const Arena *arena, muster_type_id type, muster_vec from, muster_vec to) {
    muster_walk walk;
    assert_int_equal(muster_measure_walk(arena->world, type, from, to, &walk), MUSTER_OK);
    return walk;
}

static bool would_cut(const Arena *arena, muster_shape wall, muster_vec from, muster_vec to) {
    bool cuts;
    assert_int_equal(muster_would_cut(arena->world, PLAIN, &wall, 0, from, to, &cuts), MUSTER_OK);
    return cuts;
}

static void check_ground(const Arena *arena, muster_vec at) {
    muster_vec ground;
    assert_int_equal(muster_nearest_ground(arena->world, PLAIN, at, &ground), MUSTER_OK);
    assert_true(clearance(&arena->terrain, ground) > RADIUS - ROUNDING);
    double nearest = INFINITY; // of the ground that is sure to be baked
    for (int cell = 0; cell < CELLS; cell++)
        if (room[cell] > 1.25 * RADIUS) nearest = fmin(nearest, apart(at, centre_of(cell)));
    assert_true(apart(at, ground) <=
                (clearance(&arena->terrain, at) > 1.25 * RADIUS ? 0 : nearest + RADIUS / 2.0));
}

// Between 2 and 2.5 radii a gap may be open or not, so the truth lies between two grids.
static void walks_agree_with_a_fine_grid(void **state) {
    (void)state;
    static float at_best[CELLS];
    Seeds seeds = seeds_to_try(8);
    uint32_t detours = 0;
    double walked = 0, by_grid = 0;
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919;
        Arena *arena = cluttered(&seed, false);
        for (int cell = 0; cell < CELLS; cell++)
            room[cell] = (float)clearance(&arena->terrain, centre_of(cell));
        muster_vec from = open_point(&seed, &arena->terrain);
        measure_grid(cell_at(from), RADIUS - 1.5);
        memcpy(at_best, way, sizeof way);
        measure_grid(cell_at(from), 1.25 * RADIUS + 1);
        for (int i = 0; i < 100; i++) {
            muster_vec to = open_point(&seed, &arena->terrain);
            muster_walk walk = walk_of(arena, PLAIN, from, to);
            double least = at_best[cell_at(to)], most = way[cell_at(to)];
            assert_int_equal(walk.reachable, can_reach(arena, from, to));
            assert_true(walk.reachable ? isfinite(least) : !isfinite(most));
            if (i % 10 == 0) check_ground(arena, random_point(&seed, &arena->terrain));
            if (!walk.reachable) continue;
            assert_true(walk.length >= 0.99 * least && walk.cost == walk.length);
            assert_true(walk.length < 1.05 * most + 6 * RADIUS);
            walked += isfinite(most) ? walk.length : 0;
            by_grid += isfinite(most) ? most : 0;
            detours += walk.length > 1.2 * apart(from, to);
        }
        arena_close(arena);
    }
    assert_true(detours > 5 && walked < 1.01 * by_grid);
}

static void a_walk_minds_costs_and_links(void **state) {
    (void)state;
    Arena *arena = arena_new(1200, 600);
    add_area(&arena->terrain, RECT(200, 0, 200, 500), 1, 10);
    add_rect(&arena->terrain, 700, 0, 100, 600);
    add_link(&arena->terrain, AT(680, 100), AT(820, 100), false);
    arena_open(arena);
    muster_command wader = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    wader.costs = &(muster_cost){1, 1.5f};
    wader.cost_count = 1;
    muster_outcome outcome;
    assert_int_equal(try_command(arena, &wader, &outcome), MUSTER_OK);
    bool reachable;
    assert_int_equal(muster_can_reach(arena->world, PLAIN, AT(9, 9), AT(9, 9), &reachable),
                     MUSTER_ERROR_NO_NAVMESH);
    bake_for(arena, PLAIN);
    bake_for(arena, outcome.type);

    muster_walk around = walk_of(arena, PLAIN, AT(100, 100), AT(500, 100));
    assert_in_range(around.length, 1020, 1060);
    assert_in_range(around.cost, 1020, 1060);
    muster_walk through = walk_of(arena, outcome.type, AT(100, 100), AT(500, 100));
    assert_in_range(through.length, 399, 401);
    assert_in_range(through.cost, 499, 501);
    assert_in_range(walk_of(arena, PLAIN, AT(500, 100), AT(1000, 100)).length, 499, 501);
    assert_false(walk_of(arena, PLAIN, AT(1000, 100), AT(500, 100)).reachable);
    assert_true(would_cut(arena, RECT(660, 80, 40, 40), AT(500, 100), AT(1000, 100)));
    assert_false(would_cut(arena, RECT(600, 80, 40, 40), AT(500, 100), AT(1000, 100)));
    arena_close(arena);
}

static bool is_near_a_link(const Terrain *terrain, const muster_shape *wall) {
    for (uint32_t i = 0; i < terrain->link_count; i++)
        if (fmin(wall_distance(wall, terrain->links[i].from), wall_distance(wall, terrain->links[i].to)) <
            3 * RADIUS)
            return true;
    return false;
}

static void set_wall(Arena *arena, muster_verb verb, muster_shape shape, muster_outcome *outcome) {
    muster_command command = muster_command_default(verb);
    command.shape = shape;
    command.wall = outcome->wall;
    assert_int_equal(muster_apply(arena->world, &command, outcome, NULL), MUSTER_OK);
    assert_int_equal(muster_step(arena->world), MUSTER_OK);
}

static void a_cut_is_what_building_the_wall_gives(void **state) {
    (void)state;
    enum { PAIRS = 12 };
    Seeds seeds = seeds_to_try(8);
    uint32_t cut_count = 0;
    for (uint32_t first = seeds.first; first <= seeds.last; first++) {
        uint32_t seed = first * 7919;
        Arena *arena = cluttered(&seed, first % 2);
        for (int i = 0; i < 30; i++) {
            muster_vec corners[MOST_CORNERS], from[PAIRS], to[PAIRS],
                near = random_point(&seed, &arena->terrain);
            muster_shape wall = random_shape(&seed, near, i % 2 ? 120 : 600, corners);
            if (is_near_a_link(&arena->terrain, &wall)) continue;
            bool before[PAIRS], cuts[PAIRS];
            for (int k = 0; k < PAIRS; k++) {
                from[k] = open_point(&seed, &arena->terrain);
                to[k] = open_point(&seed, &arena->terrain);
                before[k] = can_reach(arena, from[k], to[k]);
                cuts[k] = would_cut(arena, wall, from[k], to[k]);
            }
            muster_outcome outcome = {0};
            set_wall(arena, MUSTER_DO_ADD_WALL, wall, &outcome);
            for (int k = 0; k < PAIRS; k++) {
                double least = fmin(wall_distance(&wall, from[k]), wall_distance(&wall, to[k]));
                if (least < RADIUS - ROUNDING) assert_int_equal(cuts[k], before[k]);
                if (least < RADIUS) continue;
                if (cuts[k] != (before[k] && !can_reach(arena, from[k], to[k])))
                    fail_msg("seed %u, wall %d, pair %d: it said %d", first, i, k, cuts[k]);
                cut_count += cuts[k];
            }
            set_wall(arena, MUSTER_DO_REMOVE_WALL, wall, &outcome);
        }
        arena_close(arena);
    }
    assert_true(cut_count > 5);
}

// As a tower-defence host builds: on any cell that leaves the creeps a way.
static void a_maze_of_towers_never_closes(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(WIDTH, 400));
    bake_for(arena, PLAIN);
    muster_vec gate = AT(20, 220), exit = AT(780, 220);
    uint32_t seed = 5, refused = 0;
    for (int i = 0; i < 400; i++) {
        uint32_t column = 1 + next_random(&seed) % 18, row = next_random(&seed) % 10;
        muster_shape tower = RECT(40 * column, 40 * row, 40, 40);
        bool cuts = would_cut(arena, tower, gate, exit);
        muster_outcome outcome = {0};
        set_wall(arena, MUSTER_DO_ADD_WALL, tower, &outcome);
        assert_int_equal(can_reach(arena, gate, exit), !cuts);
        if (cuts) set_wall(arena, MUSTER_DO_REMOVE_WALL, tower, &outcome);
        refused += cuts;
    }
    assert_true(refused > 10);
    arena_close(arena);
}

// A paused game builds tower after tower with no step between. Its twin bakes each at once.
static void walls_that_are_not_baked_yet_count_for_a_cut(void **state) {
    (void)state;
    Arena *paused = arena_open(arena_new(WIDTH, 400)), *twin = arena_open(arena_new(WIDTH, 400));
    bake_for(paused, PLAIN);
    bake_for(twin, PLAIN);
    muster_vec gate = AT(20, 220), exit = AT(780, 220);
    for (int row = 0; row < 10; row++) {
        muster_shape tower = RECT(360 + 40 * (row % 2), 40 * row, 40, 40);
        assert_int_equal(would_cut(paused, tower, gate, exit), row == 9);
        assert_int_equal(would_cut(twin, tower, gate, exit), row == 9);
        build_wall(paused, tower);
        build_wall(twin, tower);
        run(twin, 1);
    }
    assert_false(would_cut(paused, RECT(100, 0, 40, 400), gate, exit)); // there is no way left to take
    remove_wall(twin, (muster_wall_id){5});
    assert_true(would_cut(twin, RECT(100, 0, 40, 400), gate, exit));
    assert_false(would_cut(twin, RECT(100, 0, 40, 300), gate, exit));
    arena_close(paused);
    arena_close(twin);
}

static void a_type_sees_only_the_walls_that_it_does_not_pass(void **state) {
    (void)state;
    enum { WATER = 2 };
    Arena *arena = arena_new(600, 200);
    add_of_kind(&arena->terrain, RECT(200, 0, 200, 200), WATER);
    const muster_world *world = arena_open(arena)->world;
    muster_type_id wader = define_passer(arena, RADIUS, 1u << WATER);
    muster_vec west = AT(50, 100), east = AT(550, 100), ground;
    muster_shape dam = RECT(450, 0, 20, 200);
    for (muster_type_id type = PLAIN; type.serial <= wader.serial; type.serial++) {
        bool wades = type.serial == wader.serial, cuts;
        muster_hit ray, body;
        muster_overlap overlap;
        muster_cast_ray(world, type, west, east, &ray);
        muster_cast_body(world, type, AT(300, 100), east, &body);
        muster_shape_overlap(world, type, &CIRCLE(200, 100, 20), NULL, &overlap);
        assert_true(ray.hit != wades && body.hit != wades && overlap.is_free == wades);
        bake_for(arena, type);
        muster_nearest_ground(world, type, AT(250, 100), &ground);
        assert_true(wades ? ground.x == 250 : ground.x <= 190);
        assert_int_equal(walk_of(arena, type, west, east).reachable, wades);
        muster_would_cut(world, type, &dam, 0, west, east, &cuts);
        assert_int_equal(cuts, wades);
        muster_would_cut(world, type, &dam, WATER, AT(430, 100), east, &cuts);
        assert_int_equal(cuts, !wades);
    }
    arena_close(arena);
}

static void *count_calls(void *context, void *block, size_t size) {
    ++*(uint32_t *)context;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

static void no_query_allocates_or_changes_the_hash(void **state) {
    (void)state;
    uint32_t seed = 11, calls = 0;
    Arena *arena = arena_new(WIDTH, HEIGHT);
    arena->allocator = (muster_allocator){count_calls, &calls};
    add_clutter(&arena->terrain, &seed, 12, 120);
    add_random_terrain(&arena->terrain, &seed);
    const muster_world *world = arena_open(arena)->world;
    for (int round = 0; round < 24; round++) {
        muster_vec from = random_point(&seed, &arena->terrain), to = random_point(&seed, &arena->terrain), at;
        move(arena, spawn(arena, from, 12), to);
        if (round % 2) build_wall(arena, CIRCLE(to.x, from.y, 8));
        run(arena, round % 3);
        uint32_t before = calls;
        uint64_t hash = muster_hash(world);
        muster_vec corners[MOST_CORNERS];
        muster_shape shape = random_shape(&seed, between(from, to, 0.5), 200, corners);
        muster_unit_id ids[8];
        assert_true(muster_units_in_circle(world, from, 900, NULL, ids, 8) >= 12);
        assert_true(muster_units_in_box(world, AT(0, 0), AT(WIDTH, HEIGHT), NULL, ids, 8) >= 12);
        assert_true(muster_units_read(world, &(muster_unit_arrays){.ids = ids}, 8) >= 12);
        assert_true(muster_nearest_unit(world, to, INFINITY, NULL).serial);
        assert_int_equal(muster_cast_ray(world, PLAIN, from, to, &(muster_hit){0}), MUSTER_OK);
        assert_int_equal(muster_cast_body(world, PLAIN, from, to, &(muster_hit){0}), MUSTER_OK);
        assert_int_equal(muster_shape_overlap(world, PLAIN, &shape, NULL, &(muster_overlap){0}), MUSTER_OK);
        assert_int_equal(muster_nearest_ground(world, PLAIN, to, &at), MUSTER_OK);
        assert_int_equal(walk_of(arena, PLAIN, from, to).reachable, can_reach(arena, from, to));
        would_cut(arena, shape, from, to);
        assert_int_equal(calls, before);
        assert_true(muster_hash(world) == hash);
    }
    assert_true(calls > 0);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_agree_with_a_fine_grid),
        cmocka_unit_test(a_walk_minds_costs_and_links),
        cmocka_unit_test(a_cut_is_what_building_the_wall_gives),
        cmocka_unit_test(a_maze_of_towers_never_closes),
        cmocka_unit_test(walls_that_are_not_baked_yet_count_for_a_cut),
        cmocka_unit_test(a_type_sees_only_the_walls_that_it_does_not_pass),
        cmocka_unit_test(no_query_allocates_or_changes_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
