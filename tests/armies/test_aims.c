// Orders aimed at a range, a line or another unit, and matched speed.
#include "camp.h"

static muster_order_id surround(Arena *arena, Squad squad, double range, muster_mode mode) {
    return give(arena, squad,
                (muster_command){MUSTER_DO_MOVE, .to = MIDDLE, .range = (float)range, .mode = mode});
}

static muster_order_id follow(Arena *arena, Squad squad, Squad leader) {
    return give(arena, squad, (muster_command){MUSTER_DO_FOLLOW, .with = {leader.first}, .range = 60});
}

static bool is_left_of(muster_vec from, muster_vec to, muster_vec point) {
    return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

static bool ways_cross(muster_vec a, muster_vec b, muster_vec c, muster_vec d) {
    return is_left_of(a, b, c) != is_left_of(a, b, d) && is_left_of(c, d, a) != is_left_of(c, d, b);
}

static uint32_t count_at_range(const Arena *arena, Squad squad, double range) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++)
        count += fabs(apart(unit_of(arena, squad, i).goal, MIDDLE) - range) < 0.5;
    return count;
}

static void a_few_take_the_near_side_of_a_ring(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad squad = spawn(arena, WEST, 5);
    surround(arena, squad, 120, MUSTER_MODE_ALLOCATION);
    seconds_to_arrive(arena, squad, 6);
    assert_int_equal(count_at_range(arena, squad, 120), 5);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true(unit_of(arena, squad, i).position.x < MIDDLE.x - 90);
    arena_close(arena);
}

static void many_go_all_round_and_then_farther_out(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad squad = spawn(arena, WEST, 30);
    surround(arena, squad, 100, MUSTER_MODE_ALLOCATION);
    seconds_to_arrive(arena, squad, 15);
    assert_int_equal(count_at_range(arena, squad, 100), 20); // as many as fit, 30 apart
    assert_int_equal(count_at_range(arena, squad, 130), 10);
    check_places_apart(arena);
    arena_close(arena);
}

static void a_range_is_one_point_in_shared_mode_and_one_speed_for_a_formation(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad slow = spawn_typed(arena, define_type(arena, 10, 50), WEST, 2),
          squad = both(slow, spawn(arena, WEST, 2));
    run_until_planned(arena, surround(arena, squad, 120, MUSTER_MODE_SHARED));
    assert_true(count_at_range(arena, squad, 120) == 4 &&
                apart(unit_of(arena, squad, 0).goal, unit_of(arena, squad, 3).goal) == 0);
    muster_order_info order = order_of(arena, surround(arena, squad, 120, MUSTER_MODE_FORMATION));
    assert_true(order.mode == MUSTER_MODE_ALLOCATION && order.matched_speed == 50);
    arena_close(arena);
}

static void followers_keep_up_on_few_searches_and_do_not_hem_the_leader_in(void **state) {
    (void)state;
    double seconds[2];
    for (int escorted = 0; escorted < 2; escorted++) {
        Arena *arena = battlefield(0);
        Squad leader = spawn_typed(arena, define_type(arena, 10, 60), WEST, 1),
              escort = spawn(arena, escorted ? WEST : AT(100, 100), 10);
        muster_order_id walk = move(arena, leader, EAST),
                        order = escorted ? follow(arena, escort, leader) : walk;
        move_next(arena, leader, MIDDLE); // back through its own escort
        while (count_in(arena, leader, MUSTER_ARRIVED) == 0) {
            REQUIRE(muster_tick(arena->world) < 40 * SECOND);
            step_calmly(arena, both(leader, escort));
            for (uint32_t i = 0; escorted && i < escort.count; i++)
                assert_true(apart(unit_of(arena, escort, i).position, unit_of(arena, leader, 0).position) <
                            170);
        }
        seconds[escorted] = (double)muster_tick(arena->world) / SECOND;
        if (escorted) {
            run(arena, SECOND); // for them to see where it has stopped
            seconds_to_arrive(arena, escort, 7);
            assert_int_equal(count_at_range(arena, escort, 60), 10);
            assert_true(order_of(arena, order).searches < 2 * 1350 / setting_of(arena, "follow_deadband"));
        }
        arena_close(arena);
    }
    assert_true(seconds[1] < 1.1 * seconds[0]);
}

static void followers_rest_while_their_leader_does(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad leader = spawn(arena, MIDDLE, 1), escort = spawn(arena, WEST, 4);
    muster_order_id order = follow(arena, escort, leader);
    seconds_to_arrive(arena, escort, 8);
    uint32_t searches = order_of(arena, order).searches;
    for (int tick = 0; tick < 2 * SECOND; tick++) assert_false(step_calmly(arena, escort));
    assert_int_equal(order_of(arena, order).searches, searches);
    arena_close(arena);
}

static void they_stop_when_the_leader_is_removed_and_the_order_says_why(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad leader = spawn(arena, MIDDLE, 1), escort = spawn(arena, WEST, 4);
    muster_order_id order = follow(arena, escort, leader);
    run(arena, SECOND);
    tell(arena, leader, MUSTER_DO_REMOVE);
    run(arena, 1);
    assert_int_equal(count_in(arena, escort, MUSTER_IDLE), 4);
    assert_int_equal(unit_of(arena, escort, 0).reason, MUSTER_REASON_TARGET_LOST);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_TARGET_LOST);
    arena_close(arena);
}

