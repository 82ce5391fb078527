// Large crowds: coasting between thoughts, bands, crossings and wide corners.
#include "trips.h"

static Arena *coasting(Arena *arena) {
    set(arena_open(arena), "full_rate_units", 0);
    return arena;
}

static void finish(Trips *trips, uint32_t seconds, double reversals) {
    trips_finish(trips, seconds);
    assert_all_arrive(trips, trips->all);
    assert_between(reversals_each(trips, trips->all), 0, reversals);
    trips_end(trips);
}

static void coasting_units_take_turns_at_a_door(void **state) {
    (void)state;
    Arena *arena = coasting(field_with_door(60, 40));
    move(arena, spawn(arena, WEST, 50), EAST);
    move(arena, spawn(arena, EAST, 50), WEST);
    finish(trips_begin(arena), 40, 1.5);
}

// Its two doors are served on different ticks, and must still agree on whose turn it is.
static void coasting_units_take_turns_at_an_airlock(void **state) {
    (void)state;
    Arena *arena = field();
    for (int x = MID_X - 70; x < MID_X + 70; x += 100) {
        add_rect(&arena->terrain, x, 0, 40, MID_Y - 15);
        add_rect(&arena->terrain, x, MID_Y + 15, 40, MID_Y - 15);
    }
    coasting(arena);
    move(arena, spawn(arena, WEST, 30), EAST);
    move(arena, spawn(arena, EAST, 30), WEST);
    finish(trips_begin(arena), 50, 2);
}

// Every step of an arena is checked for overlaps.
static void a_coasting_unit_minds_what_is_put_in_its_way(void **state) {
    (void)state;
    for (uint32_t delay = 0; delay < 16; delay += 3) {
        Arena *arena = coasting(field());
        Squad walker = spawn(arena, WEST, 1);
        move(arena, walker, AT(700, MID_Y));
        run(arena, SECOND / 2 + delay);
        tell(arena, spawn(arena, AT(unit_of(arena, walker, 0).position.x + 21, MID_Y), 1), MUSTER_DO_HOLD);
        run(arena, 2 * SECOND);
        muster_vec at = unit_of(arena, walker, 0).position;
        build_wall(arena, CIRCLE(at.x + 32, at.y, 20));
        run_until_rest(arena, 10);
        assert_int_equal(count_in(arena, walker, MUSTER_ARRIVED), 1);
        arena_close(arena);
    }
}

// A coasting unit looks only as far as others can come in one tick.
static void a_coasting_unit_minds_one_that_is_knocked_at_it(void **state) {
    (void)state;
    for (int gap = 0; gap < 40; gap++) {
        Arena *arena = coasting(field());
        Squad walker = spawn(arena, WEST, 1), thrown = spawn(arena, AT(WEST.x + 200 + gap, MID_Y), 1);
        move(arena, walker, EAST);
        run(arena, SECOND / 2);
        knock(arena, thrown, AT(-400, 0));
        run(arena, SECOND);
        assert_between(apart(unit_of(arena, walker, 0).position, unit_of(arena, thrown, 0).position), 20,
                       400);
        arena_close(arena);
    }
}

static void the_portable_kernels_give_the_same_run(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int portable = 0; portable < 2; portable++) {
        muster_world_def def = {.size = AT(1600, 1000), .threads = 1, .portable = portable};
        muster_world *world = muster_world_create(&def, NULL);
        muster_unit_id ids[200];
        for (uint32_t i = 0; i < 200; i++) ids[i].serial = i + 1;
        const muster_command commands[] = {
            {MUSTER_DO_SET, .setting = muster_setting_find("full_rate_units")},
            {MUSTER_DO_SPAWN, .block = {.at = AT(600, 500), .count = 100, .spacing = 21}},
            {MUSTER_DO_SPAWN, .block = {.at = AT(900, 500), .count = 100, .spacing = 21}},
            {MUSTER_DO_MOVE, ids, 100, .to = EAST},
            {MUSTER_DO_MOVE, ids + 100, 100, .to = WEST}};
        for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++)
            assert_int_equal(muster_apply(world, &commands[i], NULL, NULL), MUSTER_OK);
        for (int tick = 0; tick < 4 * SECOND; tick++) muster_step(world);
        assert_false(portable && muster_inspect_uses_avx2(world));
        hashes[portable] = muster_hash(world);
        muster_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void fronts_of_several_orders_pass_in_bands(void **state) {
    (void)state;
    Arena *arena = coasting(arena_new(2400, 2200));
    for (int y = 500; y < 2000; y += 600) {
        move(arena, spawn_grid(arena, AT(950, y), 160, 8, 30), AT(2000, y));
        move(arena, spawn_grid(arena, AT(1450, y), 160, 8, 30), AT(400, y));
    }
    finish(trips_begin(arena), 20, 1);
}

