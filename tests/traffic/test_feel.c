// What a player does every minute: short clicks, rally points, mixed armies, clicks on walls, patrols.
#include "traffic/trips.h"

#define MIDDLE AT(1200, 1200)

static Arena *plain(void) {
    return arena_new(2400, 2400);
}

static muster_vec point(int degrees, double x, double y) {
    return turned(MIDDLE, degrees, AT(x, y));
}

static double depth_of(int degrees, muster_vec at) {
    return turned(AT(0, 0), -degrees, AT(at.x - MIDDLE.x, at.y - MIDDLE.y)).x;
}

static Squad spawn_kind(Arena *arena, muster_type_id type, muster_vec at, uint32_t count) {
    return spawn_block(arena, (muster_block){.type = type, .at = at, .count = count});
}

static void move_with(Arena *arena, Squad squad, muster_command command) {
    command.verb = MUSTER_DO_MOVE;
    command_squad(arena, squad, command);
}

// Steps for a while, and marks those that make way.
static void watch_shoves(Arena *arena, Squad squad, uint32_t ticks, bool *shoved) {
    for (uint32_t tick = 0; tick < ticks; tick += 4) {
        run(arena, 4);
        for (uint32_t i = 0; i < squad.count; i++)
            shoved[i] |= unit_of(arena, squad, i).state == MUSTER_YIELDING;
    }
}

static uint32_t count_marked(const bool *marks, uint32_t count) {
    uint32_t marked = 0;
    for (uint32_t i = 0; i < count; i++) marked += marks[i];
    return marked;
}

static void a_short_move_shifts_a_mixed_army_as_it_stands(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 75) {
        Arena *arena = arena_open(plain());
        Squad foot = spawn(arena, point(0, -500, 0), 24);
        Squad army = both(foot, spawn_kind(arena, define_vehicle(arena, 22, 70, 60), point(0, -500, 260), 5));
        move(arena, army, MIDDLE);
        run_until_rest(arena, 25);
        Trips *trips = trips_begin(arena);
        move_with(arena, army,
                  (muster_command){.to = point(degrees, 70, 0),
                                   .mode = degrees % 2 ? MUSTER_MODE_CORRIDOR : MUSTER_MODE_ALLOCATION});
        trips_finish(trips, muster_tick(arena->world) / SECOND + 6);
        assert_all_arrive(trips, army);
        for (uint32_t i = 0; i < army.count; i++) assert_between(trip_of(trips, army, i)->walked, 55, 100);
        trips_end(trips);
    }
}

static void a_loose_group_gathers_on_a_short_move(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad squad = spawn_grid(arena, MIDDLE, 16, 4, 90);
    move(arena, squad, point(0, 70, 0));
    run_until_rest(arena, 10);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_between(apart(unit_of(arena, squad, i).position, point(0, 70, 0)), 0, 65);
    arena_close(arena);
}

static void the_same_click_again_moves_nobody_even_by_a_wall(void **state) {
    (void)state;
    Arena *arena = plain();
    add_turned_rect(&arena->terrain, MIDDLE, 20, AT(30, -300), AT(60, 300));
    Squad squad = spawn(arena_open(arena), point(20, -500, 0), 60);
    move(arena, squad, MIDDLE);
    run_until_rest(arena, 15);
    Trips *trips = trips_begin(arena);
    for (int click = 0; click < 10; click++) {
        move(arena, squad, MIDDLE);
        trips_run(trips, click % 2 ? 0.1 : 0);
    }
    trips_finish(trips, muster_tick(arena->world) / SECOND + 2);
    assert_all_arrive(trips, squad);
    assert_between(farthest_strayed(trips, squad), 0, 3);
    trips_end(trips);
}

static void the_same_click_again_takes_a_spot_that_has_come_free(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad first = spawn(arena, MIDDLE, 49), second = spawn(arena, point(0, -500, 0), 7);
    move(arena, second, MIDDLE);
    run_until_rest(arena, 10);
    tell(arena, first, MUSTER_DO_REMOVE);
    move(arena, second, MIDDLE);
    run_until_rest(arena, 10);
    for (uint32_t i = 0; i < second.count; i++)
        assert_between(apart(unit_of(arena, second, i).position, MIDDLE), 0, 60);
    arena_close(arena);
}

