// Areas that cost, and links.
#include "county.h"

enum { SWAMP = 7, FOREST };

static Squad spawn_with_cost(Arena *arena, muster_vec at, uint32_t count, muster_cost cost) {
    muster_command command = {MUSTER_DO_DEFINE_TYPE, .type = muster_type_def_default(), .costs = &cost,
                              .cost_count = 1};
    return spawn_block(
        arena, (muster_block){command_squad(arena, (Squad){0}, command).type, at, count, .spacing = -1});
}

static Arena *linked(bool both_ways) {
    Arena *arena = parted(0);
    add_link(&arena->terrain, AT(WALL_X - 60, 200), AT(WALL_X + 60, 200), both_ways);
    return arena_open(arena);
}

static void run_until_one_jumps(Arena *arena) {
    for (int tick = 0; !muster_state_count(arena->world, MUSTER_JUMPING); tick++) {
        REQUIRE(tick < 10 * SECOND);
        run(arena, 1);
    }
}

static void an_area_divides_speed_and_the_last_of_two_counts(void **state) {
    (void)state;
    Arena *arena = plain();
    add_area(&arena->terrain, RECT(400, 0, 400, 800), SWAMP, 4);
    add_area(&arena->terrain, RECT(600, 0, 200, 800), FOREST, 2);
    Squad unit = spawn(arena_open(arena), WEST, 1);
    move(arena, unit, EAST);
    static const struct {
        float x, speed;
    } MARKS[] = {{380, 100}, {405, 25}, {590, 25}, {620, 50}, {850, 100}};
    for (size_t i = 0; i < LENGTH_OF(MARKS); i++) {
        while (unit_of(arena, unit, 0).position.x < MARKS[i].x && count_active(arena->world)) run(arena, 1);
        assert_float_equal(unit_of(arena, unit, 0).velocity.x, MARKS[i].speed, 0.5f);
    }
    arena_close(arena);
}

static void a_route_goes_around_an_area_only_if_that_is_sooner(void **state) {
    (void)state;
    for (int dear = 0; dear < 2; dear++) {
        Arena *arena = plain();
        add_area(&arena->terrain, RECT(WALL_X - 50, 0, 100, 600), SWAMP, dear ? 6 : 2);
        Squad squad = spawn(arena_open(arena), WEST, 4);
        move(arena, squad, EAST);
        Crossing crossing = cross_over(arena, squad, 15);
        assert_true(dear ? crossing.least_y > 595 : crossing.most_y < 400);
        assert_true(crossing.seconds < (dear ? 12.5 : 10.5));
        arena_close(arena);
    }
}

static void each_type_in_an_order_goes_by_its_own_costs(void **state) {
    (void)state;
    Arena *arena = plain();
    add_area(&arena->terrain, RECT(450, 150, 300, 300), SWAMP, 4);
    Squad walkers = spawn_with_cost(arena_open(arena), AT(100, 300), 4, (muster_cost){FOREST, 1}),
          hovers = spawn_with_cost(arena, AT(250, 300), 4, (muster_cost){SWAMP, 1});
    muster_order_id order = move(arena, both(walkers, hovers), EAST);
    run(arena, 7 * SECOND / 2);
    assert_true(farthest_from(arena, hovers, AT(WALL_X, 300)) < 80);
    Crossing crossing = cross_over(arena, walkers, 15);
    assert_true(fabs(crossing.least_y - 300) > 145 && fabs(crossing.most_y - 300) > 145);
    assert_int_equal(order_of(arena, order).searches, 2);
    arena_close(arena);
}

static void a_slow_unit_that_is_set_back_does_not_stall_on_its_way_back(void **state) {
    (void)state;
    Arena *arena = arena_new(1200, 28); // one body wide
    add_area(&arena->terrain, RECT(0, 0, 1200, 28), SWAMP, 15);
    Squad unit = spawn(arena_open(arena), AT(WALL_X - 10, 14), 1),
          pusher = spawn(arena, AT(WALL_X + 13, 14), 1);
    move(arena, unit, AT(WALL_X + 80, 14));
    move(arena, pusher, AT(WALL_X - 30, 14));
    run(arena, 6 * SECOND);
    assert_true(unit_of(arena, unit, 0).position.x < WALL_X - 35);
    tell(arena, pusher, MUSTER_DO_REMOVE);
    cross_over(arena, unit, 25);
    arena_close(arena);
}

