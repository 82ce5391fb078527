// Putting bodies down, and acting on them: spawn, teleport, knockback, freeze and hold.
#include "support/arena.h"

static Arena *field_with_a_fence(void) {
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 500, 0, 2, 500);
    return arena_open(arena);
}

static void a_block_is_filled_row_by_row_around_its_centre(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    Squad squad = spawn_block(arena, (muster_block){{0}, AT(200, 200), 5, 3, 40, .heading = -90, .tag = 7});
    const muster_vec expected[] = {{160, 180}, {200, 180}, {240, 180}, {160, 220}, {200, 220}};
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_unit_info unit = unit_of(arena, squad, i);
        assert_true(apart(unit.position, expected[i]) == 0);
        assert_float_equal(unit.heading, 270, 0.01);
        assert_int_equal(unit.tag, 7);
    }
    arena_close(arena);
}

static void a_heap_spreads_on_its_own_side_of_a_fence(void **state) {
    (void)state;
    for (int x = 481; x < 522; x += 4) {
        if (x == 501) continue;
        Arena *arena = field_with_a_fence();
        muster_command command = {MUSTER_DO_SPAWN, .block = {.at = AT(x, 200), .count = 50}};
        assert_true(command_squad(arena, (Squad){0}, command).displaced >= 49);
        run(arena, 1);
        for (uint32_t i = 0; i < 50; i++) {
            muster_vec at = unit_of(arena, (Squad){1, 50}, i).position;
            assert_int_equal(at.x < 500, x < 500);
            assert_true(apart(at, AT(x, 200)) < 150);
        }
        arena_close(arena);
    }
}

static void a_tight_block_across_a_fence_keeps_each_unit_on_its_side(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 1000);
    add_rect(&arena->terrain, 499, 0, 2, 1000);
    Squad block = spawn_block(arena_open(arena), (muster_block){{0}, AT(500, 500), 400, 20, .spacing = 4});
    run(arena, 1);
    for (uint32_t i = 0; i < block.count; i++)
        assert_int_equal(unit_of(arena, block, i).position.x < 500, i % 20 < 10);
    arena_close(arena);
}

static void a_block_in_a_wall_does_not_fail_on_a_pocket_beside_it(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 30, 0, 400, 400);
    add_rect(&arena->terrain, 0, 30, 400, 400);
    Squad block = spawn(arena_open(arena), AT(100, 100), 9);
    run(arena, 1);
    assert_int_equal(count_in(arena, block, MUSTER_IDLE), 9);
    arena_close(arena);
}

static void a_great_heap_is_packed_round(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(4000, 4000));
    Squad heap = spawn_block(arena, (muster_block){.at = AT(2000, 2000), .count = 10000});
    for (uint32_t i = 0; i < heap.count; i++)
        assert_true(apart(unit_of(arena, heap, i).position, AT(2000, 2000)) < 13 * sqrt(heap.count));
    arena_close(arena);
}

static void a_teleport_of_mixed_sizes_lands_all_on_free_ground(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    muster_type_id types[] = {define_type(arena, 6, 100), define_type(arena, 18, 100)};
    for (uint32_t i = 0; i < 40; i++)
        spawn_block(arena, (muster_block){types[i % 2], AT(200, 300), .count = 1});
    teleport(arena, (Squad){1, 40}, AT(530, 200));
    run(arena, 1);
    for (uint32_t i = 0; i < 40; i++) {
        muster_vec at = unit_of(arena, (Squad){1, 40}, i).position;
        assert_true(at.x > 502 && apart(at, AT(530, 200)) < 180);
    }
    arena_close(arena);
}

static void a_teleport_or_a_knock_undoes_an_arrival_and_the_unit_comes_back(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    Squad unit = spawn(arena, AT(300, 300), 1);
    move(arena, unit, AT(400, 300));
    for (int shove = 0; shove < 3; shove++) {
        run_until_rest(arena, 20);
        assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
        assert_true(apart(unit_of(arena, unit, 0).position, AT(400, 300)) <= 3);
        (shove ? knock : teleport)(arena, unit, shove ? AT(-200, 50) : AT(600, 300));
        assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_YIELDING);
    }
    arena_close(arena);
}

static void a_unit_that_is_teleported_while_it_asks_for_a_route_still_arrives(void **state) {
    (void)state;
    for (uint32_t ticks = 0; ticks < 6; ticks++) {
        Arena *arena = field_with_a_fence();
        Squad unit = spawn(arena, AT(300, 300), 1);
        run_until_planned(arena, move(arena, unit, AT(450, 100)));
        set(arena, "planning_budget", 10);
        teleport(arena, unit, AT(100, 500));
        run(arena, ticks);
        teleport(arena, unit, AT(520, 100));
        run_until_rest(arena, 20);
        assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
        arena_close(arena);
    }
}

static void an_idle_unit_stays_where_a_knock_leaves_it(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    Squad loose = spawn(arena, AT(100, 100), 1), fenced = spawn(arena, AT(400, 300), 1);
    knock(arena, loose, AT(120, 50));
    knock(arena, fenced, AT(5000, 0));
    run(arena, SECOND / 2);
    for (int look = 0; look < 2; look++) {
        assert_true(apart(unit_of(arena, loose, 0).position, AT(220, 150)) < 0.5);
        assert_true(apart(unit_of(arena, fenced, 0).position, AT(490, 300)) < 0.5);
        run_until_rest(arena, 5);
    }
    assert_int_equal(muster_state_count(arena->world, MUSTER_IDLE), 2);
    arena_close(arena);
}

