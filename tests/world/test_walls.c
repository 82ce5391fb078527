// Walls that come and go: what happens to the bodies at once, and to the orders after that.
#include "county.h"
#include "sim/nav/walls.h"

static double slowest_of(const Arena *arena, Squad squad) {
    double slowest = INFINITY;
    for (uint32_t i = 0; i < squad.count; i++)
        slowest = fmin(slowest, apart(unit_of(arena, squad, i).velocity, AT(0, 0)));
    return slowest;
}

static void a_fast_body_respects_a_new_wall_in_the_same_step(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad unit = spawn_block(arena, (muster_block){define_type(arena, 10, 2400), AT(100, 300), .count = 1});
    move(arena, unit, AT(1150, 300));
    run(arena, 12);
    muster_unit_info before = unit_of(arena, unit, 0);
    assert_true(before.velocity.x > 2000);
    build_wall(arena, RECT(before.position.x + 12, 0, 1, 800));
    run(arena, 1);
    assert_true(unit_of(arena, unit, 0).position.x <= before.position.x + 2 + ROUNDING);
    arena_close(arena);
}

static void units_under_a_wall_come_out_on_their_own_side(void **state) {
    (void)state;
    Arena *arena = plain();
    add_rect(&arena->terrain, WALL_X, 0, 2, 800);
    Squad squad = spawn(arena_open(arena), AT(WALL_X - 45, 300), 9),
          bystander = spawn(arena, AT(100, 100), 1);
    tell(arena, one_of(squad, 2), MUSTER_DO_HOLD);
    run(arena, 1);
    muster_command building = {MUSTER_DO_ADD_WALL, .shape = RECT(WALL_X - 250, 100, 250, 400)};
    assert_int_equal(command_squad(arena, (Squad){0}, building).displaced, 9);
    run(arena, 1);
    assert_int_equal(count_east(arena, both(squad, bystander)), 0);
    assert_int_equal(unit_of(arena, squad, 2).state, MUSTER_HOLDING);
    arena_close(arena);
}

static void a_fence_through_a_crowd_leaves_each_on_the_side_of_its_centre(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad crowd = spawn_block(arena, (muster_block){.at = AT(WALL_X + 4, 300), .count = 49, .spacing = 21});
    uint32_t east = count_east(arena, crowd);
    build_wall(arena, RECT(WALL_X - 1, 0, 2, 800));
    run(arena, 1);
    assert_int_equal(count_east(arena, crowd), east);
    arena_close(arena);
}

static void a_refused_change_changes_nothing(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(0));
    spawn(arena, WEST, 4);
    run(arena, 1);
    uint64_t hash = muster_hash(arena->world);
    const struct {
        muster_command command;
        muster_status status;
    } refusals[] = {{{MUSTER_DO_ADD_WALL, .shape = RECT(0, 0, WALL_X, 800)}, MUSTER_ERROR_NO_ROOM},
                    {{MUSTER_DO_ADD_WALL, .shape = CIRCLE(100, NAN, 5)}, MUSTER_ERROR_INVALID},
                    {{MUSTER_DO_ADD_WALL, .shape = RECT(0, 0, 0, 10)}, MUSTER_ERROR_INVALID},
                    {{MUSTER_DO_REMOVE_WALL, .wall = {0}}, MUSTER_ERROR_STALE_ID},
                    {{MUSTER_DO_REMOVE_WALL, .wall = {2}}, MUSTER_ERROR_STALE_ID}};
    for (size_t i = 0; i < LENGTH_OF(refusals); i++)
        assert_int_equal(try_command(arena, &refusals[i].command, NULL), refusals[i].status);
    assert_int_equal(muster_hash(arena->world), hash);
    arena_close(arena);
}

