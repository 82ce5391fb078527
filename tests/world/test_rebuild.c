// What is derived from the walls follows them, and does not depend on how they came to be.
// MUSTER_SEEDS=FIRST-LAST tries other seeds.
#include "county.h"

enum { MOST_POLYGONS = 8192, MOST_GATES = 2048, KINDS = 3, CLASSES = 4 };

// What a gate is, whatever its number.
typedef struct GateShape {
    muster_vec mouths[2][2];
    float width, length;
    int32_t link, dead_end, at_crossing;
} GateShape;

typedef struct Survey {
    uint32_t polygon_count, gate_count;
    muster_polygon polygons[MOST_POLYGONS];
    GateShape gates[MOST_GATES];
} Survey;

static void note_polygon(void *context, const muster_polygon *polygon) {
    Survey *survey = context;
    REQUIRE(survey->polygon_count < MOST_POLYGONS);
    survey->polygons[survey->polygon_count++] = *polygon;
}

static void note_gate(void *context, const muster_gate *gate) {
    Survey *survey = context;
    REQUIRE(survey->gate_count < MOST_GATES);
    GateShape *shape = &survey->gates[survey->gate_count++];
    *shape = (GateShape){.width = gate->width, gate->length, gate->link, gate->dead_end, gate->at_crossing};
    memcpy(shape->mouths, gate->mouths, sizeof shape->mouths);
}

static int compare_gates(const void *a, const void *b) {
    return memcmp(a, b, sizeof(GateShape));
}

static Survey *survey_of(const Arena *arena, uint32_t size_class) {
    Survey *survey = calloc(1, sizeof *survey);
    REQUIRE(survey);
    muster_inspect_navmesh(arena->world, size_class, AT(0, 0), arena->terrain.size, note_polygon, survey);
    muster_inspect_gates(arena->world, size_class, AT(0, 0), arena->terrain.size, note_gate, survey);
    qsort(survey->gates, survey->gate_count, sizeof(GateShape), compare_gates);
    return survey;
}

static void check_same_ground(const Arena *changed, const Arena *fresh) {
    assert_int_equal(muster_inspect_mesh_hash(changed->world), muster_inspect_mesh_hash(fresh->world));
    for (uint32_t size = 0; size < muster_inspect_size_count(changed->world); size++) {
        Survey *a = survey_of(changed, size), *b = survey_of(fresh, size);
        assert_true(a->polygon_count > 0 && a->gate_count > 0);
        if (memcmp((const char *)a, (const char *)b, sizeof *a) != 0)
            fail_msg(
                "run %u: class %u has %u polygons and %u gates, which are not the %u and %u of a fresh bake",
                changed->label, size, a->polygon_count, a->gate_count, b->polygon_count, b->gate_count);
        free(a);
        free(b);
    }
}

static void bake_class(Arena *arena, uint32_t size) {
    static const double RADII[CLASSES] = {10, 16, 10, 12};
    static const uint32_t PASSED[CLASSES] = {0, 0, 1 << 1, 1 << 1 | 1 << 2};
    spawn_block(arena, (muster_block){define_passer(arena, RADII[size], PASSED[size]), .count = 0});
}

static Arena *built_afresh(const Arena *changed) {
    const Terrain *terrain = &changed->terrain;
    Arena *fresh = arena_new(terrain->size.x, terrain->size.y);
    fresh->terrain = *terrain;
    fresh->terrain.count = fresh->terrain.added = 0;
    memset(fresh->terrain.gone, 0, sizeof fresh->terrain.gone);
    for (uint32_t i = 0; i < terrain->count; i++)
        if (!terrain->gone[i]) add_of_kind(&fresh->terrain, terrain->walls[i], terrain->kinds[i]);
    arena_open(fresh);
    for (uint32_t size = 0; size < muster_inspect_size_count(changed->world); size++) bake_class(fresh, size);
    return fresh;
}

static uint32_t count_gates(const Arena *arena) {
    Survey *survey = survey_of(arena, 0);
    uint32_t count = survey->gate_count;
    free(survey);
    return count;
}

static bool is_out_of_reach(Arena *arena, Squad squad, muster_vec to) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to}).out_of_reach;
}

