// A ghost meets no bodies while its order is under way, and turns solid only on free ground.
#include "support/arena.h"

static Squad spawn_ghosts(Arena *arena, muster_vec at, uint32_t count) {
    return spawn_of(arena, define_layered(arena, 0, true), at, count);
}

static uint32_t count_ghostly(const Arena *arena, Squad squad) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) count += unit_of(arena, squad, i).is_ghostly;
    return count;
}

static void it_walks_through_a_plug_that_sends_its_fellows_round(void **state) {
    (void)state;
    Arena *arena = arena_new(1200, 900);
    add_rect(&arena->terrain, 580, 0, 40, 185);
    add_rect(&arena->terrain, 580, 215, 40, 585);
    tell(arena, spawn(arena_open(arena), AT(600, 200), 1), MUSTER_DO_HOLD);
    Squad parked = spawn(arena, AT(400, 200), 25), ghosts = spawn_ghosts(arena, AT(150, 200), 4),
          solids = spawn(arena, AT(60, 200), 4);
    assert_int_equal(count_ghostly(arena, ghosts), 0);
    move(arena, both(ghosts, solids), AT(1000, 200));
    assert_int_equal(count_ghostly(arena, ghosts), 4);
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        run(arena, 1);
        assert_int_equal(count_in(arena, ghosts, MUSTER_QUEUED), 0);
    }
    assert_int_equal(count_in(arena, ghosts, MUSTER_ARRIVED), 4);
    assert_int_equal(count_ghostly(arena, ghosts), 0);
    run_until_rest(arena, 30);
    assert_int_equal(count_in(arena, solids, MUSTER_ARRIVED), 4);
    assert_int_equal(count_in(arena, parked, MUSTER_IDLE), 25);
    arena_close(arena);
}

static void ghosts_take_no_turns_at_a_door_or_a_link(void **state) {
    (void)state;
    for (int by_link = 0; by_link < 2; by_link++) {
        Arena *arena = arena_new(1200, 600);
        add_rect(&arena->terrain, 580, 0, 40, 285);
        add_rect(&arena->terrain, 580, by_link ? 280 : 315, 40, 320);
        if (by_link) add_link(&arena->terrain, AT(550, 300), AT(650, 300), true);
        Squad west = spawn_ghosts(arena_open(arena), AT(200, 300), 40),
              east = spawn_ghosts(arena, AT(1000, 300), 40);
        move(arena, west, AT(1000, 300));
        move(arena, east, AT(200, 300));
        run_until_rest(arena, 12);
        assert_int_equal(count_in(arena, both(west, east), MUSTER_ARRIVED), 80);
        arena_close(arena);
    }
}

static void one_that_is_halted_in_a_crowd_walks_out_of_it(void **state) {
    (void)state;
    for (muster_verb verb = MUSTER_DO_STOP; verb <= MUSTER_DO_HOLD; verb++) {
        Arena *arena = arena_open(arena_new(1000, 600));
        Squad crowd = spawn_block(arena, (muster_block){.at = {500, 300}, 25, .spacing = 22}),
              ghost = spawn_ghosts(arena, AT(200, 300), 1);
        move(arena, ghost, AT(900, 300));
        while (unit_of(arena, ghost, 0).position.x < 500) run(arena, 1);
        tell(arena, ghost, verb);
        run(arena, 1);
        assert_true(count_in(arena, ghost, MUSTER_YIELDING) && count_ghostly(arena, ghost));
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            run(arena, 1);
            assert_int_equal(count_in(arena, crowd, MUSTER_IDLE), 25);
        }
        assert_int_equal(count_in(arena, ghost, verb == MUSTER_DO_STOP ? MUSTER_IDLE : MUSTER_HOLDING), 1);
        assert_int_equal(count_ghostly(arena, ghost), 0);
        assert_true(apart(unit_of(arena, ghost, 0).position, AT(500, 300)) < 100);
        arena_close(arena);
    }
}

