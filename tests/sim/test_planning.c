// The planning queue: stale work, a world that changes under a plan, budgets, and shared searches.
#include "support/arena.h"

static Arena *field_with_a_wall(void) {
    Arena *arena = arena_new(2000, 1200);
    add_rect(&arena->terrain, 990, 300, 20, 600);
    return arena_open(arena);
}

static void check_goals_near(const Arena *arena, Squad squad, muster_vec click) {
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_unit_info unit = unit_of(arena, squad, i);
        assert_true(!unit.has_goal || apart(unit.goal, click) < 150);
    }
}

// Calls `spoil` after each number of ticks in turn, until the plan has had time to be handed out.
static void at_every_stage(void (*spoil)(Arena *arena, Squad squad)) {
    for (uint32_t ticks = 0, planning = 1; planning; ticks++) {
        Arena *arena = field_with_a_wall();
        set(arena, "planning_budget", 25);
        set(arena, "target_budget", 1);
        Squad squad = spawn(arena, AT(700, 600), 6);
        move(arena, squad, AT(1700, 600));
        run(arena, ticks);
        planning = count_in(arena, squad, MUSTER_PLANNING);
        assert_true(planning || ticks > 10);
        spoil(arena, squad);
        arena_close(arena);
    }
}

static void replace(Arena *arena, Squad squad) {
    uint32_t revision = unit_of(arena, squad, 0).revision;
    muster_order_id order = move(arena, squad, AT(100, 600));
    assert_true(unit_of(arena, squad, 0).revision > revision);
    for (int tick = 0; tick < SECOND; tick++) {
        run(arena, 1);
        check_goals_near(arena, squad, AT(100, 600));
        for (uint32_t i = 0; i < squad.count; i++) assert_true(unit_of(arena, squad, i).velocity.x <= 0);
    }
    assert_int_equal(order_of(arena, order).assigned, squad.count);
}

static void check_stays_idle(Arena *arena, Squad squad) {
    for (int tick = 0; tick < SECOND; tick++) {
        run(arena, 1);
        assert_int_equal(count_in(arena, squad, MUSTER_IDLE), squad.count);
    }
}

static void stop(Arena *arena, Squad squad) {
    tell(arena, squad, MUSTER_DO_STOP);
    check_stays_idle(arena, squad);
}

// One member stays, so that the plan goes on.
static void respawn(Arena *arena, Squad squad) {
    tell(arena, (Squad){squad.first + 1, squad.count - 1}, MUSTER_DO_REMOVE);
    Squad heirs = spawn(arena, AT(200, 200), squad.count - 1);
    assert_int_equal(muster_inspect_bodies(arena->world).count, squad.count);
    check_stays_idle(arena, heirs);
    assert_true(unit_of(arena, squad, 0).has_goal);
}

static void work_for_a_replaced_order_moves_nobody(void **state) {
    (void)state;
    at_every_stage(replace);
}

static void work_for_a_stopped_order_moves_nobody(void **state) {
    (void)state;
    at_every_stage(stop);
}

static void work_for_a_removed_unit_does_not_move_the_heir_to_its_row(void **state) {
    (void)state;
    at_every_stage(respawn);
}

static void a_plan_that_is_always_spoilt_retries_twice_and_then_waits(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    set(arena, "planning_budget", 20);
    Squad squad = spawn(arena, AT(300, 600), 4);
    muster_order_id order = move(arena, squad, AT(1700, 600));
    for (int tick = 0; !order_of(arena, order).planned; tick++) {
        assert_true(tick < 10 * SECOND);
        teleport(arena, one_of(squad, 0), AT(100, 100 + 40 * (tick % 2)));
        run(arena, 1);
    }
    assert_int_equal(order_of(arena, order).retries, 2);
    assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_NONE);
    assert_int_equal(order_of(arena, order).result, MUSTER_RESULT_INCOMPLETE);
    assert_int_equal(count_in(arena, squad, MUSTER_WAITING), squad.count);
    assert_int_equal(unit_of(arena, squad, 3).reason, MUSTER_REASON_WORLD_CHANGED);
    arena_close(arena);
}

static void a_body_that_appears_on_a_place_costs_one_retry(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    set(arena, "planning_budget", 20);
    Squad squad = spawn(arena, AT(300, 600), 12);
    muster_order_id order = move(arena, squad, AT(1700, 600));
    run(arena, 10);
    assert_false(order_of(arena, order).planned);
    spawn(arena, AT(1700, 600), 1);
    run_until_planned(arena, order);
    assert_int_equal(order_of(arena, order).retries, 1);
    assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_FULL);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true(apart(unit_of(arena, squad, i).goal, AT(1700, 600)) >= 20);
    arena_close(arena);
}

static uint32_t ticks_to_plan(bool with_changes) {
    Arena *arena = field_with_a_wall();
    set(arena, "planning_budget", 20);
    Squad squad = spawn(arena, AT(300, 600), 12), others = spawn(arena, AT(1700, 100), 3);
    muster_order_id order = move(arena, squad, AT(1700, 900));
    for (int tick = 0; !order_of(arena, order).planned; tick++) {
        run(arena, 1);
        if (!with_changes) continue;
        teleport(arena, one_of(others, 0), AT(1200 + tick, 100));
        knock(arena, one_of(others, 1), AT(0, 5));
        move(arena, one_of(others, 2), AT(1900, 100));
        tell(arena, spawn(arena, AT(100, 1100), 1), MUSTER_DO_REMOVE);
    }
    assert_int_equal(order_of(arena, order).retries, 0);
    uint32_t ticks = muster_tick(arena->world);
    arena_close(arena);
    return ticks;
}

