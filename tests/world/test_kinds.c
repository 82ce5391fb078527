// A wall of a kind that a type passes is not there for it.
#include "county.h"

enum { WATER = 1, LAND, OUR_GATE, RIVER_X = 500, RIVER_WIDTH = 200, FORD_Y = 850 };

// A river from north to south, with a ford at its end.
static Arena *riverside(void) {
    Arena *arena = arena_new(1200, 1000);
    add_of_kind(&arena->terrain, RECT(RIVER_X, 0, RIVER_WIDTH, FORD_Y), WATER);
    add_of_kind(&arena->terrain, RECT(0, 0, RIVER_X, 1000), LAND);
    add_of_kind(&arena->terrain, RECT(RIVER_X + RIVER_WIDTH, 0, 500, 1000), LAND);
    return arena_open(arena);
}

#define WALKER (1u << LAND)
#define BOAT (1u << WATER)
#define FROG (WALKER | BOAT)
#define GUARD (1u << OUR_GATE)

static Squad spawn_passers(Arena *arena, muster_vec at, uint32_t count, double radius, uint32_t passed) {
    return spawn_block(arena, (muster_block){define_passer(arena, radius, passed), at, count, .spacing = -1});
}

static bool is_afloat(muster_vec at) {
    return at.x > RIVER_X && at.x < RIVER_X + RIVER_WIDTH;
}

static muster_order_id move_in(Arena *arena, Squad squad, muster_vec to, muster_mode mode) {
    return command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = to, .mode = mode}).order;
}

static void walkers_take_the_ford_and_frogs_swim(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode <= MUSTER_MODE_CORRIDOR; mode++) {
        Arena *arena = riverside();
        Squad walkers = spawn_passers(arena, AT(200, 500), 16, 10, WALKER),
              frogs = spawn_passers(arena, AT(200, 150), 16, 10, FROG);
        move_in(arena, walkers, AT(1000, 500), mode);
        move_in(arena, frogs, AT(1000, 150), mode);
        run(arena, 11 * SECOND);
        assert_true(count_in(arena, frogs, MUSTER_ARRIVED) == 16 &&
                    count_in(arena, walkers, MUSTER_ARRIVED) < 8);
        run_until_rest(arena, 30);
        assert_true(count_in(arena, walkers, MUSTER_ARRIVED) == 16 &&
                    farthest_from(arena, walkers, AT(1000, 500)) < 130);
        arena_close(arena);
    }
}

static void boats_and_walkers_in_one_order_each_get_as_near_as_they_can(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode <= MUSTER_MODE_CORRIDOR; mode++)
        for (int radius = 10; radius <= 14; radius += 4) {
            Arena *arena = riverside();
            Squad boats = spawn_passers(arena, AT(560, 100), 9, radius, BOAT),
                  walkers = spawn_passers(arena, AT(440, 100), 9, 10, WALKER);
            move_in(arena, both(boats, walkers), AT(470, 650), mode);
            run_until_rest(arena, 20);
            assert_int_equal(count_in(arena, both(boats, walkers), MUSTER_ARRIVED), 18);
            assert_true(farthest_from(arena, both(boats, walkers), AT(470, 650)) < 170);
            for (uint32_t i = 0; i < 9; i++)
                assert_true(is_afloat(unit_of(arena, boats, i).position) &&
                            !is_afloat(unit_of(arena, walkers, i).position));
            arena_close(arena);
        }
}

static void a_formation_goes_the_way_of_those_who_pass_the_least(void **state) {
    (void)state;
    Arena *arena = riverside();
    Squad frogs = spawn_passers(arena, AT(200, 200), 6, 13, FROG),
          walkers = spawn_passers(arena, AT(200, 320), 6, 10, WALKER);
    muster_order_id order = move_in(arena, both(frogs, walkers), AT(1000, 250), MUSTER_MODE_FORMATION);
    run_until_planned(arena, order);
    run(arena, SECOND);
    muster_formation_info formation;
    assert_int_equal(muster_formation_read(arena->world, order, &formation), MUSTER_OK);
    assert_true(formation.route_left > 1300);
    run_until_rest(arena, 50);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
    assert_int_equal(count_in(arena, both(frogs, walkers), MUSTER_ARRIVED), 12);
    arena_close(arena);
}

static void each_is_put_down_on_its_own_ground(void **state) {
    (void)state;
    Arena *arena = riverside();
    Squad boats = spawn_passers(arena, AT(300, 300), 4, 10, BOAT),
          walkers = spawn_passers(arena, AT(560, 300), 4, 10, WALKER);
    run(arena, 1);
    teleport(arena, both(boats, walkers), AT(760, 600));
    run(arena, 1);
    for (uint32_t i = 0; i < 4; i++)
        assert_true(is_afloat(unit_of(arena, boats, i).position) &&
                    unit_of(arena, walkers, i).position.x > 700);
    assert_true(farthest_from(arena, both(boats, walkers), AT(760, 600)) < 120);
    arena_close(arena);
}