// On a grid, many gaps are equally wide and many corners lie in line.
static muster_shape block_on_grid(uint32_t *seed) {
    double x = 50 * (next_random(seed) % 40), y = 50 * (next_random(seed) % 30);
    return RECT(x, y, 50 + 50 * (next_random(seed) % 3), 50);
}

static Arena *random_town(uint32_t *seed, uint32_t label) {
    Arena *arena = arena_new(2000, 1500);
    arena->label = label;
    if (label % 2) add_clutter(&arena->terrain, seed, 60, 150);
    while (arena->terrain.count < 60 + 60 * (label % 4 == 0)) add_shape(&arena->terrain, block_on_grid(seed));
    for (uint32_t i = 0; i < arena->terrain.count; i++)
        arena->terrain.kinds[i] = next_random(seed) % 2 ? 0 : next_random(seed) % KINDS;
    add_random_terrain(&arena->terrain, seed);
    return arena_open(arena);
}

static muster_command random_change(const Arena *arena, uint32_t *seed) {
    muster_command command = random_wall_command(seed, &arena->terrain, arena->world);
    if (arena->label % 2 == 0) command.shape = block_on_grid(seed);
    command.wall_kind = next_random(seed) % KINDS;
    return command;
}

static void a_changed_map_equals_one_that_was_made_that_way(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(6);
    for (uint32_t label = seeds.first; label <= seeds.last; label++) {
        uint32_t seed = label * 2654435761u | 1, changes = 0;
        Arena *arena = random_town(&seed, label);
        for (uint32_t round = 0; round < 40; round++) {
            for (uint32_t left = 1 + next_random(&seed) % 4; left > 0; left--) {
                muster_command command = random_change(arena, &seed);
                changes += try_command(arena, &command, NULL) == MUSTER_OK;
                if (next_random(&seed) % 4 == 0)
                    move(arena, (Squad){0}, WEST); // which bakes the meshes early
            }
            if (round < 1 + label % CLASSES) bake_class(arena, round);
            run(arena, 1);
            if (round % 20 != 19) continue;
            Arena *fresh = built_afresh(arena);
            check_same_ground(arena, fresh);
            arena_close(fresh);
        }
        assert_true(changes >= 40);
        arena_close(arena);
    }
}

static void restore_from(muster_world *world, const muster_world *source) {
    size_t size = muster_snapshot_size(source);
    void *bytes = malloc(size);
    muster_error error;
    assert_int_equal(muster_snapshot_save(source, bytes, size), MUSTER_OK);
    if (muster_snapshot_restore(world, bytes, size, &error) != MUSTER_OK) fail_msg("%s", error.message);
    free(bytes);
}

// The twin also gets commands that are refused, and changes of its own that a restore has to undo.
static void a_restore_at_any_moment_goes_on_to_the_same_hash(void **state) {
    (void)state;
    Seeds seeds = seeds_to_try(4);
    for (uint32_t label = seeds.first; label <= seeds.last; label++) {
        uint32_t seed = label * 2654435761u | 1, twin_seed = seed;
        Arena *arena = random_town(&seed, label), *twin = random_town(&twin_seed, label);
        define_random_types(arena->world, &seed, 8, 14, 300);
        define_passing_types(arena, &seed);
        restore_from(twin->world, arena->world);
        muster_unit_id ids[MOST_SERIALS];
        uint32_t refused_at = UINT32_MAX; // the meshes may have been baked for that command
        for (uint32_t round = 0; round < 150; round++) {
            muster_command command = round % 2 ? random_change(arena, &seed)
                                               : random_command(&seed, &arena->terrain, arena->world, ids);
            give_command_kinds(arena, &seed, &command);
            muster_status status = try_command(arena, &command, NULL);
            assert_int_equal(muster_apply(twin->world, &command, NULL, NULL), status);
            if (status == MUSTER_ERROR_NO_ROOM) refused_at = muster_tick(arena->world);
            command.verb = MUSTER_DO_MOVE;
            command.to.x = NAN;
            if (next_random(&seed) % 3 == 0)
                assert_int_not_equal(muster_apply(twin->world, &command, NULL, NULL), MUSTER_OK);
            if (next_random(&seed) % 10 == 0) {
                command = random_change(arena, &seed);
                if (round % 3) (void)muster_apply(twin->world, &command, NULL, NULL);
                if (round % 3 == 1) assert_int_equal(muster_step(twin->world), MUSTER_OK);
                restore_from(twin->world, arena->world);
                if (refused_at != muster_tick(arena->world))
                    assert_int_equal(muster_inspect_mesh_hash(twin->world),
                                     muster_inspect_mesh_hash(arena->world));
            }
            for (uint32_t ticks = next_random(&seed) % 3 ? 0 : next_random(&seed) % 30; ticks > 0; ticks--) {
                run(arena, 1);
                assert_int_equal(muster_step(twin->world), MUSTER_OK);
            }
            if (muster_hash(twin->world) != muster_hash(arena->world))
                fail_msg("run %u parts in round %u", label, round);
        }
        arena_close(twin);
        arena_close(arena);
    }
}