static void a_rally_point_fills_round_its_flag_without_shoving(void **state) {
    (void)state;
    enum { COUNT = 50 };
    for (int degrees = 10; degrees < 360; degrees += 130) {
        Arena *arena = arena_open(plain());
        bool shoved[COUNT] = {0};
        Squad all = {0, 0};
        while (all.count < COUNT) {
            Squad recruit = spawn(arena, point(degrees, -450, 0), 1);
            move(arena, recruit, MIDDLE);
            all = all.count ? both(all, recruit) : recruit;
            watch_shoves(arena, all, all.count < COUNT ? SECOND / 2 : 10 * SECOND, shoved);
        }
        assert_int_equal(count_in(arena, all, MUSTER_ARRIVED), COUNT);
        assert_between(count_marked(shoved, COUNT), 0, COUNT / 8.0);
        for (uint32_t i = 0; i < COUNT; i++)
            assert_between(apart(unit_of(arena, all, i).position, MIDDLE), 0, 150);
        arena_close(arena);
    }
}

static void recruits_are_not_walled_in_by_a_rally_point_at_their_door(void **state) {
    (void)state;
    enum { COUNT = 36 };
    for (int degrees = 240; degrees < 360; degrees += 25) {
        Arena *arena = plain();
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-250, -60), AT(-90, 60));
        bool shoved[COUNT] = {0};
        Squad all = spawn(arena_open(arena), MIDDLE, 1);
        while (all.count < COUNT) {
            Squad recruit = spawn(arena, point(degrees, -77, 0), 1);
            move(arena, recruit, MIDDLE);
            all = both(all, recruit);
            watch_shoves(arena, all, all.count < COUNT ? SECOND : 8 * SECOND, shoved);
        }
        assert_int_equal(count_active(arena->world), 0);
        assert_between(count_marked(shoved, COUNT), 0, 6);
        arena_close(arena);
    }
}

static void a_later_squad_gathers_on_its_own_side_even_round_a_corner(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 100) {
        Arena *arena = plain();
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-450, 100), AT(2000, 130));
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-450, 130), AT(-420, 300));
        Squad first = spawn(arena_open(arena), point(degrees, 0, -60), 36),
              second = spawn(arena, point(degrees, 100, 350), 25);
        bool shoved[36] = {0};
        move(arena, second, point(degrees, 0, -60));
        watch_shoves(arena, first, 22 * SECOND, shoved);
        assert_int_equal(count_in(arena, second, MUSTER_ARRIVED), second.count);
        assert_between(count_marked(shoved, first.count), 0, 4);
        for (uint32_t i = 0; i < second.count; i++)
            assert_between(depth_of(degrees, unit_of(arena, second, i).position), -250, 60);
        Trips *trips = trips_begin(arena);
        move(arena, second, point(degrees, 0, -60));
        trips_run(trips, 2);
        assert_between(farthest_strayed(trips, both(first, second)), 0, 3);
        trips_end(trips);
    }
}

static void squads_sent_to_one_spot_together_fill_it_as_they_come(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad far = spawn(arena, point(0, -1000, 0), 36), near = spawn(arena, point(25, -650, 0), 36);
    Trips *trips = trips_begin(arena);
    move(arena, far, MIDDLE);
    move(arena, near, MIDDLE);
    finish_calmly(trips, 12, 0.3);
}

static void units_with_an_order_each_to_one_spot_gather_as_one_order_does(void **state) {
    (void)state;
    for (uint32_t standing = 0; standing < 2; standing++) {
        Arena *arena = arena_open(plain());
        if (standing) move(arena, spawn(arena, MIDDLE, 1), MIDDLE);
        run(arena, SECOND);
        Squad army = spawn(arena, point(0, -800, 0), 300);
        Trips *trips = trips_begin_bare(arena);
        for (uint32_t i = 0; i < army.count; i++) move(arena, one_of(army, i), MIDDLE);
        finish_calmly(trips, 18, 0.5);
    }
}

