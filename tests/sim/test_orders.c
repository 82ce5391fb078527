// The life of an order: modes, queues, patrols, results and events.
#include "support/arena.h"

static Arena *two_islands(void) {
    Arena *arena = arena_new(1200, 600);
    add_rect(&arena->terrain, 790, 0, 20, 600);
    return arena_open(arena);
}

static bool is_near(const Arena *arena, Squad squad, muster_vec point, double reach) {
    for (uint32_t i = 0; i < squad.count; i++)
        if (apart(unit_of(arena, squad, i).position, point) > reach) return false;
    return true;
}

static void run_until_near(Arena *arena, Squad squad, muster_vec point, double reach) {
    for (int tick = 0; !is_near(arena, squad, point, reach); tick++) {
        if (tick == 15 * SECOND) fail_msg("they never come near %.0f, %.0f", point.x, point.y);
        run(arena, 1);
    }
}

static void a_move_goes_through_planning_and_moving_to_arrived(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad unit = spawn(arena, AT(100, 300), 1);
    muster_order_id order = move(arena, unit, AT(200, 300));
    const muster_state expected[] = {MUSTER_PLANNING, MUSTER_MOVING, MUSTER_ARRIVED};
    size_t seen = 0;
    for (int tick = 0; tick < 3 * SECOND; tick++) {
        run(arena, 1);
        uint32_t count;
        const muster_event *events = muster_events(arena->world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind != MUSTER_EVENT_STATE) continue;
            REQUIRE(seen < LENGTH_OF(expected));
            assert_int_equal(events[i].to, expected[seen++]);
            assert_int_equal(events[i].order.serial, order.serial);
        }
    }
    assert_int_equal(seen, LENGTH_OF(expected));
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
    assert_int_equal(order_of(arena, order).target_writes, 1);
    assert_in_range(order_of(arena, order).member_ticks, SECOND, 2 * SECOND);
    arena_close(arena);
}

static void in_shared_mode_one_arrives_and_the_rest_stall(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad squad = spawn(arena, AT(100, 300), 8);
    muster_command command = {MUSTER_DO_MOVE, .to = AT(400, 300), .mode = MUSTER_MODE_SHARED};
    muster_order_id order = command_squad(arena, squad, command).order;
    run_until_rest(arena, 30);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 1);
    assert_int_equal(count_in(arena, squad, MUSTER_STALLED), 7);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_INCOMPLETE);
    arena_close(arena);
}

static void an_order_that_is_left_early_is_cancelled_and_one_that_is_done_is_not(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad squad = spawn(arena, AT(100, 300), 4);
    muster_order_id early = move(arena, squad, AT(700, 300));
    run(arena, SECOND);
    muster_order_id done = move(arena, squad, AT(300, 300));
    run_until_rest(arena, 10);
    tell(arena, squad, MUSTER_DO_STOP);
    run(arena, 2);
    assert_int_equal(muster_order_list(arena->world, NULL, 0), 0);
    assert_int_equal(order_of(arena, early).result, MUSTER_RESULT_CANCELLED);
    assert_int_equal(order_of(arena, done).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void an_order_for_nobody_closes_and_a_repeated_id_counts_once(void **state) {
    (void)state;
    Arena *arena = two_islands();
    muster_order_id empty = move(arena, (Squad){0}, AT(300, 300));
    muster_unit_id id = {spawn(arena, AT(100, 300), 1).first}, ids[] = {id, id, id};
    muster_outcome outcome;
    assert_int_equal(
        try_command(arena, &(muster_command){MUSTER_DO_MOVE, ids, 3, .to = AT(300, 300)}, &outcome),
        MUSTER_OK);
    run(arena, 2);
    assert_true(order_of(arena, empty).closed);
    assert_int_equal(order_of(arena, outcome.order).members, 1);
    arena_close(arena);
}

static void queued_orders_are_walked_in_turn(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad squad = spawn(arena, AT(100, 100), 5);
    const muster_vec clicks[] = {{600, 100}, {600, 500}, {100, 500}};
    muster_order_id orders[3];
    for (int i = 0; i < 3; i++) orders[i] = move_next(arena, squad, clicks[i]);
    muster_vec listed[4];
    assert_int_equal(muster_inspect_waypoints(arena->world, (muster_unit_id){1}, listed, 4), 3);
    assert_memory_equal(listed, clicks, sizeof clicks);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(order_of(arena, orders[i]).result, MUSTER_RESULT_ACTIVE);
        run_until_near(arena, one_of(squad, 0), clicks[i], 100);
    }
    run_until_rest(arena, 10);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(order_of(arena, orders[i]).result, MUSTER_RESULT_ARRIVED);
        assert_int_equal(order_of(arena, orders[i]).closed, i < 2);
        assert_int_equal(order_of(arena, orders[i]).assigned, squad.count);
    }
    arena_close(arena);
}

static void a_stop_cancels_the_whole_queue(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad squad = spawn(arena, AT(100, 100), 3);
    muster_order_id first = move(arena, squad, AT(600, 100)), second = move_next(arena, squad, AT(600, 500));
    run(arena, SECOND);
    tell(arena, squad, MUSTER_DO_STOP);
    run(arena, 1);
    assert_int_equal(order_of(arena, first).result, MUSTER_RESULT_CANCELLED);
    assert_int_equal(order_of(arena, second).result, MUSTER_RESULT_CANCELLED);
    assert_int_equal(count_active(arena->world), 0);
    arena_close(arena);
}

