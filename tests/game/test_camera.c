// The camera and the pace of time, which need no world.
#include "game/model/camera.h"
#include "game/model/pace.h"
#include "support/support.h"

static const box VIEW = {0, 50, 1280, 670};
static const box FOCUS = {10, 60, 900, 500};
static const vec MAP = {4000, 3000};

static void assert_near(vec actual, vec expected) {
    assert_float_equal(actual.x, expected.x, 0.05F);
    assert_float_equal(actual.y, expected.y, 0.05F);
}

static void a_fitted_map_lies_clear_of_the_panels(void **state) {
    (void)state;
    camera lens = camera_make(VIEW, FOCUS, MAP);
    assert_true(box_contains(FOCUS, camera_to_screen(&lens, (vec){0, 0})));
    assert_true(box_contains(FOCUS, camera_to_screen(&lens, MAP)));
    assert_true(camera_box_to_screen(&lens, box_between((vec){0, 0}, MAP)).height > 0.9F * FOCUS.height);
    assert_true(camera_shows_whole_map(&lens));
}

static void zooming_holds_the_place_under_the_pointer_all_the_way(void **state) {
    (void)state;
    camera lens = camera_make(VIEW, FOCUS, MAP);
    float zoom = lens.now.zoom;
    vec pointer = {300, 200};
    vec place = camera_to_world(&lens, pointer);
    camera_zoom_at(&lens, pointer, 4);
    for (int frame = 0; frame < 60; frame++) {
        camera_glide(&lens, 1.0F / 60);
        assert_near(camera_to_screen(&lens, place), pointer);
    }
    assert_true(lens.now.zoom == 4 * zoom);
    assert_false(camera_shows_whole_map(&lens));
}

static void the_map_cannot_be_lost(void **state) {
    (void)state;
    camera lens = camera_make(VIEW, FOCUS, MAP);
    float fitted = lens.now.zoom;
    camera_pan(&lens, (vec){1e6F, -1e6F});
    assert_near(camera_to_world(&lens, box_centre(FOCUS)), (vec){0, MAP.y});
    camera_zoom_at(&lens, box_centre(FOCUS), 1e-6F);
    assert_true(lens.goal.zoom > fitted / 2);
    camera_zoom_at(&lens, box_centre(FOCUS), 1e6F);
    assert_true(lens.goal.zoom == CAMERA_MAX_ZOOM);
}

static void a_view_of_a_corner_slides_onto_the_map(void **state) {
    (void)state;
    box window = {0, 0, 1000, 600};
    camera lens = camera_make(window, window, (vec){4000, 3000});
    camera_frame(&lens, box_around((vec){100, 2900}, 100), 1);
    camera_shun_void(&lens);
    camera_settle(&lens);
    vec corner = camera_to_screen(&lens, (vec){0, 3000});
    assert_true(box_contains(window, corner) && vec_distance(corner, (vec){0, 600}) < 25);
}

static void a_resize_keeps_the_middle_or_the_fit(void **state) {
    (void)state;
    const box small = {10, 60, 500, 300};
    camera lens = camera_make(VIEW, FOCUS, MAP);
    camera_set_view(&lens, VIEW, small);
    camera_settle(&lens);
    assert_true(box_contains(small, camera_to_screen(&lens, MAP)));
    camera_frame(&lens, (box){1000, 1000, 200, 200}, 1);
    camera_settle(&lens);
    camera_set_view(&lens, VIEW, FOCUS);
    assert_near(camera_to_world(&lens, box_centre(FOCUS)), (vec){1100, 1100});
    assert_true(lens.goal.zoom == 1);
}

static int ticks_in(pace *clock, int frames, double seconds, int most_in_frame) {
    int ticks = 0;
    for (int frame = 0; frame < frames; frame++) {
        pace_begin_frame(clock, seconds);
        for (int i = 0; i < most_in_frame && pace_take_tick(clock); i++) ticks++;
        pace_end_frame(clock);
    }
    return ticks;
}

static void ticks_follow_the_speed_at_any_refresh_rate(void **state) {
    (void)state;
    assert_int_equal(ticks_in(&(pace){0}, 128, 1.0 / 128, 100), 60);
    assert_int_equal(ticks_in(&(pace){0}, 16, 1.0 / 16, 100), 60);
    pace clock = {0};
    pace_change_speed(&clock, 99);
    assert_int_equal(ticks_in(&clock, 64, 1.0 / 64, 100), 16 * 60);
    assert_false(clock.is_behind);
    pace_change_speed(&clock, -99);
    assert_int_equal(ticks_in(&clock, 128, 1.0 / 64, 100), 15);
}

static void the_time_shown_advances_evenly_between_ticks(void **state) {
    (void)state;
    pace clock = {.doublings = PACE_SLOWEST};
    int ticks = 0;
    for (int frame = 1; frame <= 100; frame++) {
        ticks += ticks_in(&clock, 1, 0.01, 100);
        assert_float_equal(((float)ticks / 60 - pace_lag(&clock)), ((float)frame * 0.01F / 8), 1e-5F);
    }
}

static void a_slow_simulation_drops_ticks_and_says_so(void **state) {
    (void)state;
    pace clock = {.doublings = 2};
    assert_int_equal(ticks_in(&clock, 64, 1.0 / 32, 1), 64);
    assert_true(clock.is_behind);
    assert_float_equal(clock.achieved, (32.0F / 60), 0.01F);
    assert_int_equal(ticks_in(&clock, 32, 1.0 / 32, 100), 240);
    assert_false(clock.is_behind);
}

static void a_step_pauses_and_takes_one_tick(void **state) {
    (void)state;
    pace clock = {.doublings = PACE_FASTEST};
    pace_step_once(&clock);
    assert_int_equal(ticks_in(&clock, 10, 0.1, 100), 1);
    assert_true(clock.paused && pace_lag(&clock) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_of_a_corner_slides_onto_the_map),
        cmocka_unit_test(a_fitted_map_lies_clear_of_the_panels),
        cmocka_unit_test(zooming_holds_the_place_under_the_pointer_all_the_way),
        cmocka_unit_test(the_map_cannot_be_lost),
        cmocka_unit_test(a_resize_keeps_the_middle_or_the_fit),
        cmocka_unit_test(ticks_follow_the_speed_at_any_refresh_rate),
        cmocka_unit_test(the_time_shown_advances_evenly_between_ticks),
        cmocka_unit_test(a_slow_simulation_drops_ticks_and_says_so),
        cmocka_unit_test(a_step_pauses_and_takes_one_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