static void a_squad_leaves_the_way_open_for_slower_ones_that_were_sent_first(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 110) {
        Arena *arena = arena_open(plain());
        Squad tanks = spawn_kind(arena, define_vehicle(arena, 22, 60, 90), point(degrees, -900, 0), 9),
              foot = spawn(arena, point(degrees, -600, -300), 30);
        bool shoved[30] = {0};
        move(arena, tanks, MIDDLE);
        move(arena, foot, MIDDLE);
        watch_shoves(arena, foot, 21 * SECOND, shoved);
        assert_int_equal(count_in(arena, both(tanks, foot), MUSTER_ARRIVED), 39);
        assert_between(count_marked(shoved, foot.count), 0, 4);
        arena_close(arena);
    }
}

static void the_slow_of_an_army_do_not_push_through_the_fast(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 80) {
        Arena *arena = arena_open(plain());
        Squad foot = spawn(arena, point(degrees, -700, 0), 40);
        Squad army =
            both(foot, spawn_kind(arena, define_vehicle(arena, 22, 60, 90), point(degrees, -700, 250), 6));
        bool shoved[40] = {0};
        move(arena, army, point(degrees, 300, 0));
        watch_shoves(arena, foot, 23 * SECOND, shoved);
        assert_int_equal(count_in(arena, army, MUSTER_ARRIVED), army.count);
        assert_between(count_marked(shoved, foot.count), 0, 6);
        arena_close(arena);
    }
}

static void riders_overtake_slow_foot_of_their_own_order(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 95) {
        Arena *arena = arena_open(plain());
        Squad slow = spawn_kind(arena, define_type(arena, 12, 45), point(degrees, -500, 0), 30),
              fast = spawn_kind(arena, define_type(arena, degrees % 2 ? 12 : 13, 170),
                                point(degrees, -800, 0), 9);
        Trips *trips = trips_begin(arena);
        move(arena, both(slow, fast), point(degrees, 700, 0));
        trips_run(trips, 12);
        assert_int_equal(count_in(arena, fast, MUSTER_ARRIVED), fast.count);
        trips_finish(trips, 35);
        assert_all_arrive(trips, both(slow, fast));
        trips_end(trips);
    }
}

static void a_click_in_a_house_means_the_side_that_one_comes_from(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 35) {
        Arena *arena = plain();
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-60, -60), AT(60, 60));
        Squad unit = spawn(arena_open(arena), point(degrees, -400, 0), 1);
        muster_order_id order = move(arena, unit, point(degrees, 10, 0));
        run_until_rest(arena, 5);
        assert_between(depth_of(degrees, unit_of(arena, unit, 0).position), -80, -69);
        assert_false(order_of(arena, order).is_short);
        arena_close(arena);
    }
}

static void a_range_keeps_to_the_near_side_of_a_cliff(void **state) {
    (void)state;
    for (int aside = -600; aside <= 600; aside += 400) {
        Arena *arena = plain();
        add_turned_rect(&arena->terrain, MIDDLE, 30, AT(-30, -800), AT(30, 800));
        Squad squad = spawn(arena_open(arena), point(30, -500, aside), 10);
        move_with(arena, squad, (muster_command){.to = point(30, 150, 0), .range = 270});
        run_until_rest(arena, 11);
        for (uint32_t i = 0; i < squad.count; i++) {
            assert_between(depth_of(30, unit_of(arena, squad, i).position), -125, -39);
            assert_between(apart(unit_of(arena, squad, i).position, point(30, 150, 0)), 266, 274);
        }
        arena_close(arena);
    }
}

static void a_patrol_stays_together_and_leaves_a_stuck_member(void **state) {
    (void)state;
    Arena *arena = arena_open(plain());
    Squad squad = spawn(arena, point(50, -300, 0), 25), rest = {squad.first + 1, squad.count - 1};
    Trips *trips = trips_begin(arena);
    patrol(arena, squad, point(50, 300, 0));
    for (int second = 0; second < 70; second++) {
        if (second == 40) freeze(arena, one_of(squad, 0), 60);
        trips_run(trips, 1);
        double least = INFINITY, most = -INFINITY;
        for (uint32_t i = 0; i < rest.count; i++) {
            least = fmin(least, depth_of(50, unit_of(arena, rest, i).position));
            most = fmax(most, depth_of(50, unit_of(arena, rest, i).position));
        }
        assert_between(most - least, 0, 260);
    }
    assert_between(trip_of(trips, rest, 0)->walked, 5500, 7000);
    trips_end(trips);
}