static void matched_speed_caps_the_fast_until_their_next_order(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad slow = spawn_typed(arena, define_type(arena, 10, 40), AT(200, 200), 1),
          fast = spawn(arena, AT(200, 600), 1);
    give(arena, both(slow, fast), (muster_command){MUSTER_DO_MOVE, .to = EAST, .match_speed = true});
    run(arena, SECOND);
    assert_float_equal(speed_of(arena, fast, 0), 40, 0.1);
    give(arena, fast, (muster_command){MUSTER_DO_MOVE, .to = EAST, .mode = MUSTER_MODE_FORMATION});
    run(arena, 2 * SECOND);
    assert_float_equal(speed_of(arena, fast, 0), 90, 0.5);
    move(arena, fast, EAST);
    run(arena, SECOND);
    assert_float_equal(speed_of(arena, fast, 0), 100, 0.1);
    arena_close(arena);
}

static void a_line_is_filled_evenly_on_uncrossed_routes(void **state) {
    (void)state;
    static const muster_vec LINE[] = {{700, 100}, {900, 100}, {900, 700}};
    Arena *arena = battlefield(0);
    Squad squad = spawn_file(arena, (muster_block){.at = WEST, .count = 9});
    muster_vec starts[9];
    for (uint32_t i = 0; i < squad.count; i++) starts[i] = unit_of(arena, squad, i).position;
    give(arena, squad, (muster_command){MUSTER_DO_MOVE, .line = LINE, .line_count = LENGTH_OF(LINE)});
    seconds_to_arrive(arena, squad, 12);
    uint32_t filled = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_vec place = unit_of(arena, squad, i).goal;
        double station = (place.x - 700 + place.y - 100) / 100.0;
        assert_true(fabs(station - round(station)) < 0.01 &&
                    (fabsf(place.x - 900) < 0.5f || fabsf(place.y - 100) < 0.5f));
        filled |= 1u << lround(station);
        for (uint32_t k = 0; k < i; k++)
            assert_false(ways_cross(starts[i], place, starts[k], unit_of(arena, squad, k).goal));
    }
    assert_int_equal(filled, (1u << 9) - 1);
    arena_close(arena);
}

static void those_who_go_round_a_ring_push_nobody_who_has_stopped_and_keep_out_of_it(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad squad = spawn(arena, WEST, 24);
    surround(arena, squad, 120, MUSTER_MODE_ALLOCATION);
    while (step_calmly(arena, squad)) {
        REQUIRE(muster_tick(arena->world) < 15 * SECOND);
        assert_int_equal(count_in(arena, squad, MUSTER_YIELDING), 0);
        for (uint32_t i = 0; i < squad.count; i++)
            assert_true(apart(unit_of(arena, squad, i).position, MIDDLE) > 100);
    }
    assert_true(count_in(arena, squad, MUSTER_ARRIVED) == 24 && count_at_range(arena, squad, 120) == 24);
    arena_close(arena);
}

static void a_ring_goes_round_a_hollow_fort(void **state) {
    (void)state;
    Arena *arena = arena_new(1400, 800);
    add_rect(&arena->terrain, 640, 330, 120, 30);
    add_rect(&arena->terrain, 640, 440, 120, 30);
    Squad squad = spawn(arena_open(arena), WEST, 28);
    surround(arena, squad, 140, MUSTER_MODE_ALLOCATION);
    while (step_calmly(arena, squad)) {
        REQUIRE(muster_tick(arena->world) < 18 * SECOND);
        for (uint32_t i = 0; i < squad.count; i++)
            assert_true(apart(unit_of(arena, squad, i).position, MIDDLE) > 80);
    }
    assert_int_equal(count_at_range(arena, squad, 140), 28);
    arena_close(arena);
}

static void a_short_line_fills_its_first_rank_and_staggers_the_next(void **state) {
    (void)state;
    static const muster_vec LINE[] = {{700, 338}, {700, 462}};
    Arena *arena = battlefield(0);
    Squad squad = spawn(arena, WEST, 8);
    give(arena, squad, (muster_command){MUSTER_DO_MOVE, .line = LINE, .line_count = LENGTH_OF(LINE)});
    seconds_to_arrive(arena, squad, 10);
    uint32_t in_front = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_vec place = unit_of(arena, squad, i).goal;
        bool is_in_front = fabsf(place.x - 700) < 0.5f;
        in_front += is_in_front;
        assert_true(place.x < 701 && (fabs(remainder(place.y - 400, 31)) < 1) == is_in_front);
    }
    assert_int_equal(in_front, 5);
    arena_close(arena);
}

static void an_order_to_follow_nobody_ends_at_once(void **state) {
    (void)state;
    Arena *arena = battlefield(0);
    Squad squad = spawn(arena, WEST, 2);
    muster_order_id order = follow(arena, squad, (Squad){0});
    run(arena, 1);
    assert_true(order_of(arena, order).result == MUSTER_RESULT_TARGET_LOST &&
                count_in(arena, squad, MUSTER_IDLE) == 2);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_take_the_near_side_of_a_ring),
        cmocka_unit_test(many_go_all_round_and_then_farther_out),
        cmocka_unit_test(a_range_is_one_point_in_shared_mode_and_one_speed_for_a_formation),
        cmocka_unit_test(followers_keep_up_on_few_searches_and_do_not_hem_the_leader_in),
        cmocka_unit_test(followers_rest_while_their_leader_does),
        cmocka_unit_test(they_stop_when_the_leader_is_removed_and_the_order_says_why),
        cmocka_unit_test(matched_speed_caps_the_fast_until_their_next_order),
        cmocka_unit_test(a_line_is_filled_evenly_on_uncrossed_routes),
        cmocka_unit_test(those_who_go_round_a_ring_push_nobody_who_has_stopped_and_keep_out_of_it),
        cmocka_unit_test(a_ring_goes_round_a_hollow_fort),
        cmocka_unit_test(a_short_line_fills_its_first_rank_and_staggers_the_next),
        cmocka_unit_test(an_order_to_follow_nobody_ends_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
