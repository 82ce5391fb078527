// An army on its ribbons: how wide it walks, how it splits over doors, and who shares one.
#include "stage.h"

enum { ARMY = 200 };

static uint32_t count_between(const double *values, uint32_t count, double least, double most) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) found += values[i] >= least && values[i] < most;
    return found;
}

// How many of all walk the ribbon that has the most of them.
static uint32_t count_on_fullest_ribbon(const Trips *trips) {
    uint32_t walkers[MOST_SERIALS] = {0}, most = 0;
    for (uint32_t i = 0; i < trips->all.count; i++) {
        muster_lane lane;
        if (!muster_inspect_lane(trips->arena->world, (muster_unit_id){trips->all.first + i}, &lane))
            continue;
        REQUIRE(lane.ribbon < MOST_SERIALS);
        if (++walkers[lane.ribbon] > most) most = walkers[lane.ribbon];
    }
    return most;
}

// The way from one side of x = 0 to the other bends round the tip of a wall, in the middle.
static Stage stage_with_a_spur(uint32_t degrees) {
    Stage stage = stage_new(2600, degrees);
    stage_wall(&stage, -20, 0, 20, stage.beyond);
    arena_open(stage.arena);
    return stage;
}

static void an_army_keeps_its_width_round_a_corner(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 125) {
        Stage stage = stage_with_a_spur(degrees);
        move(stage.arena, stage_army(&stage, -700, 600, ARMY), on_stage(&stage, 700, 600));
        Trips *trips = trips_begin_bare(stage.arena);
        double y[ARMY];
        stage_cross(&stage, trips, 25, y);
        assert_between(count_between(y, ARMY, -INFINITY, -120), 0.28 * ARMY, 0.8 * ARMY);
        assert_between(seconds_queued_each(trips, trips->all), 0, 1.5);
        finish_calmly(trips, 30, 1);
    }
}

static void an_army_that_turns_in_a_gap_uses_all_of_it(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 125) {
        Stage stage = stage_new(2600, degrees);
        stage_doors(&stage, 1, 210, 0);
        arena_open(stage.arena);
        move(stage.arena, stage_army(&stage, -600, 600, ARMY), on_stage(&stage, 600, 600));
        Trips *trips = trips_begin_bare(stage.arena);
        double y[ARMY];
        stage_cross(&stage, trips, 28, y);
        for (int top = -105; top < 105; top += 70)
            assert_between(count_between(y, ARMY, top, top + 70), 0.2 * ARMY, 0.5 * ARMY);
        finish_calmly(trips, 38, 1.5);
    }
}

static void a_large_army_splits_over_the_doors_as_it_sets_off(void **state) {
    (void)state;
    enum { LARGE = 300, PITCH = 300 };
    for (uint32_t degrees = 0; degrees < 360; degrees += 215) {
        Stage stage = stage_new(2600, degrees);
        stage_doors(&stage, 3, 60, PITCH);
        arena_open(stage.arena);
        move(stage.arena, stage_army(&stage, -800, 0, LARGE), on_stage(&stage, 800, 0));
        Trips *trips = trips_begin_bare(stage.arena);
        trips_run(trips, 1);
        muster_ribbon ribbons[8];
        assert_int_equal(
            muster_inspect_ribbons(stage.arena->world, AT(0, 0), stage.arena->terrain.size, ribbons, 8), 3);
        double y[LARGE];
        stage_cross(&stage, trips, 35, y);
        for (int door = -1; door <= 1; door++)
            assert_between(count_between(y, LARGE, (door - 0.5) * PITCH, (door + 0.5) * PITCH), 0.2 * LARGE,
                           0.5 * LARGE);
        finish_calmly(trips, 30, 1);
    }
}