static void a_crawling_unit_still_moves_others_out_of_its_way(void **state) {
    (void)state;
    Arena *arena = arena_new(1200, 28); // one body wide
    add_area(&arena->terrain, RECT(0, 0, 1200, 28), SWAMP, 30);
    Squad unit = spawn(arena_open(arena), AT(WALL_X - 15, 14), 1),
          idler = spawn(arena, AT(WALL_X + 10, 14), 1);
    move(arena, unit, AT(WALL_X + 70, 14));
    run(arena, 8 * SECOND);
    assert_true(unit_of(arena, idler, 0).position.x > WALL_X + 20);
    arena_close(arena);
}

static void bad_areas_and_links_are_refused_by_number(void **state) {
    (void)state;
    Arena *arena = plain();
    add_area(&arena->terrain, CIRCLE(100, 100, 50), SWAMP, 2);
    add_area(&arena->terrain, CIRCLE(100, 100, 50), SWAMP, 0.5);
    muster_world_def def = def_of(&arena->terrain);
    muster_error error;
    assert_null(muster_world_create(&def, &error));
    assert_true(error.status == MUSTER_ERROR_INVALID && error.item == 1);
    arena->terrain.area_count = 1;
    add_link(&arena->terrain, WEST, AT(5000, 0), true);
    def = def_of(&arena->terrain);
    assert_null(muster_world_create(&def, &error));
    assert_true(error.status == MUSTER_ERROR_INVALID && error.item == 0);
    arena_close(arena);
}

static void a_one_way_link_is_not_taken_backward(void **state) {
    (void)state;
    Arena *arena = linked(false);
    Squad squad = spawn(arena, WEST, 5);
    move(arena, squad, EAST);
    Crossing crossing = cross_over(arena, squad, 15);
    assert_true(crossing.least_y > 180 && crossing.most_y < 220);
    muster_order_id back = move(arena, squad, WEST);
    run_until_rest(arena, 10);
    assert_true(order_of(arena, back).is_short && count_east(arena, squad) == 5);
    arena_close(arena);
}

static void crowds_queue_for_a_link_and_take_turns(void **state) {
    (void)state;
    Arena *arena = linked(true);
    Squad west = spawn(arena, WEST, 16), east = spawn(arena, EAST, 16), all = both(west, east);
    muster_order_id order = move(arena, west, EAST);
    move(arena, east, WEST);
    uint32_t most_aloft = 0;
    for (int tick = 0; count_active(arena->world); tick++) {
        REQUIRE(tick < 30 * SECOND);
        run(arena, 1);
        uint32_t eastward = count_in(arena, west, MUSTER_JUMPING),
                 westward = count_in(arena, east, MUSTER_JUMPING);
        assert_false(eastward && westward);
        if (eastward + westward > most_aloft) most_aloft = eastward + westward;
    }
    assert_true(count_in(arena, all, MUSTER_ARRIVED) == 32 && count_east(arena, west) == 16 &&
                count_east(arena, east) == 0);
    assert_in_range(most_aloft, 2, 7); // a file, a body's pitch apart
    assert_true(order_of(arena, order).queued_ticks > 0);
    arena_close(arena);
}

static void a_route_shows_where_it_jumps(void **state) {
    (void)state;
    Arena *arena = linked(false);
    muster_unit_id id = {spawn(arena, WEST, 1).first};
    run_until_planned(arena, move(arena, (Squad){id.serial, 1}, EAST));
    muster_vec points[16];
    uint32_t count = muster_route_read(arena->world, id, points, LENGTH_OF(points));
    assert_true(count >= 4);
    for (uint32_t i = 1; i < count; i++)
        assert_int_equal(muster_inspect_leg_link(arena->world, id, points[i - 1], points[i]),
                         points[i - 1].x < WALL_X && points[i].x > WALL_X ? 0 : -1);
    arena_close(arena);
}

static void an_idle_unit_on_the_landing_is_sent_off_it(void **state) {
    (void)state;
    Arena *arena = linked(false);
    Squad squad = spawn(arena, WEST, 3), idler = spawn(arena, AT(WALL_X + 60, 200), 1);
    move(arena, squad, EAST);
    assert_true(cross_over(arena, squad, 15).seconds < 11);
    assert_true(unit_of(arena, idler, 0).state == MUSTER_IDLE &&
                farthest_from(arena, idler, AT(WALL_X + 60, 200)) > 20);
    arena_close(arena);
}

static void one_in_the_air_lands_whatever_it_is_told_and_whatever_is_built(void **state) {
    (void)state;
    for (int builds = 0; builds < 3; builds++) {
        Arena *arena = linked(false);
        Squad unit = spawn(arena, WEST, 1);
        move(arena, unit, EAST);
        run_until_one_jumps(arena);
        if (builds)
            build_wall(arena, builds == 1 ? CIRCLE(WALL_X + 60, 200, 25) : RECT(WALL_X + 35, 175, 50, 50));
        else
            tell(arena, unit, MUSTER_DO_HOLD);
        run_until_rest(arena, 12);
        assert_int_equal(unit_of(arena, unit, 0).state, builds ? MUSTER_ARRIVED : MUSTER_HOLDING);
        assert_int_equal(count_east(arena, unit), 1);
        arena_close(arena);
    }
}

