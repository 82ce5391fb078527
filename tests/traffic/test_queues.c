// Crowds at gates: calm queues, turns, choosing between doors, and patrols.
#include "trips.h"

typedef struct Swap {
    Trips *trips;
    Squad eastward, westward;
} Swap;

static Swap swap_sides(Arena *arena, uint32_t eastward, uint32_t westward) {
    Swap swap;
    swap.eastward = spawn(arena_open(arena), WEST, eastward);
    swap.westward = spawn(arena, EAST, westward);
    move(arena, swap.eastward, EAST);
    move(arena, swap.westward, WEST);
    swap.trips = trips_begin(arena);
    return swap;
}

static Trips *march_east(Arena *arena, uint32_t count) {
    move(arena, spawn(arena_open(arena), WEST, count), EAST);
    return trips_begin(arena);
}

// Within `reach` of MID_X, and in line with the door.
static uint32_t count_near_door(const Trips *trips, Squad squad, double reach) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < squad.count; i++) {
        muster_vec at = trip_of(trips, squad, i)->at;
        count += fabsf(at.x - MID_X) < reach && fabsf(at.y - MID_Y) < 20;
    }
    return count;
}

static void a_queue_is_calm_and_a_wider_door_is_faster(void **state) {
    (void)state;
    double narrower_took = 36;
    for (uint32_t width = 28; width < 120; width *= 2) {
        Trips *trips = march_east(field_with_door(width, 30), 70);
        trips->arena->label = width;
        trips_finish(trips, 36);
        assert_all_arrive(trips, trips->all);
        assert_between(reversals_each(trips, trips->all), 0, 0.3);
        assert_between(detour_ratio(trips, trips->all), 1, 1.1);
        assert_between(seconds_taken(trips, trips->all), 10, narrower_took - 1);
        narrower_took = seconds_taken(trips, trips->all);
        trips_end(trips);
    }
}

static void a_single_file_gate_never_holds_both_directions(void **state) {
    (void)state;
    for (uint32_t length = 40; length < 400; length += 140) {
        Swap swap = swap_sides(field_with_door(32, length), 18, 14);
        swap.trips->arena->label = length;
        for (int tick = 0; tick < 45 * SECOND && trips_step(swap.trips); tick++)
            assert_false(count_near_door(swap.trips, swap.eastward, length / 2.0) &&
                         count_near_door(swap.trips, swap.westward, length / 2.0));
        assert_all_arrive(swap.trips, swap.trips->all);
        assert_between(reversals_each(swap.trips, swap.trips->all), 0, 1);
        trips_end(swap.trips);
    }
}

static void a_few_are_not_starved_by_a_long_stream(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(32, 30));
    Squad stream = spawn(arena, WEST, 160), few = spawn(arena, AT(1300, 150), 3);
    Trips *trips = trips_begin(arena);
    move(arena, stream, EAST);
    trips_run(trips, 5);
    move(arena, few, AT(300, 150));
    trips_finish(trips, 70);
    assert_all_arrive(trips, trips->all);
    for (uint32_t i = 0; i < few.count; i++) {
        uint32_t later = 0;
        for (uint32_t k = 0; k < stream.count; k++)
            later += trip_of(trips, stream, k)->crossed_tick > trip_of(trips, few, i)->crossed_tick;
        assert_in_range(later, 20, stream.count - 1);
    }
    trips_end(trips);
}

static void the_waiting_side_stands_clear_of_the_mouth(void **state) {
    (void)state;
    Swap swap = swap_sides(field_with_door(32, 200), 24, 24);
    uint32_t waits = 0;
    for (int tick = 0; tick < 45 * SECOND && trips_step(swap.trips); tick++) {
        muster_gate gate = gates_for(swap.trips->arena, 10).items[0];
        if (gate.sharing != MUSTER_SHARING_TURNS) continue;
        bool serves_eastward = gate.inward[gate.serving].x > 0;
        Squad waiting = serves_eastward ? swap.westward : swap.eastward;
        muster_vec mouth = AT(serves_eastward ? 900 : 700, MID_Y);
        for (uint32_t i = 0; i < waiting.count; i++) {
            const Trip *trip = trip_of(swap.trips, waiting, i);
            if (trip->crossings) continue;
            waits++;
            assert_between(apart(trip->at, mouth), 40, 600);
        }
    }
    assert_true(waits > 24 * SECOND);
    assert_all_arrive(swap.trips, swap.trips->all);
    trips_end(swap.trips);
}

static void a_gate_tells_how_it_is_shared(void **state) {
    (void)state;
    const struct {
        double width;
        muster_sharing sharing;
    } doors[] = {{32, MUSTER_SHARING_TURNS}, {170, MUSTER_SHARING_LANES}};
    for (size_t i = 0; i < LENGTH_OF(doors); i++) {
        Swap swap = swap_sides(field_with_door(doors[i].width, 30), 20, 12);
        trips_run(swap.trips, 3.5);
        muster_gate gate = gates_for(swap.trips->arena, 10).items[0];
        int west_mouth = gate.inward[0].x < 0;
        assert_int_equal(gate.sharing, doors[i].sharing);
        assert_int_equal(gate.bound[west_mouth], 20);
        assert_int_equal(gate.bound[!west_mouth], 12);
        trips_finish(swap.trips, 30);
        assert_int_equal(gates_for(swap.trips->arena, 10).items[0].serving, -1);
        trips_end(swap.trips);
    }
}