static uint32_t tiles_of_a_step(Arena *arena) {
    uint32_t before = muster_inspect_tiles_baked(arena->world);
    run(arena, 1);
    return muster_inspect_tiles_baked(arena->world) - before;
}

static void only_the_touched_tiles_are_baked_again_and_once_a_tick(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3200, 3200)); // ten tiles of 320 a side
    spawn(arena, WEST, 1);
    spawn_block(arena,
                (muster_block){define_passer(arena, 10, 1), EAST, .count = 1}); // for whom nothing changes
    muster_wall_id hut = build_wall(arena, RECT(1400, 1400, 60, 60));
    assert_int_equal(tiles_of_a_step(arena), 1);
    build_wall(arena, CIRCLE(640, 640, 20));
    assert_int_equal(tiles_of_a_step(arena), 4);
    remove_wall(arena, hut);
    for (int i = 0; i < 20; i++) build_wall(arena, RECT(1320 + 10 * i, 1500, 10, 10));
    assert_int_equal(muster_inspect_tiles_baked(arena->world), 205);
    assert_int_equal(tiles_of_a_step(arena), 1);
    assert_int_equal(tiles_of_a_step(arena), 0);
    arena_close(arena);
}

static void an_order_on_the_same_tick_knows_of_a_wall(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    Squad unit = spawn(arena, WEST, 1), beyond = spawn(arena, EAST, 1);
    assert_true(count_gates(arena) == 1 && !is_out_of_reach(arena, unit, EAST));
    muster_wall_id door = build_wall(arena, MAIN_DOOR);
    assert_true(is_out_of_reach(arena, unit, EAST) && !is_out_of_reach(arena, beyond, EAST));
    run(arena, 1);
    assert_int_equal(count_gates(arena), 0);
    remove_wall(arena, door);
    assert_false(is_out_of_reach(arena, unit, EAST));
    run(arena, 1);
    assert_int_equal(count_gates(arena), 1);
    arena_close(arena);
}

static void sleepers_far_away_learn_that_their_ground_is_cut_off(void **state) {
    (void)state;
    Arena *arena = arena_new(6000, 600);
    add_rect(&arena->terrain, 3000, 0, 40, 500);
    Squad west = spawn(arena_open(arena), AT(100, 300), 1), east = spawn(arena, AT(5900, 300), 1);
    muster_wall_id door = build_wall(arena, RECT(3000, 500, 40, 100));
    run(arena, 1);
    assert_true(is_out_of_reach(arena, east, AT(200, 300)) && !is_out_of_reach(arena, east, AT(5800, 300)));
    tell(arena, east, MUSTER_DO_STOP);
    build_wall(arena, RECT(0, 60, 100, 10)); // a pocket, which takes the first number
    build_wall(arena, RECT(90, 0, 10, 70));
    run(arena, 1);
    assert_true(!is_out_of_reach(arena, west, AT(900, 300)) && is_out_of_reach(arena, west, AT(30, 30)));
    remove_wall(arena, door);
    run(arena, 1);
    assert_false(is_out_of_reach(arena, east, AT(200, 300)));
    arena_close(arena);
}

