// Formations of vehicles, and formations among enemies.
#include "drill.h"

static Squad spawn_trucks(Arena *arena, double turn_rate, double heading) {
    return spawn_block(arena, (muster_block){define_vehicle(arena, 14, 120, turn_rate), WEST, 9,
                                             .spacing = 38.05f, .heading = (float)heading});
}

static Squad spawn_enemies(Arena *arena, muster_vec at, uint32_t count, uint32_t columns) {
    return spawn_block(
        arena, (muster_block){.at = at, .count = count, .columns = columns, .spacing = 22, .team = 1});
}

static void check_arrives_past(Drill *drill, Squad squad, Squad enemies, const char *states) {
    while (count_active(drill->arena->world)) {
        REQUIRE(muster_tick(drill->arena->world) < 30 * SECOND);
        drill_run(drill, 1);
        assert_int_equal(count_in(drill->arena, enemies, MUSTER_IDLE), enemies.count);
        assert_int_equal(count_in(drill->arena, squad, MUSTER_STALLED), 0);
    }
    drill_run(drill, SECOND);
    assert_string_equal(drill->states, states);
    arena_close(drill->arena);
}

static void it_wheels_no_faster_than_its_vehicles_and_they_keep_their_slots(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad trucks = spawn_trucks(arena, 30, 180);
    Drill drill = march(arena, trucks, AT(900, 600), facing(MUSTER_LAYOUT_BOX, 90));
    drill_run(&drill, 1);
    while (formation_of(&drill).state != MUSTER_FORMATION_ARRIVED) {
        REQUIRE(muster_tick(arena->world) < 35 * SECOND);
        double before = formation_of(&drill).heading;
        drill_run(&drill, 1);
        assert_true(degrees_between(before, formation_of(&drill).heading) <= 30.0 / SECOND);
        assert_true(farthest_from_slot(arena, trucks) < 8);
    }
    for (uint32_t i = 0; i < trucks.count; i++)
        assert_true(degrees_between(unit_of(arena, trucks, i).heading, 90) < 1);
    arena_close(arena);
}

static void a_long_turn_is_no_timeout(void **state) {
    (void)state;
    Arena *arena = open_field();
    set(arena, "straggler_timeout", 2);
    Squad trucks = spawn_trucks(arena, 12, 180);
    Drill drill = march(arena, trucks, AT(900, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_until_rest(&drill, 70);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

static void with_no_facing_all_end_along_the_route(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad trucks = spawn_trucks(arena, 90, 0), squad = both(trucks, spawn(arena, WEST, 4));
    Drill drill = march(arena, squad, AT(700, 900), (muster_stance){0});
    drill_until_rest(&drill, 20);
    assert_true(degrees_between(formation_of(&drill).heading, 45) < 10);
    for (uint32_t i = 0; i < squad.count; i++)
        assert_true(degrees_between(unit_of(arena, squad, i).heading, formation_of(&drill).heading) < 1);
    arena_close(arena);
}

static void it_marches_around_a_line_of_enemies_in_shape(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad enemies = spawn_enemies(arena, AT(1050, 600), 20, 1), squad = spawn(arena, WEST, 16);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
    check_arrives_past(&drill, squad, enemies, OPEN_MARCH);
}

static void it_breaks_ranks_for_a_line_that_comes_later(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 16);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_run(&drill, 5 * SECOND);
    check_arrives_past(&drill, squad, spawn_enemies(arena, AT(1000, 600), 20, 1), THROUGH_A_GATE);
}

static void it_forms_farther_on_if_enemies_take_the_ground(void **state) {
    (void)state;
    for (uint32_t count = 1; count <= 25; count += 24) {
        Arena *arena = arena_new(2400, 1200);
        add_barrier(arena, 800, 60);
        Squad squad = spawn(arena_open(arena), WEST, 9);
        Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
        drill_until(&drill, MUSTER_FORMATION_RELEASED, 10);
        check_arrives_past(&drill, squad, spawn_enemies(arena, formation_of(&drill).anchor, count, 0),
                           THROUGH_A_GATE);
    }
}

static void it_times_out_at_a_gate_that_enemies_hold(void **state) {
    (void)state;
    Arena *arena = arena_new(2400, 1200);
    add_barrier(arena, 800, 200);
    spawn_enemies(arena_open(arena), AT(820, 600), 9, 1);
    Squad squad = spawn(arena, WEST, 16);
    Drill drill = march(arena, squad, EAST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_until_rest(&drill, 25);
    drill_run(&drill, 10 * SECOND);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_TIMEOUT);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_wheels_no_faster_than_its_vehicles_and_they_keep_their_slots),
        cmocka_unit_test(a_long_turn_is_no_timeout),
        cmocka_unit_test(with_no_facing_all_end_along_the_route),
        cmocka_unit_test(it_marches_around_a_line_of_enemies_in_shape),
        cmocka_unit_test(it_breaks_ranks_for_a_line_that_comes_later),
        cmocka_unit_test(it_forms_farther_on_if_enemies_take_the_ground),
        cmocka_unit_test(it_times_out_at_a_gate_that_enemies_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
