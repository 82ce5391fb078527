// Units come into reach of units and walls, spread round them, wait for room and take it.
#include "support/contact.h"

static const double ANGLES[] = {0, 37, 161};
#define MIDDLE AT(1200, 1200)
#define FOR_EACH_ANGLE(degrees)                                                                              \
    for (const double *angle = ANGLES; angle < ANGLES + LENGTH_OF(ANGLES) && ((degrees) = *angle, true);     \
         angle++)

static Arena *field(void) {
    return arena_open(arena_new(2400, 2400));
}

static void assert_all_rest(Arena *arena, Squad squad, uint32_t least_arrived, uint32_t seconds) {
    // One that waits looks around only now and then.
    for (uint32_t quiet = 0, left = (seconds + 1) * SECOND; quiet < SECOND; left--) {
        assert_true(left > 0);
        run(arena, 1);
        quiet = count_active(arena->world) ? 0 : quiet + 1;
    }
    assert_in_range(count_in(arena, squad, MUSTER_ARRIVED), least_arrived, squad.count);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED) + count_in(arena, squad, MUSTER_WAITING),
                     squad.count);
    run(arena, 3 * SECOND);
    assert_int_equal(count_active(arena->world), 0);
}

static void contact_is_told_on_its_tick_and_needs_no_search(void **state) {
    (void)state;
    Arena *arena = field();
    Squad enemy = spawn_team(arena, MIDDLE, 1, 1), one = spawn(arena, AT(700, 1100), 1);
    muster_order_id order = approach(arena, one, enemy, 5);
    for (bool in_reach = false; !in_reach;) {
        assert_true(muster_tick(arena->world) < 6 * SECOND);
        run(arena, 1);
        in_reach = apart(unit_of(arena, one, 0).position, MIDDLE) <= 25;
        assert_int_equal(count_events(arena, MUSTER_EVENT_CONTACT, one.first), in_reach);
        assert_int_equal(count_events(arena, MUSTER_EVENT_JOURNEY_ENDED, one.first), in_reach);
        assert_int_equal(unit_of(arena, one, 0).state, in_reach ? MUSTER_ARRIVED : MUSTER_MOVING);
    }
    assert_int_equal(unit_of(arena, one, 0).target.serial, enemy.first);
    assert_int_equal(order_of(arena, order).searches, 0);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_ARRIVED);
    arena_close(arena);
}

static void one_in_reach_goes_on_when_its_target_leaves_and_stops_when_that_is_gone(void **state) {
    (void)state;
    Arena *arena = field();
    Squad enemy = spawn_team(arena, MIDDLE, 1, 1), one = spawn(arena, AT(1000, 1200), 1);
    muster_order_id order = approach(arena, one, enemy, 3);
    assert_all_rest(arena, one, 1, 5);
    teleport(arena, enemy, AT(1500, 1500));
    run(arena, 1);
    assert_int_equal(count_events(arena, MUSTER_EVENT_CONTACT_LOST, one.first), 1);
    assert_int_equal(count_events(arena, MUSTER_EVENT_JOURNEY_RESUMED, one.first), 1);
    assert_all_rest(arena, one, 1, 6);
    tell(arena, enemy, MUSTER_DO_REMOVE);
    run(arena, 1);
    assert_int_equal(count_events(arena, MUSTER_EVENT_CONTACT_LOST, one.first), 1);
    assert_int_equal(unit_of(arena, one, 0).state, MUSTER_IDLE);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_TARGET_LOST);
    arena_close(arena);
}

