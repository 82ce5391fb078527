// On the march: pace, stragglers, waypoints, patrols and arrival.
#include "drill.h"

static void the_anchor_keeps_below_the_slowest_and_the_shape_holds(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad fast = spawn(arena, WEST, 5);
    Squad all = both(
        fast, spawn_block(arena, (muster_block){define_type(arena, 10, 50), AT(400, 700), 4, .spacing = -1}));
    Drill drill = march(arena, all, AT(1200, 650), facing(MUSTER_LAYOUT_BOX, 0));
    drill_run(&drill, 6 * SECOND);
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        drill_run(&drill, 1);
        assert_in_range(formation_of(&drill).speed, 40, 49);
        assert_true(farthest_from_slot(arena, all) < 6);
    }
    arena_close(arena);
}

// Where a line with this looseness stands in mid-march.
static double depth_of_a_line(float looseness) {
    Arena *arena = open_field();
    muster_type_def def = muster_type_def_default();
    def.looseness = looseness;
    muster_type_id type =
        command_squad(arena, (Squad){0}, (muster_command){MUSTER_DO_DEFINE_TYPE, .type = def}).type;
    Squad squad = spawn_block(arena, (muster_block){type, WEST, 9, .spacing = -1});
    Drill drill = march(arena, squad, AT(1300, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_run(&drill, 7 * SECOND);
    double depth = extent_of(arena, squad).x;
    drill_until_rest(&drill, 15);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
    return depth;
}

static void looseness_ruffles_the_rank_on_the_way(void **state) {
    (void)state;
    assert_true(depth_of_a_line(0) < 1);
    assert_in_range(depth_of_a_line(1), 3, 30);
}

typedef struct Straggle {
    Drill drill;
    Squad squad, late;
} Straggle;

static Straggle freeze_one(bool optional, double seconds) {
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 7),
          late = spawn_one(arena, (muster_block){.at = AT(330, 600), .optional = optional});
    Drill drill = march(arena, both(squad, late), EAST, facing(MUSTER_LAYOUT_BOX, 0));
    drill_run(&drill, 3 * SECOND);
    freeze(arena, late, seconds);
    return (Straggle){drill, squad, late};
}

static void it_waits_for_a_required_member_and_nobody_else_stalls(void **state) {
    (void)state;
    Straggle s = freeze_one(false, 7);
    drill_run(&s.drill, 6 * SECOND);
    muster_formation_info formation = formation_of(&s.drill);
    assert_true(formation.speed < 5 && formation.seconds_without_progress > 5);
    assert_int_equal(formation.waits_for.serial, s.late.first);
    assert_int_equal(count_in(s.drill.arena, s.squad, MUSTER_QUEUED), 7);
    drill_until_rest(&s.drill, 25);
    assert_string_equal(s.drill.states, OPEN_MARCH);
    arena_close(s.drill.arena);
}

static void the_fail_policy_ends_the_order_at_the_timeout(void **state) {
    (void)state;
    Straggle s = freeze_one(false, 1000);
    set(s.drill.arena, "straggler_timeout", 4);
    drill_run(&s.drill, 3 * SECOND);
    assert_int_equal(order_of(s.drill.arena, s.drill.order).result, MUSTER_RESULT_ACTIVE);
    drill_run(&s.drill, 2 * SECOND);
    assert_int_equal(order_of(s.drill.arena, s.drill.order).result, MUSTER_RESULT_TIMEOUT);
    assert_int_equal(muster_state_count(s.drill.arena->world, MUSTER_IDLE), 8);
    assert_string_equal(s.drill.states, "forming moving_formed failed");
    arena_close(s.drill.arena);
}

static void the_leave_policy_goes_on_without_the_member(void **state) {
    (void)state;
    Straggle s = freeze_one(false, 1000);
    set(s.drill.arena, "straggler_timeout", 4);
    set(s.drill.arena, "straggler_policy", 1);
    drill_until(&s.drill, MUSTER_FORMATION_ARRIVED, 25);
    assert_false(slot_of(s.drill.arena, s.late, 0).required);
    assert_int_equal(order_of(s.drill.arena, s.drill.order).result, MUSTER_RESULT_ARRIVED);
    arena_close(s.drill.arena);
}

static void an_optional_member_never_holds_it_and_catches_up(void **state) {
    (void)state;
    Straggle s = freeze_one(true, 16);
    drill_until(&s.drill, MUSTER_FORMATION_ARRIVED, 15);
    assert_true(unit_of(s.drill.arena, s.late, 0).position.x < 800);
    drill_run(&s.drill, 5 * SECOND);
    drill_until_rest(&s.drill, 20);
    assert_int_equal(muster_state_count(s.drill.arena->world, MUSTER_ARRIVED), 8);
    arena_close(s.drill.arena);
}

static void queued_waypoints_are_marched_in_turn(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 6);
    Drill first = march(arena, squad, AT(1000, 600), (muster_stance){.layout = {MUSTER_LAYOUT_WEDGE}});
    muster_command command = march_command(AT(1000, 200), facing(MUSTER_LAYOUT_LINE, 270));
    command.queue = true;
    Drill second = {arena, .order = command_squad(arena, squad, command).order};
    drill_until(&first, MUSTER_FORMATION_ARRIVED, 12);
    assert_true(apart(unit_of(arena, squad, 0).position, AT(1000, 600)) < 120);
    drill_until_rest(&second, 15);
    assert_int_equal(order_of(arena, first.order).result, MUSTER_RESULT_ARRIVED);
    assert_int_equal(order_of(arena, second.order).result, MUSTER_RESULT_ARRIVED);
    assert_true(extent_of(arena, squad).y < 7 && fabsf(unit_of(arena, squad, 0).position.y - 200) < 4);
    arena_close(arena);
}