static void only_the_order_whose_remaining_route_is_touched_plans_again(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad ahead = spawn(arena, AT(200, 150), 4), behind = spawn(arena, AT(200, 400), 4),
          aside = spawn(arena, AT(200, 650), 4);
    muster_order_id touched = move(arena, ahead, AT(1000, 150)), passed = move(arena, behind, AT(1000, 400)),
                    missed = move(arena, aside, AT(1000, 650));
    run(arena, 3 * SECOND);
    build_wall(arena, RECT(800, 100, 30, 100));
    build_wall(arena, RECT(300, 350, 30, 100));
    run(arena, 1);
    assert_int_equal(order_of(arena, touched).searches, 2);
    cross_over(arena, both(both(ahead, behind), aside), 15);
    assert_int_equal(order_of(arena, touched).searches, 2);
    assert_int_equal(order_of(arena, passed).searches, 1);
    assert_int_equal(order_of(arena, missed).searches, 1);
    arena_close(arena);
}

static void an_order_plans_again_once_a_cooldown_and_walks_meanwhile(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(2));
    set(arena, "repath_cooldown", 1);
    Squad unit = spawn(arena, AT(100, MAIN_DOOR_Y), 1);
    muster_order_id order = move(arena, unit, EAST);
    run(arena, SECOND / 2);
    build_wall(arena, MAIN_DOOR);
    run(arena, 1);
    assert_int_equal(order_of(arena, order).searches, 2);
    build_wall(arena, RECT(780, 380, 40, 200));
    for (int tick = 1; tick < SECOND; tick++) {
        run(arena, 1);
        assert_int_equal(order_of(arena, order).searches, 2);
        assert_true(slowest_of(arena, unit) > 90);
    }
    run(arena, 1);
    assert_int_equal(order_of(arena, order).searches, 3);
    cross_over(arena, unit, 15);
    arena_close(arena);
}

static void units_walk_on_while_a_slow_planner_repairs_their_routes(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(2));
    Squad squad = spawn(arena, AT(100, MAIN_DOOR_Y), 4);
    muster_order_id order = move(arena, squad, EAST);
    run(arena, SECOND);
    set(arena, "planning_budget", 30);
    build_wall(arena, MAIN_DOOR);
    uint32_t ticks = 0;
    for (; order_of(arena, order).searches < 2; ticks++) {
        REQUIRE(ticks < 3 * SECOND);
        assert_true(slowest_of(arena, squad) > 30);
        run(arena, 1);
    }
    assert_true(ticks > 5);
    assert_true(cross_over(arena, squad, 20).least_y > SIDE_DOOR_Y - 30);
    arena_close(arena);
}

static void places_under_a_wall_move_and_the_others_stay(void **state) {
    (void)state;
    for (uint32_t seconds = 2; seconds <= 12; seconds += 10) { // on the way, and after the arrival
        Arena *arena = arena_open(plain());
        Squad squad = spawn(arena, WEST, 19);
        muster_order_id order = move(arena, squad, EAST);
        run(arena, seconds * SECOND);
        muster_vec places[19];
        for (uint32_t i = 0; i < squad.count; i++) places[i] = unit_of(arena, squad, i).goal;
        muster_shape tower = CIRCLE(EAST.x, EAST.y, 30);
        build_wall(arena, tower);
        run(arena, 1);
        uint32_t kept = 0, clear = 0;
        for (uint32_t i = 0; i < squad.count; i++) {
            clear += wall_distance(&tower, places[i]) >= 10;
            for (uint32_t k = 0; k < squad.count; k++)
                kept += apart(unit_of(arena, squad, k).goal, places[i]) == 0;
        }
        assert_true(kept == clear && clear == 12);
        run_until_rest(arena, 15);
        check_places_apart(arena);
        assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);

        assert_true(farthest_from(arena, squad, EAST) < 130);
        arena_close(arena);
    }
}

static void a_queued_order_is_repaired_too(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(2));
    Squad squad = spawn(arena, AT(200, 100), 4);
    move(arena, squad, WEST);
    move_next(arena, squad, EAST);
    run(arena, 10);
    build_wall(arena, MAIN_DOOR);
    build_wall(arena, CIRCLE(EAST.x, EAST.y, 30));
    assert_true(cross_over(arena, squad, 25).least_y > SIDE_DOOR_Y - 30);
    arena_close(arena);
}