static void a_waiting_unit_takes_a_place_that_comes_free(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        Arena *arena = arena_open(plain());
        set(arena, "max_rings", 0);
        Squad first = spawn(arena, MIDDLE, 1), second = spawn(arena, point(0, -300, 0), 2);
        if (way) move(arena, first, MIDDLE);
        muster_order_id order = move(arena, second, MIDDLE);
        run_until_rest(arena, 5);
        assert_int_equal(count_in(arena, second, MUSTER_WAITING), 2);
        if (way == 2)
            tell(arena, first, MUSTER_DO_REMOVE);
        else
            move(arena, first, point(0, 300, 0));
        run(arena, 6 * SECOND);
        assert_int_equal(count_in(arena, second, MUSTER_ARRIVED), 1);
        assert_int_equal(count_in(arena, second, MUSTER_WAITING), 1);
        assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_PARTIAL);
        arena_close(arena);
    }
}

static void followers_wait_beside_the_door_that_their_leader_needs(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(50, 40));
    Squad followers = spawn(arena, AT(MID_X - 320, MID_Y), 49),
          squad = spawn(arena, AT(MID_X + 350, MID_Y), 36);
    Trips *trips = trips_begin(arena);
    command_squad(arena, followers, (muster_command){.verb = MUSTER_DO_FOLLOW, .with = {squad.first + 21}});
    trips_run(trips, 1);
    move(arena, squad, AT(200, MID_Y));
    trips_finish(trips, 40);
    assert_all_arrive(trips, both(followers, squad));
    for (uint32_t i = 0; i < followers.count; i++)
        assert_int_equal(trip_of(trips, followers, i)->crossings, 0);
    trips_end(trips);
}

static void two_crowds_pass_in_a_wood(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 180; degrees += 50) {
        Arena *arena = plain();
        for (int row = -3; row <= 3; row++)
            for (int file = -7; file <= 7; file++)
                add_circle(&arena->terrain, point(degrees, 75 * row, 85 * file + 37 * (row % 2)),
                           14 + (row + file + 10) % 3 * 3);
        Squad west = spawn(arena_open(arena), point(degrees, -600, 0), 36),
              east = spawn(arena, point(degrees, 600, 0), 36);
        Trips *trips = trips_begin(arena);
        move(arena, west, point(degrees, 600, 0));
        move(arena, east, point(degrees, -600, 0));
        finish_calmly(trips, 21, 1.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_move_shifts_a_mixed_army_as_it_stands),
        cmocka_unit_test(a_loose_group_gathers_on_a_short_move),
        cmocka_unit_test(the_same_click_again_moves_nobody_even_by_a_wall),
        cmocka_unit_test(the_same_click_again_takes_a_spot_that_has_come_free),
        cmocka_unit_test(a_rally_point_fills_round_its_flag_without_shoving),
        cmocka_unit_test(recruits_are_not_walled_in_by_a_rally_point_at_their_door),
        cmocka_unit_test(a_later_squad_gathers_on_its_own_side_even_round_a_corner),
        cmocka_unit_test(squads_sent_to_one_spot_together_fill_it_as_they_come),
        cmocka_unit_test(units_with_an_order_each_to_one_spot_gather_as_one_order_does),
        cmocka_unit_test(a_squad_leaves_the_way_open_for_slower_ones_that_were_sent_first),
        cmocka_unit_test(the_slow_of_an_army_do_not_push_through_the_fast),
        cmocka_unit_test(riders_overtake_slow_foot_of_their_own_order),
        cmocka_unit_test(a_click_in_a_house_means_the_side_that_one_comes_from),
        cmocka_unit_test(a_range_keeps_to_the_near_side_of_a_cliff),
        cmocka_unit_test(a_patrol_stays_together_and_leaves_a_stuck_member),
        cmocka_unit_test(a_waiting_unit_takes_a_place_that_comes_free),
        cmocka_unit_test(followers_wait_beside_the_door_that_their_leader_needs),
        cmocka_unit_test(two_crowds_pass_in_a_wood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