static void a_heap_spreads_out_and_all_arrive(void **state) {
    (void)state;
    const muster_command orders[] = {{MUSTER_DO_MOVE, .to = {1000, 450}, .mode = MUSTER_MODE_SHARED},
                                     {MUSTER_DO_MOVE, .to = {1000, 450}, .mode = MUSTER_MODE_FORMATION},
                                     {MUSTER_DO_MOVE, .to = {1000, 450}, .mode = MUSTER_MODE_CORRIDOR},
                                     {MUSTER_DO_MOVE, .to = {1000, 450}, .within = 250}};
    for (size_t kind = 0; kind < LENGTH_OF(orders); kind++) {
        Arena *arena = arena_open(arena_new(1400, 900));
        Squad ghosts = spawn_ghosts(arena, AT(300, 450), 100);
        command_squad(arena, ghosts, orders[kind]);
        run_until_rest(arena, 16);
        run(arena, 3 * SECOND);
        assert_int_equal(count_in(arena, ghosts, MUSTER_ARRIVED), 100);
        assert_int_equal(count_ghostly(arena, ghosts), 0);
        arena_close(arena);
    }
}

static void those_that_a_small_circle_has_no_room_for_come_to_rest_too(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1400, 900));
    Squad ghosts = spawn_ghosts(arena, AT(300, 450), 100);
    command_squad(arena, ghosts, (muster_command){MUSTER_DO_MOVE, .to = {1000, 450}, .within = 80});
    run_until_rest(arena, 25);
    assert_int_equal(count_ghostly(arena, ghosts), 0);
    assert_in_range(count_in(arena, ghosts, MUSTER_ARRIVED), 25, 70);
    arena_close(arena);
}

static void it_gets_at_a_target_that_its_guards_stand_round(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1200, 600));
    Squad target = spawn_block(arena, (muster_block){.at = {900, 300}, 1, .team = 1}),
          ghost = spawn_ghosts(arena, AT(200, 300), 1);
    for (int guard = 0; guard < 20; guard++)
        spawn_block(arena, (muster_block){.at = turned(AT(900, 300), 18 * guard, AT(70, 0)), 1, .team = 1});
    command_squad(arena, ghost,
                  (muster_command){MUSTER_DO_APPROACH, .targets = &(muster_unit_id){target.first},
                                   .target_count = 1, .reach = 3});
    run_until_rest(arena, 9);
    assert_true(count_in(arena, ghost, MUSTER_ARRIVED) && !count_ghostly(arena, ghost));
    arena_close(arena);
}

static void ghosts_that_approach_end_on_free_ground_and_at_rest(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1200, 600));
    Squad target = spawn_block(arena, (muster_block){.at = {900, 300}, 1, .team = 1}),
          ghosts = spawn_ghosts(arena, AT(200, 300), 16);
    tell(arena, spawn_block(arena, (muster_block){.at = {500, 300}, 29, 1, .spacing = 20.5f, .team = 1}),
         MUSTER_DO_HOLD);
    command_squad(arena, ghosts,
                  (muster_command){MUSTER_DO_APPROACH, .targets = &(muster_unit_id){target.first},
                                   .target_count = 1, .reach = 3});
    run(arena, 16 * SECOND);
    for (int second = 0; second < 5; second++) {
        assert_int_equal(count_active(arena->world) + count_ghostly(arena, ghosts), 0);
        run(arena, SECOND);
    }
    assert_in_range(count_in(arena, ghosts, MUSTER_ARRIVED), 5, 7);
    for (uint32_t i = 0; i < ghosts.count; i++) {
        muster_unit_info unit = unit_of(arena, ghosts, i);
        assert_int_equal(unit.state == MUSTER_ARRIVED, apart(unit.position, AT(900, 300)) <= 23 + ROUNDING);
    }
    arena_close(arena);
}