static void a_wall_on_an_end_shuts_a_link(void **state) {
    (void)state;
    Arena *arena = parted(0);
    add_link(&arena->terrain, AT(WALL_X - 60, 200), AT(WALL_X + 100, 200), true);
    add_link(&arena->terrain, AT(WALL_X - 60, 700), AT(WALL_X + 60, 700), true);
    Squad squad = spawn(arena_open(arena), WEST, 4);
    move(arena, squad, EAST);
    run(arena, SECOND);
    build_wall(arena, CIRCLE(WALL_X + 100, 200, 40));
    assert_true(cross_over(arena, squad, 20).least_y > 680);
    arena_close(arena);
}

static void it_turns_back_and_stalls_if_the_far_side_is_full(void **state) {
    (void)state;
    Arena *arena = plain();
    add_rect(&arena->terrain, WALL_X, 0, 600, 385);
    add_rect(&arena->terrain, WALL_X, 415, 600, 385);
    add_rect(&arena->terrain, WALL_X, 385, 100, 30);
    add_rect(&arena->terrain, WALL_X + 130, 385, 470, 30); // which leaves a cell for one
    add_link(&arena->terrain, AT(WALL_X - 50, 400), AT(WALL_X + 115, 400), false);
    Squad unit = spawn(arena_open(arena), AT(WALL_X - 100, 400), 1);
    move(arena, unit, AT(WALL_X + 115, 400));
    run_until_one_jumps(arena);
    Squad occupant = spawn(arena, AT(WALL_X + 115, 400), 1);
    tell(arena, occupant, MUSTER_DO_HOLD);
    run_until_rest(arena, 10);
    assert_true(unit_of(arena, unit, 0).state != MUSTER_ARRIVED && count_east(arena, unit) == 0);
    tell(arena, occupant, MUSTER_DO_REMOVE);
    run_until_rest(arena, 10);
    assert_true(unit_of(arena, unit, 0).state == MUSTER_ARRIVED && count_east(arena, unit) == 1);
    arena_close(arena);
}

static void it_comes_down_under_the_link_if_a_crowd_holds_the_end(void **state) {
    (void)state;
    Arena *arena = parted(0);
    add_link(&arena->terrain, AT(WALL_X - 60, 200), AT(WALL_X + 200, 200), false);
    Squad unit = spawn(arena_open(arena), AT(WALL_X - 100, 200), 1);
    move(arena, unit, AT(1100, 600));
    run_until_one_jumps(arena);
    tell(arena,
         spawn_block(arena,
                     (muster_block){.at = {WALL_X + 205, 200}, .count = 49, .columns = 7, .spacing = 21}),
         MUSTER_DO_HOLD);
    while (count_in(arena, unit, MUSTER_JUMPING)) {
        REQUIRE(muster_tick(arena->world) < 10 * SECOND);
        run(arena, 1);
        assert_true(fabsf(unit_of(arena, unit, 0).position.y - 200) < 30);
    }
    run_until_rest(arena, 15);
    assert_int_equal(count_in(arena, unit, MUSTER_ARRIVED), 1);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_divides_speed_and_the_last_of_two_counts),
        cmocka_unit_test(a_route_goes_around_an_area_only_if_that_is_sooner),
        cmocka_unit_test(each_type_in_an_order_goes_by_its_own_costs),
        cmocka_unit_test(a_slow_unit_that_is_set_back_does_not_stall_on_its_way_back),
        cmocka_unit_test(a_crawling_unit_still_moves_others_out_of_its_way),
        cmocka_unit_test(bad_areas_and_links_are_refused_by_number),
        cmocka_unit_test(a_one_way_link_is_not_taken_backward),
        cmocka_unit_test(crowds_queue_for_a_link_and_take_turns),
        cmocka_unit_test(a_route_shows_where_it_jumps),
        cmocka_unit_test(an_idle_unit_on_the_landing_is_sent_off_it),
        cmocka_unit_test(one_in_the_air_lands_whatever_it_is_told_and_whatever_is_built),
        cmocka_unit_test(a_wall_on_an_end_shuts_a_link),
        cmocka_unit_test(it_turns_back_and_stalls_if_the_far_side_is_full),
        cmocka_unit_test(it_comes_down_under_the_link_if_a_crowd_holds_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
