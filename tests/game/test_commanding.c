// Selecting units and giving them orders, through the game's own input handling.
#include "game/player.h"

static void click_unit(app *game, uint32_t serial, Uint8 clicks) {
    click(game, SDL_BUTTON_LEFT, camera_to_screen(&game->viewport.lens, unit_of(game, serial).position),
          clicks);
}

static void send_to(app *game, float x, float y) {
    click(game, SDL_BUTTON_RIGHT, on_screen(game, x, y), 1);
}
static uint32_t in_state(const app *game, muster_state state) {
    return muster_state_count(runs_world(&game->runs), state);
}

static void clicks_and_drags_select(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    click_unit(game, 5, 1);
    assert_true(game->commander.chosen.count == 1 &&
                selection_has(&game->commander.chosen, (muster_unit_id){5}));
    select_first_four(game);
    hold_shift(game, true);
    click_unit(game, 5, 1);
    click_unit(game, 2, 1);
    hold_shift(game, false);
    assert_true(game->commander.chosen.count == 4 &&
                !selection_has(&game->commander.chosen, (muster_unit_id){2}));
    click_unit(game, 6, 2);
    assert_int_equal(game->commander.chosen.count, 2);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_int_equal(game->commander.chosen.count, 0);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_LEFT, vec_add(box_corner(game->viewport.places.side), (vec){5, 20}), 1);
    assert_int_equal(game->commander.chosen.count, 6);
    press_key(game, SDLK_ESCAPE, 0);
    assert_int_equal(game->commander.chosen.count, 0);
    app_destroy(game);
}

static void control_groups_recall_and_centre(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    press_key(game, SDLK_3, KMOD_LCTRL);
    press_key(game, SDLK_ESCAPE, 0);
    press_key(game, SDLK_3, 0);
    assert_int_equal(game->commander.chosen.count, 4);
    assert_true(vec_distance(game->viewport.lens.goal.origin, game->viewport.lens.now.origin) == 0);
    click_widget(game, ACTION_RECALL_GROUP, 3);
    camera_settle(&game->viewport.lens);
    assert_true(vec_distance(on_screen(game, 200, 200), box_centre(game->viewport.places.focus)) < 1);
    press_key(game, SDLK_4, 0);
    assert_contains(last_notice(game), "is empty");
    assert_int_equal(game->commander.chosen.count, 4);
    app_destroy(game);
}

static void removed_units_leave_the_selection(void **state) {
    (void)state;
    app *game =
        start_game("{'map': {'size': [900, 600]}, 'units': [{'group': 'a', 'at': [99, 99]},"
                   " {'at': [300, 99], 'count': 2}], 'script': [{'time': 0, 'do': 'remove', 'group': 'a'}]}");
    press_key(game, SDLK_a, KMOD_LCTRL);
    press_key(game, SDLK_1, KMOD_LCTRL);
    play_ticks(game, 2);
    assert_int_equal(game->commander.chosen.count, 2);
    press_key(game, SDLK_1, 0);
    send_to(game, 500, 300);
    play_until_rest(game);
    assert_int_equal(in_state(game, MUSTER_ARRIVED), 2);
    app_destroy(game);
}

static void switching_mode_repeats_each_units_own_order(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    send_to(game, 500, 200);
    click_unit(game, 5, 2);
    send_to(game, 500, 500);
    press_key(game, SDLK_a, KMOD_LCTRL);
    press_key(game, SDLK_TAB, KMOD_LSHIFT);
    play_until_rest(game);
    assert_int_equal(in_state(game, MUSTER_STALLED), 4);
    click_widget(game, ACTION_SET_MODE, MUSTER_MODE_ALLOCATION);
    play_until_rest(game);
    assert_int_equal(in_state(game, MUSTER_ARRIVED), 6);
    assert_true(vec_distance(unit_of(game, 1).position, (vec){500, 200}) < 60);
    assert_true(vec_distance(unit_of(game, 5).position, (vec){500, 500}) < 60);
    app_destroy(game);
}

static void waypoints_queue_and_survive_a_switch_of_mode(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    click_unit(game, 2, 1);
    send_to(game, 500, 200);
    hold_shift(game, true);
    send_to(game, 500, 400);
    send_to(game, 700, 400);
    play_ticks(game, 30);
    press_key(game, SDLK_TAB, 0);
    vec places[8];
    assert_int_equal(muster_inspect_waypoints(runs_world(&game->runs), (muster_unit_id){2}, places, 8), 3);
    play_until_rest(game);
    assert_true(vec_distance(unit_of(game, 2).position, (vec){700, 400}) < 6);
    app_destroy(game);
}