static void one_crowd_waits_while_another_crosses(void **state) {
    (void)state;
    Arena *arena = coasting(arena_new(2400, 2400));
    move(arena, spawn(arena, AT(400, 1200), 400), AT(2000, 1200));
    move(arena, spawn(arena, AT(1200, 400), 400), AT(1200, 2000));
    finish(trips_begin(arena), 36, 0.1);
}

static void short_walls_in_a_row_are_doors_and_not_rocks(void **state) {
    (void)state;
    Arena *arena = arena_new(2600, 1260);
    for (int y = 60; y < 1200; y += 400) add_rect(&arena->terrain, 1300, y, 40, 340);
    Squad crowd = spawn(coasting(arena), AT(600, 630), 1000);
    move(arena, crowd, AT(2000, 630));
    run(arena, 20 * SECOND);
    uint32_t through = 0;
    for (uint32_t i = 0; i < crowd.count; i++) through += unit_of(arena, crowd, i).position.x > 1340;
    assert_between(through, 200, 1000);
    arena_close(arena);
}

static void a_unit_pushed_into_a_nook_of_holders_finds_its_way_out(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    tell(arena, spawn(arena, CENTRE, 3), MUSTER_DO_HOLD);
    Squad walker = spawn(arena, AT(MID_X - 100, MID_Y - 45), 1);
    move(arena, walker, AT(1300, MID_Y - 45));
    run(arena, 2);
    knock(arena, walker, AT(66, 45));
    run_until_rest(arena, 12);
    assert_int_equal(count_in(arena, walker, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

// A command between two spawns makes each look for ground afresh.
static void spawning_one_by_one_on_a_spot_takes_the_nearest_ground(void **state) {
    (void)state;
    Arena *arenas[] = {arena_open(field_with_door(60, 40)), arena_open(field_with_door(60, 40))};
    for (int i = 0; i < 60; i++) {
        Squad quick = spawn(arenas[0], AT(760, 450), 1), afresh = spawn(arenas[1], AT(760, 450), 1);
        set(arenas[1], "patience", 3);
        assert_between(apart(unit_of(arenas[0], quick, 0).position, unit_of(arenas[1], afresh, 0).position),
                       0, 0);
    }
    arena_close(arenas[0]);
    arena_close(arenas[1]);
}

static void groups_that_follow_each_other_come_to_rest(void **state) {
    (void)state;
    Arena *arena = coasting(field());
    Squad squads[] = {spawn(arena, WEST, 5), spawn(arena, EAST, 5)};
    for (int i = 0; i < 2; i++)
        command_squad(arena, squads[i], (muster_command){MUSTER_DO_FOLLOW, .with = {squads[!i].first}});
    finish(trips_begin(arena), 15, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coasting_units_take_turns_at_a_door),
        cmocka_unit_test(coasting_units_take_turns_at_an_airlock),
        cmocka_unit_test(a_coasting_unit_minds_what_is_put_in_its_way),
        cmocka_unit_test(a_coasting_unit_minds_one_that_is_knocked_at_it),
        cmocka_unit_test(the_portable_kernels_give_the_same_run),
        cmocka_unit_test(fronts_of_several_orders_pass_in_bands),
        cmocka_unit_test(one_crowd_waits_while_another_crosses),
        cmocka_unit_test(groups_that_follow_each_other_come_to_rest),
        cmocka_unit_test(spawning_one_by_one_on_a_spot_takes_the_nearest_ground),
        cmocka_unit_test(short_walls_in_a_row_are_doors_and_not_rocks),
        cmocka_unit_test(a_unit_pushed_into_a_nook_of_holders_finds_its_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