static void a_shuttler_stays_ghostly_through_its_pauses(void **state) {
    (void)state;
    Arena *arena = arena_new(800, 400);
    add_rect(&arena->terrain, 100, 180, 40, 40);
    add_rect(&arena->terrain, 500, 180, 40, 40);
    Squad ghosts = spawn_ghosts(arena_open(arena), AT(300, 200), 30);
    command_squad(arena, ghosts,
                  (muster_command){MUSTER_DO_SHUTTLE, .walls = (muster_wall_id[]){{1}, {2}}, .wall_count = 2,
                                   .reach = 3, .seconds = 1});
    uint32_t paused = 0;
    for (int tick = 0; tick < 20 * SECOND; tick++) {
        run(arena, 1);
        assert_int_equal(count_ghostly(arena, ghosts), 30);
        for (uint32_t i = 0; i < ghosts.count; i++)
            paused += unit_of(arena, ghosts, i).reason == MUSTER_REASON_PAUSE;
    }
    assert_true(paused > 30 * 7 * SECOND / 2); // four pauses each
    arena_close(arena);
}

static void it_keeps_its_place_when_somebody_is_just_passing(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(600, 600));
    Squad ghost = spawn_ghosts(arena, AT(200, 300), 1), passer = spawn(arena, AT(300, 140), 1);
    move(arena, ghost, AT(300, 300));
    move(arena, passer, AT(300, 500));
    uint32_t waited = 0;
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        run(arena, 1);
        waited += count_in(arena, ghost, MUSTER_ARRIVED) && count_ghostly(arena, ghost);
    }
    assert_in_range(waited, 1, SECOND);
    assert_true(apart(unit_of(arena, ghost, 0).position, AT(300, 300)) <= 3);
    arena_close(arena);
}

static void with_no_free_ground_it_stays_ghostly_until_there_is_some(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(60, 36));
    Squad ghost = spawn_ghosts(arena, AT(18, 18), 1);
    freeze(arena, ghost, 1);
    move(arena, ghost, AT(42, 18));
    Squad other = spawn(arena, AT(30, 18), 1);
    tell(arena, ghost, MUSTER_DO_STOP);
    run(arena, 3 * SECOND);
    assert_true(count_in(arena, ghost, MUSTER_IDLE) && count_ghostly(arena, ghost));
    tell(arena, other, MUSTER_DO_REMOVE);
    run(arena, 1);
    assert_int_equal(count_ghostly(arena, ghost), 0);
    arena_close(arena);
}

static void a_type_that_ceases_to_be_a_ghost_turns_solid_on_its_way(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1000, 600));
    spawn_block(arena, (muster_block){.at = {500, 300}, 25, .spacing = 22});
    Squad ghost = spawn_ghosts(arena, AT(200, 300), 1);
    move(arena, ghost, AT(900, 300));
    while (unit_of(arena, ghost, 0).position.x < 500) run(arena, 1);
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    change.block.type = unit_of(arena, ghost, 0).type;
    command_squad(arena, (Squad){0}, change);
    run(arena, 1);
    assert_int_equal(count_ghostly(arena, ghost), 1);
    run(arena, SECOND);
    assert_true(count_in(arena, ghost, MUSTER_MOVING) && !count_ghostly(arena, ghost));
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_walks_through_a_plug_that_sends_its_fellows_round),
        cmocka_unit_test(ghosts_take_no_turns_at_a_door_or_a_link),
        cmocka_unit_test(one_that_is_halted_in_a_crowd_walks_out_of_it),
        cmocka_unit_test(a_heap_spreads_out_and_all_arrive),
        cmocka_unit_test(those_that_a_small_circle_has_no_room_for_come_to_rest_too),
        cmocka_unit_test(it_gets_at_a_target_that_its_guards_stand_round),
        cmocka_unit_test(ghosts_that_approach_end_on_free_ground_and_at_rest),
        cmocka_unit_test(a_shuttler_stays_ghostly_through_its_pauses),
        cmocka_unit_test(it_keeps_its_place_when_somebody_is_just_passing),
        cmocka_unit_test(with_no_free_ground_it_stays_ghostly_until_there_is_some),
        cmocka_unit_test(a_type_that_ceases_to_be_a_ghost_turns_solid_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