static void a_click_out_of_reach_gets_its_own_ripple(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    send_to(game, 600, 300);
    assert_contains(last_notice(game), "Select some units");
    select_first_four(game);
    send_to(game, 600, 300);
    send_to(game, 1100, 300);
    assert_int_equal(game->feedback.clicks.next, 2);
    assert_false(game->feedback.clicks.items[0].out_of_reach);
    assert_true(game->feedback.clicks.items[1].out_of_reach);
    app_destroy(game);
}

static void patrol_hold_and_stop(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    press_key(game, SDLK_p, 0);
    send_to(game, 400, 200);
    assert_int_equal(session_order_count(runs_play(&game->runs)), 0);
    click_widget(game, ACTION_PATROL, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 400, 200), 1);
    assert_int_equal(session_order(runs_play(&game->runs), 0).verb, MUSTER_DO_PATROL);
    play_ticks(game, 30);
    press_key(game, SDLK_h, 0);
    assert_int_equal(in_state(game, MUSTER_HOLDING), 4);
    press_key(game, SDLK_s, 0);
    assert_int_equal(in_state(game, MUSTER_IDLE), 6);
    app_destroy(game);
}

static void the_minimap_pans_and_takes_orders(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    app_handle(game, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = 6}}, 1);
    camera_settle(&game->viewport.lens);
    app_draw(game, 0);
    click_widget(game, ACTION_MINIMAP, 0);
    camera_settle(&game->viewport.lens);
    assert_true(vec_distance(camera_to_world(&game->viewport.lens, box_centre(game->viewport.places.focus)),
                             (vec){600, 350}) < 10);
    click(game, SDL_BUTTON_RIGHT, game->input.mouse.at, 1);
    assert_true(vec_distance(session_order(runs_play(&game->runs), 0).to, (vec){600, 350}) < 10);
    app_destroy(game);
}

static void the_camera_follows_until_it_is_panned(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    send_to(game, 600, 300);
    press_key(game, SDLK_c, 0);
    play_until_rest(game);
    assert_true(vec_distance(on_screen(game, 600, 300), box_centre(game->viewport.places.focus)) < 20);
    vec before = on_screen(game, 0, 0);
    drag_mouse(game, SDL_BUTTON_MIDDLE, (vec){300, 200}, (vec){340, 230});
    play_ticks(game, 30);
    assert_true(vec_distance(on_screen(game, 0, 0), vec_add(before, (vec){40, 30})) < 2);
    app_destroy(game);
}

static void the_past_is_kept_and_fades(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    click_widget(game, ACTION_SET_MODE, MUSTER_MODE_SHARED);
    send_to(game, 600, 200);
    play_until_rest(game);
    const history *past = runs_history(&game->runs);
    const order_story *story = &past->orders.stories[0];
    assert_true(story->sample_count > LOG_SAMPLES / 2 && story->samples[10].of[MUSTER_STALLED] == 0);
    assert_true(story->group_count == 1 && story->last.of[MUSTER_STALLED] == 3);
    const heat *map = &past->congestion;
    const float *line = &map->lost_seconds[(int)(200 / map->cell) * map->columns];
    assert_true(line[(int)(585 / map->cell)] > 0.3F && line[(int)(800 / map->cell)] == 0);
    assert_non_null(trail_of(&past->paths, (muster_unit_id){1}));
    assert_null(trail_of(&past->paths, (muster_unit_id){5}));
    uint32_t active_ticks = story->active_ticks;
    play_ticks(game, TRAIL_POINTS * TRAIL_SAMPLE_TICKS);
    assert_null(trail_of(&past->paths, (muster_unit_id){1}));
    assert_int_equal(story->active_ticks, active_ticks);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(clicks_and_drags_select),
        SCRATCH_TEST(control_groups_recall_and_centre),
        SCRATCH_TEST(removed_units_leave_the_selection),
        SCRATCH_TEST(switching_mode_repeats_each_units_own_order),
        SCRATCH_TEST(waypoints_queue_and_survive_a_switch_of_mode),
        SCRATCH_TEST(a_click_out_of_reach_gets_its_own_ripple),
        SCRATCH_TEST(patrol_hold_and_stop),
        SCRATCH_TEST(the_minimap_pans_and_takes_orders),
        SCRATCH_TEST(the_camera_follows_until_it_is_panned),
        SCRATCH_TEST(the_past_is_kept_and_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
