// Shuttles, moves to within a distance, and changes of speed.
#include "support/contact.h"

enum { MINE = 1, HALL = 2 };

static Arena *mining_camp(void) {
    Arena *arena = arena_new(1000, 600);
    add_rect(&arena->terrain, 150, 280, 40, 40);
    add_rect(&arena->terrain, 500, 230, 140, 140);
    return arena_open(arena);
}

static void a_shuttle_calls_at_each_wall_in_turn_and_stands_for_its_pause(void **state) {
    (void)state;
    Arena *arena = mining_camp();
    Squad one = spawn(arena, AT(350, 300), 1);
    muster_order_id order = shuttle(arena, one, MINE, HALL, 0.5);
    uint32_t calls = 0, paused = 0;
    while (calls < 7) {
        assert_true(muster_tick(arena->world) < 25 * SECOND);
        run(arena, 1);
        muster_unit_info unit = unit_of(arena, one, 0);
        assert_true(muster_state_is_active(unit.state));
        paused += unit.reason == MUSTER_REASON_PAUSE;
        if (count_events(arena, MUSTER_EVENT_CONTACT, one.first))
            assert_int_equal(unit.wall.serial, calls++ % 2 ? HALL : MINE);
    }
    assert_int_equal(paused, 6 * SECOND / 2 + 1);
    muster_wall_id walls[3];
    assert_int_equal(muster_order_walls(arena->world, order, walls, 3), 2);
    assert_int_equal(walls[1].serial, HALL);
    remove_wall(arena, (muster_wall_id){MINE});
    run_until_rest(arena, 6);
    assert_true(unit_of(arena, one, 0).position.x > 480);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_TARGET_LOST);
    arena_close(arena);
}

static void every_worker_gets_its_turn_at_a_crowded_mine(void **state) {
    (void)state;
    enum { WORKERS = 24 };
    Arena *arena = mining_camp();
    Squad workers = spawn(arena, AT(350, 300), WORKERS);
    shuttle(arena, workers, MINE, HALL, 1);
    uint32_t calls[WORKERS] = {0};
    for (int tick = 0; tick < 90 * SECOND; tick++) {
        run(arena, 1);
        for (uint32_t i = 0; i < WORKERS; i++)
            calls[i] += count_events(arena, MUSTER_EVENT_CONTACT, workers.first + i);
    }
    for (uint32_t i = 0; i < WORKERS; i++) assert_in_range(calls[i], 8, 26);
    arena_close(arena);
}

static void all_who_fit_get_within_and_the_rest_wait(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(1600, 1000));
    Squad many = spawn(arena, AT(300, 300), 64), more = spawn(arena, AT(300, 800), 16);
    move_within(arena, many, AT(1000, 300), 150, MUSTER_THEN_STAY);
    move_within(arena, more, AT(1000, 800), 5, MUSTER_THEN_STAY);
    run_until_rest(arena, 25);
    assert_int_equal(count_in(arena, many, MUSTER_ARRIVED), 64);
    assert_int_equal(count_in(arena, more, MUSTER_ARRIVED), 1);
    assert_int_equal(count_in(arena, more, MUSTER_WAITING), 15);
    arena_close(arena);
}

static void creeps_leave_at_the_exit_and_only_there(void **state) {
    (void)state;
    Arena *arena = arena_new(1000, 400);
    add_rect(&arena->terrain, 480, 0, 40, 400);
    Squad creeps = spawn(arena_open(arena), AT(200, 200), 20);
    for (uint32_t i = 0; i < creeps.count; i++)
        move_within(arena, one_of(creeps, i), AT(900, 200), i ? 30 : 0.25, MUSTER_THEN_REMOVE);
    run(arena, SECOND);
    assert_int_equal(count_in(arena, creeps, MUSTER_BLOCKED), 20);
    remove_wall(arena, (muster_wall_id){1});
    uint32_t arrivals = 0;
    while (muster_unit_count(arena->world)) {
        assert_true(muster_tick(arena->world) < 14 * SECOND);
        run(arena, 1);
        uint32_t count;
        const muster_event *events = muster_events(arena->world, &count);
        for (const muster_event *event = events; event < events + count; event++) {
            if (event->kind != MUSTER_EVENT_JOURNEY_ENDED) continue;
            assert_int_equal(event->ending, MUSTER_ENDING_ARRIVED);
            assert_false(muster_unit_exists(arena->world, event->unit));
            assert_true(apart(arena->watched[event->unit.serial].at, AT(900, 200)) < 32);
            arrivals++;
        }
    }
    assert_int_equal(arrivals, 20);
    arena_close(arena);
}

// With a thin route, one that set off far behind the rest would cut every corner across the lanes.
static void a_creep_that_starts_behind_the_stream_takes_a_lane_in_it(void **state) {
    (void)state;
    Arena *arena = arena_new(700, 900);
    add_rect(&arena->terrain, 240, 120, 40, 780);
    add_rect(&arena->terrain, 400, 0, 40, 780);
    arena_open(arena);
    Squad creeps = {1, 100};
    for (uint32_t i = 0; i < creeps.count; i++) {
        move_within(arena, spawn(arena, AT(80, 650 + i % 5 * 40), 1), AT(600, 80), 40, MUSTER_THEN_REMOVE);
        run(arena, SECOND / 10);
    }
    run(arena, SECOND);
    muster_lane lane;
    for (uint32_t serial = 51; serial <= creeps.count; serial++)
        assert_true(muster_inspect_lane(arena->world, (muster_unit_id){serial}, &lane));
    arena_close(arena);
}

static void a_speed_factor_lasts_across_orders_and_slows_a_formation(void **state) {
    (void)state;
    Arena *arena = arena_open(arena_new(3000, 600));
    Squad squad = spawn(arena, AT(200, 300), 9), one = one_of(squad, 0);
    command_squad(arena, one, (muster_command){MUSTER_DO_SET_SPEED, .value = 0.4});
    command_squad(arena, squad,
                  (muster_command){MUSTER_DO_MOVE, .to = AT(2800, 300), .mode = MUSTER_MODE_FORMATION});
    run(arena, 8 * SECOND);
    for (uint32_t i = 0; i < squad.count; i++) assert_in_range(unit_of(arena, squad, i).velocity.x, 30, 40);
    move(arena, one, AT(2800, 50));
    run(arena, 3 * SECOND);
    assert_in_range(lround(apart(unit_of(arena, one, 0).velocity, AT(0, 0))), 39, 40);
    command_squad(arena, one, (muster_command){MUSTER_DO_SET_SPEED, .value = 1});
    run(arena, SECOND);
    assert_in_range(lround(apart(unit_of(arena, one, 0).velocity, AT(0, 0))), 99, 100);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shuttle_calls_at_each_wall_in_turn_and_stands_for_its_pause),
        cmocka_unit_test(every_worker_gets_its_turn_at_a_crowded_mine),
        cmocka_unit_test(all_who_fit_get_within_and_the_rest_wait),
        cmocka_unit_test(creeps_leave_at_the_exit_and_only_there),
        cmocka_unit_test(a_creep_that_starts_behind_the_stream_takes_a_lane_in_it),
        cmocka_unit_test(a_speed_factor_lasts_across_orders_and_slows_a_formation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
