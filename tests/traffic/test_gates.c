// Gates are found from the walls alone, with their width, length and mouths.
#include "trips.h"

// Closes the arena.
static GateList survey(Arena *arena) {
    spawn(arena_open(arena), AT(50, 50), 1);
    run(arena, 1);
    GateList gates = gates_for(arena, 10);
    arena_close(arena);
    return gates;
}

static muster_vec mouth_middle(const muster_gate *gate, int mouth) {
    const muster_vec *ends = gate->mouths[mouth];
    return AT((ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2);
}

static const muster_gate *gate_between(const GateList *gates, muster_vec a, muster_vec b) {
    for (uint32_t i = 0; i < gates->count; i++)
        for (int mouth = 0; mouth < 2; mouth++)
            if (apart(mouth_middle(&gates->items[i], mouth), a) < 2 &&
                apart(mouth_middle(&gates->items[i], !mouth), b) < 2)
                return &gates->items[i];
    fail_msg("none of %u gates leads from %g, %g to %g, %g", gates->count, a.x, a.y, b.x, b.y);
    abort();
}

static void assert_straight_gate(const GateList *gates, muster_vec a, muster_vec b, double width) {
    const muster_gate *gate = gate_between(gates, a, b);
    assert_float_equal(gate->width, width, 0.5);
    assert_float_equal(gate->length, apart(a, b), 2);
    for (int mouth = 0; mouth < 2; mouth++) {
        muster_vec from = mouth_middle(gate, mouth), in = gate->inward[mouth];
        assert_float_equal(apart(gate->mouths[mouth][0], gate->mouths[mouth][1]), width, 1);
        assert_between(
            apart(AT(from.x + in.x * gate->length, from.y + in.y * gate->length), mouth_middle(gate, !mouth)),
            0, 2);
    }
}

static void a_lone_pillar_makes_no_gate(void **state) {
    (void)state;
    Arena *arena = field();
    add_circle(&arena->terrain, CENTRE, 80);
    assert_int_equal(survey(arena).count, 0);
}

static void doors_and_corridors_have_their_width_and_length(void **state) {
    (void)state;
    const struct { double width, length; } doors[] = {{26, 2}, {44, 30}, {150, 30}, {32, 700}, {90, 300}};
    for (size_t i = 0; i < LENGTH_OF(doors); i++) {
        double half = doors[i].length / 2;
        GateList gates = survey(field_with_door(doors[i].width, doors[i].length));
        assert_int_equal(gates.count, 1);
        assert_straight_gate(&gates, AT(MID_X - half, MID_Y), AT(MID_X + half, MID_Y), doors[i].width);
        assert_false(gates.items[0].dead_end || gates.items[0].at_crossing);
        assert_int_equal(gates.items[0].serving, -1);
    }
}

static void a_slanted_corridor_measures_the_same(void **state) {
    (void)state;
    for (int degrees = 11; degrees < 180; degrees += 34) {
        Arena *arena = field();
        add_turned_rect(&arena->terrain, CENTRE, degrees, AT(-80, 18), AT(80, 250));
        add_turned_rect(&arena->terrain, CENTRE, degrees, AT(-80, -250), AT(80, -18));
        GateList gates = survey(arena);
        assert_int_equal(gates.count, 1);
        assert_straight_gate(&gates, turned(CENTRE, degrees, AT(-80, 0)), turned(CENTRE, degrees, AT(80, 0)),
                             36);
    }
}

static void a_bent_corridor_is_one_gate(void **state) {
    (void)state;
    Arena *arena = field();
    add_rect(&arena->terrain, 600, 250, 400, 234);
    add_rect(&arena->terrain, 816, 484, 184, 266);
    add_rect(&arena->terrain, 600, 516, 184, 234);
    GateList gates = survey(arena);
    assert_int_equal(gates.count, 1);
    const muster_gate *gate = gate_between(&gates, AT(600, 500), AT(800, 750));
    assert_float_equal(gate->width, 32, 0.5);
    assert_between(gate->length, 420, 460);
}

static void doors_with_a_hall_between_them_are_two_gates(void **state) {
    (void)state;
    Arena *arena = field_with_door(30, 20);
    add_rect(&arena->terrain, 1100, 0, 20, 475);
    add_rect(&arena->terrain, 1100, 525, 20, 475);
    GateList gates = survey(arena);
    assert_int_equal(gates.count, 2);
    assert_straight_gate(&gates, AT(790, 500), AT(810, 500), 30);
    assert_straight_gate(&gates, AT(1100, 500), AT(1120, 500), 50);
}

static void doors_side_by_side_are_two_gates(void **state) {
    (void)state;
    GateList gates = survey(field_with_two_doors(34, 560));
    assert_int_equal(gates.count, 2);
    assert_straight_gate(&gates, AT(785, 500), AT(815, 500), 34);
    assert_straight_gate(&gates, AT(785, 560), AT(815, 560), 34);
}

static void two_round_towers_make_a_gate_with_no_length(void **state) {
    (void)state;
    Arena *arena = field();
    add_circle(&arena->terrain, AT(MID_X, MID_Y - 80), 60);
    add_circle(&arena->terrain, AT(MID_X, MID_Y + 110), 90);
    GateList gates = survey(arena);
    assert_int_equal(gates.count, 1);
    assert_straight_gate(&gates, CENTRE, CENTRE, 40);
}

static void the_edge_of_the_map_can_be_a_doorpost(void **state) {
    (void)state;
    Arena *arena = field();
    add_rect(&arena->terrain, 700, 40, 60, 960);
    GateList gates = survey(arena);
    assert_int_equal(gates.count, 1);
    assert_straight_gate(&gates, AT(700, 20), AT(760, 20), 40);
}

static void each_arm_of_a_crossing_is_a_gate_and_no_diagonal(void **state) {
    (void)state;
    GateList gates = survey(field_with_crossing(70));
    assert_int_equal(gates.count, 4);
    for (int degrees = 0; degrees < 360; degrees += 90)
        assert_true(
            gate_between(&gates, turned(CENTRE, degrees, AT(35, 0)), turned(CENTRE, degrees, AT(250, 0)))
                ->at_crossing);
}

static void a_dead_end_is_known_for_one(void **state) {
    (void)state;
    GateList gates = survey(field_with_dead_end(36, 300));
    assert_int_equal(gates.count, 1);
    assert_true(gates.items[0].dead_end);
    assert_float_equal(gates.items[0].width, 36, 0.5);
}

static void each_size_sees_the_gates_that_are_narrow_for_it(void **state) {
    (void)state;
    Arena *arena = field();
    add_rect(&arena->terrain, 790, 0, 20, 300);
    add_rect(&arena->terrain, 790, 330, 20, 270);
    add_rect(&arena->terrain, 790, 750, 20, 250);
    spawn_sized(arena_open(arena), WEST, 1, 5);
    spawn_sized(arena, EAST, 1, 30);
    spawn(arena, AT(50, 50), 1);
    run(arena, 1);
    GateList small = gates_for(arena, 5), large = gates_for(arena, 30);
    assert_int_equal(gates_for(arena, 10).count, 2);
    assert_int_equal(small.count, 1);
    assert_float_equal(small.items[0].width, 30, 0.5);
    assert_int_equal(large.count, 1);
    assert_float_equal(large.items[0].width, 150, 0.5);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_pillar_makes_no_gate),
        cmocka_unit_test(doors_and_corridors_have_their_width_and_length),
        cmocka_unit_test(a_slanted_corridor_measures_the_same),
        cmocka_unit_test(a_bent_corridor_is_one_gate),
        cmocka_unit_test(doors_with_a_hall_between_them_are_two_gates),
        cmocka_unit_test(doors_side_by_side_are_two_gates),
        cmocka_unit_test(two_round_towers_make_a_gate_with_no_length),
        cmocka_unit_test(the_edge_of_the_map_can_be_a_doorpost),
        cmocka_unit_test(each_arm_of_a_crossing_is_a_gate_and_no_diagonal),
        cmocka_unit_test(a_dead_end_is_known_for_one),
        cmocka_unit_test(each_size_sees_the_gates_that_are_narrow_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