static void attackers_ring_a_target_and_step_in_when_a_spot_frees(void **state) {
    (void)state;
    double degrees;
    FOR_EACH_ANGLE(degrees) {
        Arena *arena = field();
        Squad enemy = spawn_team(arena, MIDDLE, 1, 1),
              first = spawn(arena, turned(MIDDLE, degrees, AT(200, 0)), 6),
              rest = spawn(arena, turned(MIDDLE, degrees, AT(600, 0)), 12);
        approach(arena, both(first, rest), enemy, 3);
        assert_all_rest(arena, both(first, rest), 6, 12);
        assert_int_equal(count_in(arena, rest, MUSTER_WAITING), 12);
        assert_true(apart(unit_of(arena, enemy, 0).position, MIDDLE) == 0);
        tell(arena, first, MUSTER_DO_REMOVE);
        run(arena, SECOND / 4);
        assert_all_rest(arena, rest, 5, 5);
        arena_close(arena);
    }
}

static void those_in_reach_close_their_gaps_to_let_another_in(void **state) {
    (void)state;
    Arena *arena = field();
    Squad enemy = spawn_team(arena, MIDDLE, 1, 1), all = {enemy.first + 1, 6};
    for (int i = 0; i < 6; i++) spawn(arena, turned(MIDDLE, 72 * i, AT(i < 5 ? 100 : 300, 0)), 1);
    approach(arena, all, enemy, 3);
    assert_all_rest(arena, all, 6, 8);
    arena_close(arena);
}

static void archers_in_a_lane_go_deeper_to_let_the_rest_in(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1200, 80));
    Squad enemy = spawn_team(arena, AT(1100, 40), 1, 1),
          archers =
              spawn_block(arena, (muster_block){.at = AT(300, 40), .count = 14, .columns = 7, .spacing = -1});
    approach(arena, archers, enemy, 200);
    assert_all_rest(arena, archers, 14, 16);
    arena_close(arena);
}

static void a_squad_lines_a_building_that_it_cannot_yet_see(void **state) {
    (void)state;
    double degrees;
    FOR_EACH_ANGLE(degrees) {
        Arena *arena = arena_new(2400, 2400);
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-70, -70), AT(70, 70));
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-400, -300), AT(-370, 300));
        Squad squad = spawn(arena_open(arena), turned(MIDDLE, degrees, AT(-700, 50)), 24);
        muster_order_id order = approach_wall(arena, squad, 1, 3);
        assert_all_rest(arena, squad, 24, 20);
        assert_in_range(order_of(arena, order).searches, 1, 4);
        arena_close(arena);
    }
}

static void two_armies_form_a_front_that_widens_and_comes_to_rest(void **state) {
    (void)state;
    double degrees;
    FOR_EACH_ANGLE(degrees) {
        Arena *arena = field();
        Squad blue = spawn_team(arena, turned(MIDDLE, degrees, AT(-400, 0)), 64, 0),
              red = spawn_team(arena, turned(MIDDLE, degrees, AT(400, 0)), 64, 1);
        approach_team(arena, blue, 1, 6);
        approach(arena, red, blue, 6);
        assert_all_rest(arena, both(blue, red), 56, 30);
        arena_close(arena);
    }
}

static void armies_that_meet_in_a_door_wait_there_and_do_not_stall(void **state) {
    (void)state;
    for (int degrees = 10; degrees < 180; degrees += 63) {
        Arena *arena = arena_new(2400, 2400);
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-20, -1800), AT(20, -40));
        add_turned_rect(&arena->terrain, MIDDLE, degrees, AT(-20, 40), AT(20, 1800));
        Squad blue = spawn_team(arena_open(arena), turned(MIDDLE, degrees, AT(-500, -200)), 100, 0),
              red = spawn_team(arena, turned(MIDDLE, degrees, AT(500, 200)), 100, 1);
        approach(arena, blue, red, 6);
        approach(arena, red, blue, 6);
        assert_all_rest(arena, both(blue, red), 4, 25);
        arena_close(arena);
    }
}