static void a_queue_goes_on_past_a_click_that_is_refused(void **state) {
    (void)state;
    Arena *arena = two_islands();
    set(arena, "unreachable", 1);
    Squad squad = spawn(arena, AT(100, 100), 3);
    move(arena, squad, AT(300, 100));
    muster_order_id refused = move_next(arena, squad, AT(1000, 300));
    move_next(arena, squad, AT(300, 500));
    run_until_rest(arena, 20);
    assert_true(is_near(arena, squad, AT(300, 500), 40));
    assert_int_equal(order_of(arena, refused).allocation, MUSTER_ALLOCATION_NONE);
    assert_int_not_equal(order_of(arena, refused).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void a_patrol_goes_back_and_forth_around_a_wall(void **state) {
    (void)state;
    Arena *arena = arena_new(800, 600);
    add_rect(&arena->terrain, 390, 200, 20, 200);
    Squad squad = spawn(arena_open(arena), AT(200, 300), 4);
    muster_order_id order = patrol(arena, squad, AT(600, 300));
    for (int leg = 0; leg < 6; leg++)
        run_until_near(arena, one_of(squad, 0), AT(leg % 2 ? 200 : 600, 300), 70);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ACTIVE);
    move_next(arena, squad, AT(400, 100));
    run_until_rest(arena, 20);
    assert_true(is_near(arena, squad, AT(400, 100), 40));
    assert_true(order_of(arena, order).closed);
    arena_close(arena);
}

static void a_queued_patrol_runs_from_the_end_of_the_order_before(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad unit = spawn(arena, AT(100, 100), 1);
    move(arena, unit, AT(400, 100));
    command_squad(arena, unit, (muster_command){MUSTER_DO_PATROL, .to = AT(400, 500), .queue = true});
    for (int leg = 0; leg < 5; leg++) run_until_near(arena, unit, AT(400, leg % 2 ? 500 : 100), 75);
    arena_close(arena);
}

static void a_click_out_of_reach_is_known_at_once_and_walked_short(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad unit = spawn(arena, AT(500, 100), 1);
    muster_outcome outcome =
        command_squad(arena, unit, (muster_command){MUSTER_DO_MOVE, .to = AT(1000, 300)});
    assert_true(outcome.out_of_reach);
    run_until_rest(arena, 10);
    assert_true(order_of(arena, outcome.order).is_short);
    assert_true(is_near(arena, unit, AT(780, 300), 8));
    arena_close(arena);
}

static void a_refused_click_blocks_only_those_who_cannot_reach_it(void **state) {
    (void)state;
    Arena *arena = two_islands();
    set(arena, "unreachable", 1);
    Squad west = spawn(arena, AT(500, 100), 1), east = spawn(arena, AT(1000, 100), 2);
    muster_order_id order = move(arena, both(west, east), AT(1000, 300));
    run_until_rest(arena, 10);
    assert_true(is_near(arena, west, AT(500, 100), 0));
    assert_int_equal(unit_of(arena, west, 0).state, MUSTER_BLOCKED);
    assert_int_equal(unit_of(arena, west, 0).reason, MUSTER_REASON_UNREACHABLE);
    assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_PARTIAL);
    teleport(arena, west, AT(900, 500));
    run_until_rest(arena, 10);
    assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_FULL);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void a_teleport_to_other_ground_plans_the_whole_queue_again(void **state) {
    (void)state;
    for (uint32_t ticks = 0; ticks < 40; ticks += 3) {
        Arena *arena = two_islands();
        arena->label = ticks;
        set(arena, "planning_budget", 15);
        set(arena, "target_budget", ticks % 2);
        Squad squad = spawn(arena, AT(500, 100), 3);
        move(arena, squad, AT(1000, 100));
        muster_order_id last = move_next(arena, squad, AT(1000, 500));
        run(arena, ticks);
        teleport(arena, squad, AT(900, 300));
        run_until_rest(arena, 30);
        if (!is_near(arena, squad, AT(1000, 500), 40)) fail_msg("run %u: they stop short", ticks);
        assert_int_equal(order_of(arena, last).result, MUSTER_RESULT_ARRIVED);
        arena_close(arena);
    }
}

static void a_patrol_that_is_teleported_to_other_ground_goes_on_there(void **state) {
    (void)state;
    Arena *arena = two_islands();
    Squad unit = spawn(arena, AT(100, 100), 1);
    patrol(arena, unit, AT(600, 500));
    run(arena, SECOND);
    teleport(arena, unit, AT(1100, 100));
    for (int leg = 0; leg < 2; leg++) {
        run_until_near(arena, unit, AT(820, 500), 50);
        run_until_near(arena, unit, AT(1100, 100), 300);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_goes_through_planning_and_moving_to_arrived),
        cmocka_unit_test(in_shared_mode_one_arrives_and_the_rest_stall),
        cmocka_unit_test(an_order_that_is_left_early_is_cancelled_and_one_that_is_done_is_not),
        cmocka_unit_test(an_order_for_nobody_closes_and_a_repeated_id_counts_once),
        cmocka_unit_test(queued_orders_are_walked_in_turn),
        cmocka_unit_test(a_stop_cancels_the_whole_queue),
        cmocka_unit_test(a_queue_goes_on_past_a_click_that_is_refused),
        cmocka_unit_test(a_patrol_goes_back_and_forth_around_a_wall),
        cmocka_unit_test(a_queued_patrol_runs_from_the_end_of_the_order_before),
        cmocka_unit_test(a_click_out_of_reach_is_known_at_once_and_walked_short),
        cmocka_unit_test(a_refused_click_blocks_only_those_who_cannot_reach_it),
        cmocka_unit_test(a_teleport_to_other_ground_plans_the_whole_queue_again),
        cmocka_unit_test(a_patrol_that_is_teleported_to_other_ground_goes_on_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