static void a_patrol_keeps_its_ends_and_its_shape(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 9);
    muster_command command = march_command(AT(900, 600), (muster_stance){.layout = {MUSTER_LAYOUT_WEDGE}});
    command.verb = MUSTER_DO_PATROL;
    Drill drill = {arena, .order = command_squad(arena, squad, command).order};
    uint32_t legs = 0;
    for (int tick = 0; tick < 40 * SECOND; tick++) {
        drill_run(&drill, 1);
        muster_formation_info formation = formation_of(&drill);
        legs += apart(formation.anchor, legs % 2 ? WEST : AT(900, 600)) < 40;
        if (fabsf(formation.anchor.x - 650) < 5) assert_true(farthest_from_slot(arena, squad) < 15);
    }
    assert_in_range(legs, 5, 8);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_ACTIVE);
    arena_close(arena);
}

static uint32_t tick_of_arrival(double hold) {
    Arena *arena = open_field();
    set(arena, "group_arrival_hold", hold);
    Squad squad = spawn(arena, WEST, 6);
    Drill drill = march(arena, squad, AT(800, 600), facing(MUSTER_LAYOUT_LINE, 90));
    drill_until(&drill, MUSTER_FORMATION_ARRIVED, 20);
    assert_true(fabsf(formation_of(&drill).heading - 90) < 0.1f && formation_of(&drill).route_left == 0);
    assert_true(farthest_from_slot(arena, squad) <= setting_of(arena, "group_arrival_distance"));
    uint32_t tick = muster_tick(arena->world);
    arena_close(arena);
    return tick;
}

static void the_group_arrives_after_its_last_turn_and_its_hold_time(void **state) {
    (void)state;
    assert_int_equal(tick_of_arrival(1.5) - tick_of_arrival(0.5), SECOND);
}

static void the_groups_arrival_latches_and_a_units_does_not(void **state) {
    (void)state;
    Arena *arena = open_field();
    Squad squad = spawn(arena, WEST, 4);
    Drill drill = march(arena, squad, AT(700, 600), facing(MUSTER_LAYOUT_LINE, 0));
    drill_until_rest(&drill, 12);
    knock(arena, one_of(squad, 0), AT(-80, 0));
    drill_run(&drill, SECOND / 2);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 3);
    assert_int_equal(order_of(arena, drill.order).result, MUSTER_RESULT_ARRIVED);
    drill_until_rest(&drill, 6);
    assert_int_equal(count_in(arena, squad, MUSTER_ARRIVED), 4);
    assert_string_equal(drill.states, OPEN_MARCH);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_anchor_keeps_below_the_slowest_and_the_shape_holds),
        cmocka_unit_test(looseness_ruffles_the_rank_on_the_way),
        cmocka_unit_test(it_waits_for_a_required_member_and_nobody_else_stalls),
        cmocka_unit_test(the_fail_policy_ends_the_order_at_the_timeout),
        cmocka_unit_test(the_leave_policy_goes_on_without_the_member),
        cmocka_unit_test(an_optional_member_never_holds_it_and_catches_up),
        cmocka_unit_test(queued_waypoints_are_marched_in_turn),
        cmocka_unit_test(a_patrol_keeps_its_ends_and_its_shape),
        cmocka_unit_test(the_group_arrives_after_its_last_turn_and_its_hold_time),
        cmocka_unit_test(the_groups_arrival_latches_and_a_units_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