static void an_order_each_shares_one_search_and_comes_to_rest(void **state) {
    (void)state;
    Arena *arena = arena_new(1600, 1000);
    add_rect(&arena->terrain, 780, 0, 40, 800);
    Squad enemy = spawn_team(arena_open(arena), AT(1100, 300), 1, 1), horde = spawn(arena, AT(400, 300), 100);
    for (uint32_t i = 0; i < horde.count; i++) approach(arena, one_of(horde, i), enemy, 3);
    run(arena, 2);
    muster_planner_stats stats;
    assert_int_equal(muster_planner_read(arena->world, &stats), MUSTER_OK);
    assert_int_equal(stats.searches, 1);
    assert_all_rest(arena, horde, 5, 30);
    arena_close(arena);
}

static void each_takes_the_nearest_that_it_can_get_at(void **state) {
    (void)state;
    Arena *arena = arena_new(2000, 600);
    add_rect(&arena->terrain, 300, 0, 100, 600);
    Squad beyond = spawn_team(arena_open(arena), AT(250, 300), 1, 1),
          far = spawn_team(arena, AT(1500, 300), 1, 1), sword = spawn(arena, AT(600, 200), 1),
          bow = spawn(arena, AT(700, 400), 1), stuck = spawn(arena, AT(600, 500), 1);
    approach_team(arena, sword, 1, 3);
    approach_team(arena, bow, 1, 200);
    approach(arena, stuck, beyond, 3);
    run_until_rest(arena, 12);
    assert_int_equal(count_in(arena, both(sword, bow), MUSTER_ARRIVED), 2);
    assert_int_equal(unit_of(arena, sword, 0).target.serial, far.first);
    assert_int_equal(unit_of(arena, bow, 0).target.serial, beyond.first);
    assert_int_equal(unit_of(arena, stuck, 0).state, MUSTER_BLOCKED);
    remove_wall(arena, (muster_wall_id){1});
    run(arena, SECOND);
    assert_all_rest(arena, stuck, 1, 8);
    arena_close(arena);
}

static void a_friend_gets_through_those_that_wait_and_they_rest_again(void **state) {
    (void)state;
    Arena *arena = arena_new(1600, 120);
    add_rect(&arena->terrain, 900, 0, 40, 30);
    Squad crowd = spawn_block(arena_open(arena),
                              (muster_block){.at = AT(600, 60), .count = 30, .columns = 10, .spacing = -1}),
          friend = spawn(arena, AT(200, 60), 1);
    approach_wall(arena, crowd, 1, 3);
    assert_all_rest(arena, crowd, 4, 15);
    move(arena, friend, AT(1400, 60));
    run_until_rest(arena, 40);
    assert_int_equal(unit_of(arena, friend, 0).state, MUSTER_ARRIVED);
    assert_all_rest(arena, crowd, 4, 5);
    arena_close(arena);
}

static void an_approach_can_be_queued_and_queued_behind(void **state) {
    (void)state;
    Arena *arena = field();
    Squad enemy = spawn_team(arena, MIDDLE, 1, 1), one = spawn(arena, AT(900, 900), 1);
    move(arena, one, AT(900, 1200));
    muster_unit_id target = {enemy.first};
    command_squad(arena, one,
                  (muster_command){MUSTER_DO_APPROACH, .queue = true, .targets = &target, .target_count = 1,
                                   .reach = 3});
    move_next(arena, one, AT(1200, 1500));
    uint32_t contacts = 0;
    for (int tick = 0; tick < 12 * SECOND; tick++) {
        run(arena, 1);
        contacts += count_events(arena, MUSTER_EVENT_CONTACT, one.first);
    }
    assert_int_equal(contacts, 1);
    assert_true(apart(unit_of(arena, one, 0).position, AT(1200, 1500)) < 5);
    arena_close(arena);
}