static void a_knock_is_not_cut_short_by_a_new_order_or_a_stop(void **state) {
    (void)state;
    const muster_verb verbs[] = {MUSTER_DO_MOVE, MUSTER_DO_STOP};
    for (size_t i = 0; i < LENGTH_OF(verbs); i++) {
        Arena *arena = field_with_a_fence();
        Squad unit = spawn(arena, AT(100, 100), 1);
        knock(arena, unit, AT(200, 0));
        run(arena, 2);
        tell(arena, unit, verbs[i]);
        run(arena, 22);
        assert_true(unit_of(arena, unit, 0).position.x > 290);
        arena_close(arena);
    }
}

static void a_frozen_unit_says_so_and_goes_on_when_it_thaws(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    Squad unit = spawn(arena, AT(100, 300), 1);
    move(arena, unit, AT(400, 300));
    run(arena, SECOND);
    freeze(arena, unit, 5);
    knock(arena, unit, AT(0, 100));
    run(arena, 4 * SECOND);
    assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_STALLED);
    assert_int_equal(unit_of(arena, unit, 0).reason, MUSTER_REASON_FROZEN);
    run(arena, 5 * SECOND);
    assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
    arena_close(arena);
}

static void a_holding_unit_in_the_only_door_stalls_others_until_it_goes(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 490, 0, 20, 285);
    add_rect(&arena->terrain, 490, 315, 20, 285);
    Squad plug = spawn(arena_open(arena), AT(500, 300), 1), unit = spawn(arena, AT(300, 300), 1);
    tell(arena, plug, MUSTER_DO_HOLD);
    knock(arena, plug, AT(100, 0));
    muster_order_id order = move(arena, unit, AT(700, 300));
    run_until_rest(arena, 15);
    assert_true(apart(unit_of(arena, plug, 0).position, AT(500, 300)) == 0);
    assert_int_equal(unit_of(arena, unit, 0).reason, MUSTER_REASON_WAY_HELD);
    assert_false(order_of(arena, order).is_short);
    teleport(arena, plug, AT(100, 100));
    run_until_rest(arena, 15);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
    assert_int_equal(unit_of(arena, plug, 0).state, MUSTER_HOLDING);
    arena_close(arena);
}

static void a_unit_walks_around_a_line_of_holding_ones(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1000, 1000));
    tell(arena, spawn_block(arena, (muster_block){{0}, AT(500, 500), 20, 1, .spacing = 24}), MUSTER_DO_HOLD);
    Squad unit = spawn(arena, AT(400, 500), 1);
    move(arena, unit, AT(600, 500));
    run_until_rest(arena, 10);
    assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
    arena_close(arena);
}

static void a_shrunken_tolerance_leaves_no_false_arrival(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    set(arena, "arrival_tolerance", 30);
    Squad unit = spawn(arena, AT(100, 300), 1);
    move(arena, unit, AT(300, 300));
    run_until_rest(arena, 10);
    set(arena, "arrival_tolerance", 0.1);
    run_until_rest(arena, 10);
    assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_ARRIVED);
    arena_close(arena);
}

static void the_slowest_unit_does_not_pass_for_stalled_or_arrived(void **state) {
    (void)state;
    Arena *arena = field_with_a_fence();
    Squad unit = spawn_block(arena, (muster_block){define_type(arena, 10, 1), AT(100, 300), .count = 1});
    move(arena, unit, AT(120, 300));
    for (int second = 0; second < 15; second++) {
        run(arena, SECOND);
        assert_int_equal(unit_of(arena, unit, 0).state, MUSTER_MOVING);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_filled_row_by_row_around_its_centre),
        cmocka_unit_test(a_heap_spreads_on_its_own_side_of_a_fence),
        cmocka_unit_test(a_tight_block_across_a_fence_keeps_each_unit_on_its_side),
        cmocka_unit_test(a_block_in_a_wall_does_not_fail_on_a_pocket_beside_it),
        cmocka_unit_test(a_great_heap_is_packed_round),
        cmocka_unit_test(a_teleport_of_mixed_sizes_lands_all_on_free_ground),
        cmocka_unit_test(a_teleport_or_a_knock_undoes_an_arrival_and_the_unit_comes_back),
        cmocka_unit_test(a_unit_that_is_teleported_while_it_asks_for_a_route_still_arrives),
        cmocka_unit_test(an_idle_unit_stays_where_a_knock_leaves_it),
        cmocka_unit_test(a_knock_is_not_cut_short_by_a_new_order_or_a_stop),
        cmocka_unit_test(a_frozen_unit_says_so_and_goes_on_when_it_thaws),
        cmocka_unit_test(a_holding_unit_in_the_only_door_stalls_others_until_it_goes),
        cmocka_unit_test(a_unit_walks_around_a_line_of_holding_ones),
        cmocka_unit_test(a_shrunken_tolerance_leaves_no_false_arrival),
        cmocka_unit_test(the_slowest_unit_does_not_pass_for_stalled_or_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