static void an_order_that_a_wall_cut_short_goes_on_when_the_wall_goes(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(1));
    Squad cut = spawn(arena, WEST, 5), late = spawn(arena, AT(200, 600), 1);
    muster_order_id order = move(arena, cut, EAST);
    run(arena, SECOND);
    muster_wall_id door = build_wall(arena, MAIN_DOOR);
    move(arena, late, AT(1000, 600));
    run_until_rest(arena, 10);
    assert_true(order_of(arena, order).is_short && count_in(arena, cut, MUSTER_ARRIVED) == 5);
    remove_wall(arena, door);
    cross_over(arena, cut, 10);
    assert_false(order_of(arena, order).is_short);
    assert_int_equal(count_east(arena, late), 0); // it was sent to the nearest ground, and is there
    arena_close(arena);
}

static void a_blocked_unit_goes_on_when_the_wall_goes(void **state) {
    (void)state;
    Arena *arena = arena_open(parted(0));
    set(arena, "unreachable", 1);
    Squad squad = spawn(arena, WEST, 3);
    move(arena, squad, EAST);
    run_until_rest(arena, 1);
    assert_int_equal(count_in(arena, squad, MUSTER_BLOCKED), 3);
    remove_wall(arena, (muster_wall_id){1});
    assert_false(muster_wall_exists(arena->world, (muster_wall_id){1}));
    cross_over(arena, squad, 12);
    arena_close(arena);
}

static void a_patrol_whose_home_is_built_over_turns_beside_it(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad unit = spawn(arena, WEST, 1);
    patrol(arena, unit, AT(500, WEST.y));
    run(arena, 2 * SECOND);
    build_wall(arena, CIRCLE(WEST.x + 10, WEST.y, 40));
    uint32_t turns = 0;
    for (int tick = 0; tick < 16 * SECOND; tick++) {
        run(arena, 1);
        muster_vec at = unit_of(arena, unit, 0).position;
        turns += turns % 2 ? apart(at, WEST) < 90 : at.x > 470;
    }
    assert_true(turns >= 4);
    arena_close(arena);
}

static void a_round_wall_on_the_click_is_walked_around_in_every_mode(void **state) {
    (void)state;
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode < MUSTER_MODE_COUNT; mode++) {
        Arena *arena = arena_open(arena_new(1600, 800));
        Squad squad = spawn(arena, AT(200, 400), 42);
        command_squad(arena, squad, (muster_command){MUSTER_DO_MOVE, .to = AT(1300, 400), .mode = mode});
        run(arena, 2 * SECOND);
        build_wall(arena, CIRCLE(1300, 400, 70));
        run_until_rest(arena, 25);
        assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), squad.count);
        arena_close(arena);
    }
}

static void no_way_leads_into_a_round_wall(void **state) {
    (void)state;
    Edge circle = {{100, 100}, {100, 100}, 50};
    assert_true(edge_blocks(&circle, AT(0, 100), AT(100, 100), 10) &&
                edge_blocks(&circle, AT(0, 100), AT(60, 100), 0));
    assert_false(edge_blocks(&circle, AT(0, 100), AT(50, 100), 10));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_wall_on_the_click_is_walked_around_in_every_mode),
        cmocka_unit_test(no_way_leads_into_a_round_wall),
        cmocka_unit_test(a_fast_body_respects_a_new_wall_in_the_same_step),
        cmocka_unit_test(units_under_a_wall_come_out_on_their_own_side),
        cmocka_unit_test(a_fence_through_a_crowd_leaves_each_on_the_side_of_its_centre),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(only_the_order_whose_remaining_route_is_touched_plans_again),
        cmocka_unit_test(an_order_plans_again_once_a_cooldown_and_walks_meanwhile),
        cmocka_unit_test(units_walk_on_while_a_slow_planner_repairs_their_routes),
        cmocka_unit_test(places_under_a_wall_move_and_the_others_stay),
        cmocka_unit_test(a_queued_order_is_repaired_too),
        cmocka_unit_test(an_order_that_a_wall_cut_short_goes_on_when_the_wall_goes),
        cmocka_unit_test(a_blocked_unit_goes_on_when_the_wall_goes),
        cmocka_unit_test(a_patrol_whose_home_is_built_over_turns_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