static void bad_contact_orders_are_refused_and_change_nothing(void **state) {
    (void)state;
    Arena *arena = arena_new(400, 400);
    add_rect(&arena->terrain, 0, 0, 40, 40);
    const muster_unit_id unit = {spawn(arena_open(arena), AT(200, 200), 1).first}, stale = {9};
    const muster_wall_id walls[] = {{1}, {2}};
    const struct {
        muster_command command;
        muster_status status;
    } cases[] = {
        {{MUSTER_DO_APPROACH, .reach = -1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_APPROACH, .reach = NAN}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_APPROACH, .target_count = 1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_APPROACH, .targets = &stale, .target_count = 1}, MUSTER_ERROR_STALE_ID},
        {{MUSTER_DO_APPROACH, .wall = {2}, .target = MUSTER_TARGET_WALL}, MUSTER_ERROR_STALE_ID},
        {{MUSTER_DO_APPROACH, .target = MUSTER_TARGET_TEAM, .team = MUSTER_MAX_TEAM + 1}, MUSTER_ERROR_LIMIT},
        {{MUSTER_DO_APPROACH, .target = MUSTER_TARGET_COUNT}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SHUTTLE, .walls = walls}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SHUTTLE, .walls = walls, .wall_count = 2}, MUSTER_ERROR_STALE_ID},
        {{MUSTER_DO_SHUTTLE, .seconds = NAN, .walls = walls, .wall_count = 1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, .within = -1}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, .then = MUSTER_THEN_REMOVE}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_MOVE, .range = 50, .within = 50}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SET_SPEED, .value = 0}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SET_SPEED, .value = 1.01}, MUSTER_ERROR_INVALID},
        {{MUSTER_DO_SET_SPEED, .value = NAN}, MUSTER_ERROR_INVALID},
    };
    uint64_t hash = muster_hash(arena->world);
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        muster_command command = cases[i].command;
        command.units = &unit;
        command.unit_count = 1;
        assert_int_equal(muster_apply(arena->world, &command, NULL, NULL), cases[i].status);
        assert_true(muster_hash(arena->world) == hash);
    }
    arena_close(arena);
}

// A host that orders afresh on every tick must neither slow its units nor pile up lists of targets.
static void orders_on_every_tick_neither_slow_it_nor_pile_up(void **state) {
    (void)state;
    Arena *arena = field();
    Squad enemies = spawn_team(arena, MIDDLE, 25, 1), one = spawn(arena, AT(620, 1200), 1);
    size_t early = 0;
    for (int tick = 0; tick < 15 * SECOND; tick++) {
        approach(arena, one, enemies, 3);
        run(arena, 1);
        if (tick == 5 * SECOND + SECOND / 4) {
            assert_true(unit_of(arena, one, 0).in_reach);
            early = muster_snapshot_size(arena->world);
        }
    }
    assert_true(muster_snapshot_size(arena->world) < early + 8192);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contact_is_told_on_its_tick_and_needs_no_search),
        cmocka_unit_test(one_in_reach_goes_on_when_its_target_leaves_and_stops_when_that_is_gone),
        cmocka_unit_test(attackers_ring_a_target_and_step_in_when_a_spot_frees),
        cmocka_unit_test(those_in_reach_close_their_gaps_to_let_another_in),
        cmocka_unit_test(archers_in_a_lane_go_deeper_to_let_the_rest_in),
        cmocka_unit_test(a_squad_lines_a_building_that_it_cannot_yet_see),
        cmocka_unit_test(two_armies_form_a_front_that_widens_and_comes_to_rest),
        cmocka_unit_test(armies_that_meet_in_a_door_wait_there_and_do_not_stall),
        cmocka_unit_test(an_order_each_shares_one_search_and_comes_to_rest),
        cmocka_unit_test(each_takes_the_nearest_that_it_can_get_at),
        cmocka_unit_test(a_friend_gets_through_those_that_wait_and_they_rest_again),
        cmocka_unit_test(an_approach_can_be_queued_and_queued_behind),
        cmocka_unit_test(bad_contact_orders_are_refused_and_change_nothing),
        cmocka_unit_test(orders_on_every_tick_neither_slow_it_nor_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