static void two_armies_that_want_one_door_use_the_whole_row(void **state) {
    (void)state;
    enum { BOTH = 300, PITCH = 240 };
    for (uint32_t degrees = 0; degrees < 360; degrees += 215) {
        Stage stage = stage_new(2600, degrees);
        stage_doors(&stage, 4, 50, PITCH);
        arena_open(stage.arena);
        move(stage.arena, stage_army(&stage, -500, 0, BOTH / 2), on_stage(&stage, 950, 0));
        move(stage.arena, stage_army(&stage, -950, 0, BOTH / 2), on_stage(&stage, 500, 0));
        Trips *trips = trips_begin_bare(stage.arena);
        double y[BOTH];
        stage_cross(&stage, trips, 35, y);
        for (int door = -2; door < 2; door++)
            assert_between(count_between(y, BOTH, door * PITCH, (door + 1) * PITCH), 0.1 * BOTH, 0.5 * BOTH);
        finish_calmly(trips, 38, 2);
    }
}

static void assert_one_ribbon_rounds_the_spur(const Stage *stage, Trips *trips, uint32_t most_seconds) {
    double y[ARMY];
    assert_between(count_on_fullest_ribbon(trips), 0.85 * ARMY, ARMY);
    stage_cross(stage, trips, most_seconds, y);
    assert_between(count_between(y, ARMY, -INFINITY, -120), 0.25 * ARMY, ARMY);
    assert_between(seconds_queued_each(trips, trips->all), 0, 1.5);
    finish_calmly(trips, most_seconds + 18, 3);
}

static void an_army_that_passes_a_waypoint_goes_on_along_one_ribbon(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 215) {
        Stage stage = stage_with_a_spur(degrees);
        Squad army = stage_army(&stage, -900, -200, ARMY);
        move(stage.arena, army, on_stage(&stage, -800, 600));
        move_next(stage.arena, army, on_stage(&stage, 700, 600));
        Trips *trips = trips_begin_bare(stage.arena);
        trips_run(trips, 13);
        assert_one_ribbon_rounds_the_spur(&stage, trips, 35);
    }
}

static void units_that_are_ordered_one_after_another_share_one_ribbon(void **state) {
    (void)state;
    for (uint32_t degrees = 0; degrees < 360; degrees += 215) {
        Stage stage = stage_with_a_spur(degrees);
        Squad army = stage_army(&stage, -700, 600, ARMY);
        Trips *trips = trips_begin_bare(stage.arena);
        for (uint32_t i = 0; i < ARMY; i++) {
            muster_vec at = in_scene(&stage, trip_of(trips, army, i)->start);
            move(stage.arena, one_of(army, i), on_stage(&stage, at.x + 1400, at.y));
            if (i % 2) trips_step(trips);
        }
        trips_run(trips, 2);
        assert_one_ribbon_rounds_the_spur(&stage, trips, 28);
    }
}

static double seconds_to_round_the_spur(uint32_t degrees, bool has_an_order_each) {
    Stage stage = stage_with_a_spur(degrees);
    Squad army = stage_army(&stage, -700, 600, ARMY);
    if (!has_an_order_each) move(stage.arena, army, on_stage(&stage, 700, 600));
    for (uint32_t i = 0; has_an_order_each && i < ARMY; i++) {
        muster_vec at = in_scene(&stage, unit_of(stage.arena, army, i).position);
        move(stage.arena, one_of(army, i), on_stage(&stage, at.x + 1400, at.y));
    }
    Trips *trips = trips_begin_bare(stage.arena);
    double y[ARMY];
    stage_cross(&stage, trips, 30, y);
    double seconds = (double)muster_tick(stage.arena->world) / SECOND;
    finish_calmly(trips, 45, 3);
    return seconds;
}

static void units_with_an_order_each_flow_as_one_order_does(void **state) {
    (void)state;
    for (uint32_t degrees = 20; degrees < 360; degrees += 215)
        assert_between(seconds_to_round_the_spur(degrees, true) / seconds_to_round_the_spur(degrees, false),
                       0.8, 1.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_army_keeps_its_width_round_a_corner),
        cmocka_unit_test(an_army_that_turns_in_a_gap_uses_all_of_it),
        cmocka_unit_test(a_large_army_splits_over_the_doors_as_it_sets_off),
        cmocka_unit_test(two_armies_that_want_one_door_use_the_whole_row),
        cmocka_unit_test(an_army_that_passes_a_waypoint_goes_on_along_one_ribbon),
        cmocka_unit_test(units_that_are_ordered_one_after_another_share_one_ribbon),
        cmocka_unit_test(units_with_an_order_each_flow_as_one_order_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