static void of_two_who_meet_inside_one_backs_out(void **state) {
    (void)state;
    Arena *arena = arena_open(field_with_door(28, 320));
    move(arena, spawn(arena, AT(720, MID_Y), 1), EAST);
    move(arena, spawn(arena, AT(840, MID_Y), 1), WEST);
    Trips *trips = trips_begin(arena);
    trips_finish(trips, 20);
    assert_all_arrive(trips, trips->all);
    assert_between(
        fmin(detour_ratio(trips, one_of(trips->all, 0)), detour_ratio(trips, one_of(trips->all, 1))), 0.99,
        1.2);
    trips_end(trips);
}

static void a_queued_unit_names_another_that_is_under_way(void **state) {
    (void)state;
    Swap swap = swap_sides(field_with_door(32, 30), 25, 25);
    const Arena *arena = swap.trips->arena;
    uint32_t queued = 0, named = 0;
    for (int tick = 0; tick < 40 * SECOND && trips_step(swap.trips); tick++)
        for (uint32_t i = 0; i < swap.trips->all.count; i++) {
            muster_unit_info unit = unit_of(arena, swap.trips->all, i);
            if (unit.state != MUSTER_QUEUED) continue;
            queued++;
            if (!unit.waits_for.serial) continue;
            assert_int_not_equal(unit.waits_for.serial, swap.trips->all.first + i);
            named += muster_state_is_active(unit_of(arena, (Squad){unit.waits_for.serial, 1}, 0).state);
        }
    assert_true(queued > 25 * SECOND);
    assert_between((double)named / queued, 0.95, 1);
    trips_end(swap.trips);
}

// Closes the arena.
static uint32_t count_by_second_door(Arena *arena, uint32_t crowd) {
    Trips *trips = march_east(arena, crowd);
    trips_finish(trips, 45);
    assert_all_arrive(trips, trips->all);
    uint32_t count = 0;
    for (uint32_t i = 0; i < crowd; i++) count += trip_of(trips, trips->all, i)->crossed.y > MID_Y + 50;
    trips_end(trips);
    return count;
}

static void a_crowd_splits_over_two_doors_and_a_squad_does_not(void **state) {
    (void)state;
    assert_in_range(count_by_second_door(field_with_two_doors(32, 760), 90), 20, 50);
    assert_int_equal(count_by_second_door(field_with_two_doors(32, 760), 4), 0);
}

static void a_crowd_never_splits_over_a_much_longer_way(void **state) {
    (void)state;
    Arena *arena = arena_new(FIELD_WIDTH, 2600);
    add_rect(&arena->terrain, 785, 0, 30, 484);
    add_rect(&arena->terrain, 785, 516, 30, 1900);
    assert_int_equal(count_by_second_door(arena, 90), 0);
}

static void patrols_keep_passing_each_other_at_a_door(void **state) {
    (void)state;
    for (uint32_t width = 32; width < 100; width *= 2) {
        Arena *arena = arena_open(field_with_door(width, 60));
        patrol(arena, spawn(arena, AT(540, MID_Y), 6), AT(1060, MID_Y));
        patrol(arena, spawn(arena, AT(1060, MID_Y), 6), AT(540, MID_Y));
        Trips *trips = trips_begin(arena);
        trips_run(trips, 60);
        for (uint32_t i = 0; i < trips->all.count; i++) {
            assert_in_range(trip_of(trips, trips->all, i)->crossings, 5, 14);
            assert_false(trip_of(trips, trips->all, i)->gave_up);
        }
        trips_end(trips);
    }
}

// At these widths a gate changes from turns to two tight lanes.
static void a_door_just_wide_enough_for_lanes_keeps_flowing(void **state) {
    (void)state;
    for (uint32_t width = 68; width <= 80; width += 4) {
        Swap swap = swap_sides(field_with_door(width, 40), 60, 60);
        swap.trips->arena->label = width;
        trips_finish(swap.trips, 45);
        assert_all_arrive(swap.trips, swap.trips->all);
        trips_end(swap.trips);
    }
}

static void a_patrol_on_the_spot_arrives(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad sentry = spawn(arena, CENTRE, 1);
    Trips *trips = trips_begin(arena);
    patrol(arena, sentry, CENTRE);
    trips_finish(trips, 2);
    assert_all_arrive(trips, sentry);
    trips_end(trips);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_is_calm_and_a_wider_door_is_faster),
        cmocka_unit_test(a_single_file_gate_never_holds_both_directions),
        cmocka_unit_test(a_few_are_not_starved_by_a_long_stream),
        cmocka_unit_test(the_waiting_side_stands_clear_of_the_mouth),
        cmocka_unit_test(a_gate_tells_how_it_is_shared),
        cmocka_unit_test(of_two_who_meet_inside_one_backs_out),
        cmocka_unit_test(a_queued_unit_names_another_that_is_under_way),
        cmocka_unit_test(a_crowd_splits_over_two_doors_and_a_squad_does_not),
        cmocka_unit_test(a_crowd_never_splits_over_a_much_longer_way),
        cmocka_unit_test(patrols_keep_passing_each_other_at_a_door),
        cmocka_unit_test(a_door_just_wide_enough_for_lanes_keeps_flowing),
        cmocka_unit_test(a_patrol_on_the_spot_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