static void a_sleeper_minds_a_wall_that_came_beside_it(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(2000, 2000));
    Squad unit = spawn(arena, AT(700, 1000), 1);
    move(arena, unit, AT(1000, 1000));
    run_until_rest(arena, 10);
    build_wall(arena, RECT(1016, 900, 4, 200));
    run(arena, 1);
    knock(arena, unit, AT(60, 0));
    run(arena, SECOND);
    assert_true(unit_of(arena, unit, 0).position.x < 1016);
    arena_close(arena);
}

// The lists of walls and the mesh's arrays are closed up several times on the way.
static void endless_building_leaves_nothing_behind(void **state) {
    (void)state;
    uint32_t seed = 5;
    Arena *arena = random_town(&seed, 2);
    bake_class(arena, 0);
    muster_wall_id standing[8] = {0};
    for (uint32_t round = 0; round < 2000; round++) {
        muster_command add = {MUSTER_DO_ADD_WALL, .shape = block_on_grid(&seed)},
                       remove = {MUSTER_DO_REMOVE_WALL, .wall = standing[round % LENGTH_OF(standing)]};
        muster_outcome outcome = {0};
        if (round < 2000 - LENGTH_OF(standing))
            assert_int_equal(muster_apply(arena->world, &add, &outcome, NULL), MUSTER_OK);
        if (remove.wall.serial) assert_int_equal(muster_apply(arena->world, &remove, NULL, NULL), MUSTER_OK);
        assert_false(muster_wall_exists(arena->world, remove.wall));
        standing[round % LENGTH_OF(standing)] = outcome.wall;
        if (round % 20 == 19) run(arena, 1);
    }
    Arena *fresh = built_afresh(arena);
    check_same_ground(arena, fresh);
    assert_true(muster_snapshot_size(arena->world) < 2 * muster_snapshot_size(fresh->world) + 65536);
    arena_close(fresh);
    arena_close(arena);
}

// The largest map for its radius has the fewest numbers for a tile's polygons.
static void walls_too_intricate_for_a_tile_cost_only_its_finest_gaps(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(8192, 8192));
    Squad unit = spawn_sized(arena, AT(620, 670), 1, 2);
    for (int i = 0; i < 64; i++)
        build_wall(arena, CIRCLE(644 + i % 8 * 7.9 + i / 8 % 2 * 0.7, 644 + (i - i % 8), 0.6));
    move(arena, unit, AT(730, 670));
    run_until_rest(arena, 10);
    assert_true(unit_of(arena, unit, 0).state == MUSTER_ARRIVED && unit_of(arena, unit, 0).position.x > 720);
    muster_command spawn_afresh = {MUSTER_DO_SPAWN, .block = {define_passer(arena, 2, 1 << 1), .count = 0}};
    assert_int_equal(try_command(arena, &spawn_afresh, NULL), MUSTER_ERROR_LIMIT);
    arena_close(arena);
}

static void a_size_that_comes_later_is_baked_from_the_changed_map(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    spawn(arena, WEST, 1);
    build_wall(arena, MAIN_DOOR);
    assert_true(is_out_of_reach(arena, spawn_sized(arena, AT(200, 600), 1, 6), EAST));
    arena_close(arena);
}

static void a_wall_may_bury_whole_tiles(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1600, 1000));
    Squad squad = spawn(arena, AT(100, 100), 3);
    build_wall(arena, RECT(250, 0, 1100, 900));
    move(arena, squad, AT(1500, 100));
    run_until_rest(arena, 45);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
    arena_close(arena); // which must not free the buried tiles again
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_map_equals_one_that_was_made_that_way),
        cmocka_unit_test(only_the_touched_tiles_are_baked_again_and_once_a_tick),
        cmocka_unit_test(a_restore_at_any_moment_goes_on_to_the_same_hash),
        cmocka_unit_test(an_order_on_the_same_tick_knows_of_a_wall),
        cmocka_unit_test(sleepers_far_away_learn_that_their_ground_is_cut_off),
        cmocka_unit_test(a_sleeper_minds_a_wall_that_came_beside_it),
        cmocka_unit_test(endless_building_leaves_nothing_behind),
        cmocka_unit_test(walls_too_intricate_for_a_tile_cost_only_its_finest_gaps),
        cmocka_unit_test(a_size_that_comes_later_is_baked_from_the_changed_map),
        cmocka_unit_test(a_wall_may_bury_whole_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