static void a_new_gate_moves_and_stops_only_strangers(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    Squad guard = spawn_passers(arena, AT(WALL_X, MAIN_DOOR_Y - 15), 1, 10, GUARD),
          stranger = spawn(arena, AT(WALL_X - 5, MAIN_DOOR_Y + 15), 1);
    muster_outcome built = command_squad(
        arena, (Squad){0}, (muster_command){MUSTER_DO_ADD_WALL, .shape = MAIN_DOOR, .wall_kind = OUR_GATE});
    assert_true(built.displaced == 1 && unit_of(arena, guard, 0).position.x == WALL_X);
    assert_int_equal(muster_inspect_wall_kind(arena->world, built.wall), OUR_GATE);
    muster_order_id theirs = move(arena, stranger, EAST);
    move(arena, guard, EAST);
    run_until_rest(arena, 15);
    assert_true(count_east(arena, guard) == 1 && count_east(arena, stranger) == 0);
    assert_true(order_of(arena, theirs).is_short);
    arena_close(arena);
}

static void keep_gate(void *kept, const muster_gate *gate) {
    *(muster_gate *)kept = *gate;
}

static muster_gate gate_near(const Arena *arena, Squad squad, muster_vec at) {
    muster_gate gate = {0};
    muster_inspect_gates(arena->world,
                         (uint32_t)muster_inspect_type_size(arena->world, unit_of(arena, squad, 0).type),
                         AT(at.x - 30, at.y - 20), AT(at.x + 30, at.y + 20), keep_gate, &gate);
    return gate;
}

static void all_who_have_a_door_share_its_queue(void **state) {
    (void)state;
    Arena *arena = parted(2);
    add_of_kind(&arena->terrain, RECT(WALL_X - 20, SIDE_DOOR_Y - 30, 40, 60), OUR_GATE);
    Squad guards = spawn_passers(arena_open(arena), AT(400, 200), 20, 10, GUARD),
          others = spawn(arena, AT(800, 200), 20),
          flyer = spawn_passers(arena, AT(100, 700), 1, 10, UINT32_MAX);
    muster_vec door = AT(WALL_X, MAIN_DOOR_Y), gate = AT(WALL_X, SIDE_DOOR_Y);
    assert_true(gate_near(arena, guards, door).width == 60 && gate_near(arena, others, door).width == 60);
    assert_int_equal(gate_near(arena, guards, door).number, gate_near(arena, others, door).number);
    assert_true(gate_near(arena, guards, gate).width == 60 && gate_near(arena, others, gate).width == 0);
    assert_true(gate_near(arena, flyer, door).width == 0);
    move(arena, guards, AT(1000, 150));
    move(arena, others, AT(200, 150));
    run(arena, SECOND);
    assert_true(gate_near(arena, others, door).bound[0] > 0 && gate_near(arena, others, door).bound[1] > 0);
    run_until_rest(arena, 40);
    assert_int_equal(count_in(arena, both(guards, others), MUSTER_ARRIVED), 40);
    arena_close(arena);
}

static void record_march(Arena *arena, muster_mode mode, uint32_t passed, muster_vec *ends) {
    add_rect(&arena->terrain, 600, 0, 40, 400);
    add_rect(&arena->terrain, 600, 480, 40, 420);
    Squad squad = spawn_passers(arena_open(arena), AT(200, 300), 30, 10, passed);
    move_in(arena, squad, AT(1000, 600), mode);
    run(arena, 8 * SECOND);
    for (uint32_t i = 0; i < squad.count; i++) ends[i] = unit_of(arena, squad, i).position;
    arena_close(arena);
}

static void a_march_over_passed_walls_is_the_march_without_them(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_SHARED; mode <= MUSTER_MODE_CORRIDOR; mode++) {
        uint32_t seed = 7 + mode;
        Arena *cluttered = arena_new(1200, 900);
        add_clutter(&cluttered->terrain, &seed, 60, 150);
        for (uint32_t i = 0; i < cluttered->terrain.count; i++) cluttered->terrain.kinds[i] = 1 + i % 2;
        muster_vec over[30], without[30];
        record_march(cluttered, mode, FROG, over);
        record_march(arena_new(1200, 900), mode, 0, without);
        assert_memory_equal(over, without, sizeof over);
    }
}

static void a_wall_shuts_a_link_only_for_those_who_mind_it(void **state) {
    (void)state;
    Arena *arena = parted(0);
    add_link(&arena->terrain, AT(WALL_X - 100, 300), AT(WALL_X + 100, 300), false);
    add_of_kind(&arena->terrain, CIRCLE(WALL_X + 100, 300, 60), WATER);
    Squad swimmer = spawn_passers(arena_open(arena), WEST, 1, 10, BOAT),
          walker = spawn(arena, AT(200, 400), 1);
    move(arena, both(swimmer, walker), EAST);
    run_until_rest(arena, 20);
    assert_true(count_east(arena, swimmer) == 1 && count_east(arena, walker) == 0);
    arena_close(arena);
}