static void changes_elsewhere_cost_a_plan_nothing(void **state) {
    (void)state;
    assert_int_equal(ticks_to_plan(true), ticks_to_plan(false));
}

static void an_order_has_one_search_for_each_size(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    Squad all = spawn(arena, AT(200, 200), 40);
    all = both(all, spawn_sized(arena, AT(300, 900), 10, 20));
    all = both(all, spawn_sized(arena, AT(600, 600), 10, 6));
    all = both(all, spawn_sized(arena, AT(1500, 100), 10, 10));
    muster_order_id order = move(arena, all, AT(1600, 600));
    run_until_planned(arena, order);
    assert_int_equal(order_of(arena, order).searches, 3);
    assert_int_equal(muster_inspect_size_count(arena->world), 3);
    arena_close(arena);
}

static void units_set_off_at_once_however_long_the_plan_takes(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    set(arena, "planning_budget", 1);
    Squad squad = spawn(arena, AT(300, 600), 9);
    move(arena, squad, AT(1700, 600));
    run(arena, 2);
    assert_int_equal(count_in(arena, squad, MUSTER_PLANNING), squad.count);
    for (uint32_t i = 0; i < squad.count; i++) assert_true(unit_of(arena, squad, i).velocity.x > 0);
    arena_close(arena);
}

static void repeated_clicks_do_not_slow_a_unit(void **state) {
    (void)state;
    uint32_t ticks[2];
    for (int clicking = 0; clicking < 2; clicking++) {
        Arena *arena = field_with_a_wall();
        Squad unit = spawn(arena, AT(800, 600), 1);
        move(arena, unit, AT(1200, 600));
        for (ticks[clicking] = 0; apart(unit_of(arena, unit, 0).position, AT(1200, 600)) > 3;) {
            assert_true(++ticks[clicking] < 15 * SECOND);
            if (clicking) move(arena, unit, AT(1200, 600));
            run(arena, 1);
        }
        arena_close(arena);
    }
    assert_true(ticks[1] <= ticks[0] + 6);
}

static void targets_are_handed_out_within_their_budget(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    set(arena, "target_budget", 3);
    Squad squad = spawn(arena, AT(300, 600), 30);
    move(arena, squad, AT(1700, 600));
    for (uint32_t tick = 1; tick <= 10; tick++) {
        run(arena, 1);
        assert_int_equal(count_in(arena, squad, MUSTER_PLANNING), 30 - 3 * tick);
    }
    arena_close(arena);
}

static void a_stream_of_orders_starves_none(void **state) {
    (void)state;
    Arena *arena = field_with_a_wall();
    set(arena, "planning_budget", 30);
    Squad restless = spawn(arena, AT(300, 200), 20), patient = spawn(arena, AT(300, 900), 20);
    move(arena, restless, AT(1700, 200));
    muster_order_id order = move(arena, patient, AT(1700, 900));
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        move(arena, restless, AT(1700, 200 + tick));
        run(arena, 1);
    }
    assert_int_equal(order_of(arena, order).allocation, MUSTER_ALLOCATION_FULL);
    arena_close(arena);
}

// The first leg ends while the second is with the planner, so its members ask for it a second time.
static void a_queued_order_that_is_planned_late_counts_each_member_once(void **state) {
    (void)state;
    for (uint32_t budget = 10; budget < 200; budget += 10) {
        Arena *arena = field_with_a_wall();
        arena->label = budget;
        set(arena, "planning_budget", budget);
        set(arena, "target_budget", 1);
        Squad squad = spawn(arena, AT(300, 600), 30);
        move(arena, squad, AT(320, 600));
        muster_order_id order = move_next(arena, squad, AT(600, 600));
        run(arena, 4 * SECOND);
        assert_int_equal(order_of(arena, order).assigned, squad.count);
        check_places_apart(arena);
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_for_a_replaced_order_moves_nobody),
        cmocka_unit_test(work_for_a_stopped_order_moves_nobody),
        cmocka_unit_test(work_for_a_removed_unit_does_not_move_the_heir_to_its_row),
        cmocka_unit_test(a_plan_that_is_always_spoilt_retries_twice_and_then_waits),
        cmocka_unit_test(a_body_that_appears_on_a_place_costs_one_retry),
        cmocka_unit_test(changes_elsewhere_cost_a_plan_nothing),
        cmocka_unit_test(an_order_has_one_search_for_each_size),
        cmocka_unit_test(units_set_off_at_once_however_long_the_plan_takes),
        cmocka_unit_test(repeated_clicks_do_not_slow_a_unit),
        cmocka_unit_test(targets_are_handed_out_within_their_budget),
        cmocka_unit_test(a_stream_of_orders_starves_none),
        cmocka_unit_test(a_queued_order_that_is_planned_late_counts_each_member_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
