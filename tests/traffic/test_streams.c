// Crowds on open ground: meeting head-on, crossing, rounding corners and overtaking.
#include "sim/world/world.h"
#include "trips.h"

// Sends `each` units through the centre from every one of these bearings.
static Trips *converge(Arena *arena, const double *bearings, size_t count, uint32_t each, double from) {
    arena_open(arena);
    for (size_t i = 0; i < count; i++)
        move(arena, spawn(arena, turned(CENTRE, bearings[i], AT(from, 0)), each),
             turned(CENTRE, bearings[i], AT(-from, 0)));
    return trips_begin(arena);
}

static void assert_calm_finish(Trips *trips, uint32_t seconds, double detour, double reversals) {
    trips_finish(trips, seconds);
    assert_all_arrive(trips, trips->all);
    assert_between(detour_ratio(trips, trips->all), 0.999, detour);
    assert_between(reversals_each(trips, trips->all), 0, reversals);
}

static void two_walkers_pass_on_the_same_hand_from_any_bearing(void **state) {
    (void)state;
    int on_the_right = 0, runs = 0;
    for (int degrees = 0; degrees < 180; degrees += 45, runs++) {
        Trips *trips = converge(field(), (double[]){degrees, degrees + 180}, 2, 1, 200);
        trips_run(trips, 2.1);
        muster_vec at = trip_of(trips, trips->all, 0)->at, other = trip_of(trips, trips->all, 1)->at;
        muster_vec right = turned(AT(0, 0), degrees, AT(0, -1));
        on_the_right += (at.x - other.x) * right.x + (at.y - other.y) * right.y > 0;
        assert_calm_finish(trips, 6, 1.03, 0);
        trips_end(trips);
    }
    assert_int_equal(on_the_right, runs);
}

static void armies_pass_head_on_at_nearly_full_pace(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 60; degrees += 35) {
        Trips *trips = converge(field(), (double[]){degrees, degrees + 180}, 2, 64, 480);
        assert_calm_finish(trips, 15, 1.1, 0.4);
        trips_end(trips);
    }
}

static void streams_cross_at_right_angles(void **state) {
    (void)state;
    Trips *trips = converge(field(), (double[]){0, 90}, 2, 49, 370);
    assert_calm_finish(trips, 16, 1.2, 1);
    trips_end(trips);
}

static void four_streams_share_a_street_crossing(void **state) {
    (void)state;
    Trips *trips = converge(field_with_crossing(110), (double[]){0, 90, 180, 270}, 4, 16, 380);
    assert_calm_finish(trips, 24, 1.3, 1.5);
    trips_end(trips);
}

// The way from WEST to EAST bends round the tip of this wall.
static Arena *field_with_a_spur(void) {
    Arena *arena = field();
    add_rect(&arena->terrain, MID_X - 20, 380, 40, FIELD_HEIGHT - 380);
    return arena_open(arena);
}

static void a_stream_keeps_its_width_round_a_corner(void **state) {
    (void)state;
    Arena *arena = field_with_a_spur();
    move(arena, spawn(arena, AT(400, 750), 80), AT(1200, 750));
    Trips *trips = trips_begin(arena);
    assert_calm_finish(trips, 24, 1.7, 2);
    uint32_t outside = 0;
    for (uint32_t i = 0; i < 80; i++) outside += trip_of(trips, trips->all, i)->crossed.y < 380 - 50;
    assert_in_range(outside, 30, 75);
    trips_end(trips);
}

static void two_armies_pass_at_a_corner(void **state) {
    (void)state;
    Arena *arena = field_with_a_spur();
    move(arena, spawn(arena, AT(400, 750), 45), AT(1200, 750));
    move(arena, spawn(arena, AT(1200, 750), 45), AT(400, 750));
    Trips *trips = trips_begin(arena);
    assert_calm_finish(trips, 26, 1.9, 2.5);
    trips_end(trips);
}

static void fast_units_overtake_slow_ones(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    Squad slow =
        spawn_block(arena, (muster_block){define_type(arena, 10, 40), AT(450, MID_Y), 16, .spacing = -1});
    Squad fast =
        spawn_block(arena, (muster_block){define_type(arena, 10, 180), AT(150, MID_Y), 6, .spacing = -1});
    move(arena, slow, AT(1150, MID_Y));
    move(arena, fast, AT(1450, MID_Y));
    Trips *trips = trips_begin(arena);
    assert_calm_finish(trips, 22, 1.1, 0.5);
    assert_between(seconds_taken(trips, fast), 7, 10.5);
    trips_end(trips);
}

// Slow ground does that to a unit of a faster stream. Near its goal it would swerve hard, into the other.
static void one_that_is_not_gaining_does_not_veer_to_overtake(void **state) {
    (void)state;
    Arena *arena = arena_open(field());
    move(arena, spawn(arena, CENTRE, 1), AT(MID_X + 40, MID_Y));
    run(arena, 3);
    Overtaking slower = {AT(MID_X - 30, MID_Y + 5), AT(200, 0), AT(50, 100)};
    assert_true(overtaking_veer(&slower, &arena->world->orders, 0) == 0);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_walkers_pass_on_the_same_hand_from_any_bearing),
        cmocka_unit_test(armies_pass_head_on_at_nearly_full_pace),
        cmocka_unit_test(streams_cross_at_right_angles),
        cmocka_unit_test(four_streams_share_a_street_crossing),
        cmocka_unit_test(a_stream_keeps_its_width_round_a_corner),
        cmocka_unit_test(two_armies_pass_at_a_corner),
        cmocka_unit_test(fast_units_overtake_slow_ones),
        cmocka_unit_test(one_that_is_not_gaining_does_not_veer_to_overtake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