static void queries_pass_what_the_type_does(void **state) {
    (void)state;
    Arena *arena = riverside();
    muster_type_id walker = define_passer(arena, 10, WALKER), frog = define_passer(arena, 10, FROG);
    muster_hit hit;
    assert_int_equal(muster_cast_ray(arena->world, walker, AT(100, 100), AT(1100, 100), &hit), MUSTER_OK);
    assert_true(hit.hit && hit.wall.serial == 1 && hit.at.x == RIVER_X);
    assert_int_equal(muster_cast_ray(arena->world, frog, AT(100, 100), AT(1100, 100), &hit), MUSTER_OK);
    assert_false(hit.hit);
    spawn_block(arena, (muster_block){walker, .count = 0});
    bool cuts;
    for (uint32_t kind = WATER; kind <= LAND; kind++) {
        assert_int_equal(muster_would_cut(arena->world, walker, &RECT(590, 800, 20, 200), kind, AT(100, 100),
                                          AT(1100, 100), &cuts),
                         MUSTER_OK);
        assert_int_equal(cuts, kind == WATER);
    }
    arena_close(arena);
}

static void classes_are_limited_and_equal_sets_share_one(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(600, 600));
    for (uint32_t i = 0; i < MUSTER_MAX_CLASSES; i++)
        spawn_passers(arena, AT(100, 100), 1, 10 + i % MUSTER_MAX_RADII, i / MUSTER_MAX_RADII);
    muster_command define = muster_command_default(MUSTER_DO_DEFINE_TYPE);
    define.passes = (uint32_t[]){0, 1, 0, 1};
    define.pass_count = 4;
    spawn_block(arena,
                (muster_block){command_squad(arena, (Squad){0}, define).type, AT(100, 100), .count = 1});
    assert_int_equal(muster_inspect_size_count(arena->world), MUSTER_MAX_CLASSES);
    muster_command spawn_more = {MUSTER_DO_SPAWN, .block = {define_passer(arena, 10, GUARD), .count = 1}};
    uint64_t hash = muster_hash(arena->world);
    assert_int_equal(try_command(arena, &spawn_more, NULL), MUSTER_ERROR_LIMIT);
    assert_int_equal(muster_hash(arena->world), hash);
    Squad all = {1, MUSTER_MAX_CLASSES + 1};
    build_of_kind(arena, RECT(300, 0, 20, 400), 1);
    move(arena, all, AT(480, 300));
    run_until_rest(arena, 60);
    assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), all.count);
    arena_close(arena);
}

static void bad_kinds_are_refused(void **state) {
    (void)state;
    Arena *arena = riverside();
    uint64_t hash = muster_hash(arena->world);
    muster_command define = muster_command_default(MUSTER_DO_DEFINE_TYPE),
                   build = {MUSTER_DO_ADD_WALL, .shape = MAIN_DOOR, .wall_kind = MUSTER_EVERY_KIND};
    define.pass_count = 1;
    assert_int_equal(try_command(arena, &define, NULL), MUSTER_ERROR_INVALID);
    define.passes = (uint32_t[]){WATER};
    define.cost_count = 1;
    assert_int_equal(try_command(arena, &define, NULL), MUSTER_ERROR_INVALID);
    assert_int_equal(try_command(arena, &build, NULL), MUSTER_ERROR_INVALID);
    assert_int_equal(muster_hash(arena->world), hash);
    arena->terrain.kinds[1] = MUSTER_EVERY_KIND;
    muster_world_def def = def_of(&arena->terrain);
    muster_error error;
    assert_true(!muster_world_create(&def, &error) && error.item == 1);
    arena->terrain.kinds[1] = OUR_GATE;
    muster_world *other = muster_world_create(&def, NULL);
    assert_int_not_equal(muster_hash(other), hash); // so no snapshot passes between them
    muster_world_destroy(other);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_take_the_ford_and_frogs_swim),
        cmocka_unit_test(boats_and_walkers_in_one_order_each_get_as_near_as_they_can),
        cmocka_unit_test(a_formation_goes_the_way_of_those_who_pass_the_least),
        cmocka_unit_test(each_is_put_down_on_its_own_ground),
        cmocka_unit_test(a_new_gate_moves_and_stops_only_strangers),
        cmocka_unit_test(all_who_have_a_door_share_its_queue),
        cmocka_unit_test(a_march_over_passed_walls_is_the_march_without_them),
        cmocka_unit_test(a_wall_shuts_a_link_only_for_those_who_mind_it),
        cmocka_unit_test(queries_pass_what_the_type_does),
        cmocka_unit_test(classes_are_limited_and_equal_sets_share_one),
        cmocka_unit_test(bad_kinds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
