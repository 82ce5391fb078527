// Teams, vehicles, and the orders that are aimed at a ring, a line or a unit.
#include "game/player.h"
#include "game/view/marks.h"

static muster_order_info last_order(const app *game) {
    return session_order(runs_play(&game->runs), session_order_count(runs_play(&game->runs)) - 1);
}

// Like FIELD, but unit 5 stands alone.
#define LONE_FIELD                                                                                           \
    "{'map': {'size': [1200, 700]}, 'units': [{'group': 'a', 'at': [200, 200], 'count': 4}, {'group': 'b', " \
    "'at': [200, 500]}]}"

static void a_right_click_follows_a_stranger_but_not_the_selection(void **state) {
    (void)state;
    app *game = start_game(LONE_FIELD);
    select_first_four(game);
    click(game, SDL_BUTTON_RIGHT, point_of(game, 2), 1);
    assert_int_equal(last_order(game).verb, MUSTER_DO_MOVE);
    click(game, SDL_BUTTON_RIGHT, point_of(game, 5), 1);
    assert_true(last_order(game).verb == MUSTER_DO_FOLLOW && last_order(game).target.serial == 5);
    press_key(game, SDLK_TAB, 0);
    assert_true(last_order(game).id.serial == 3 && last_order(game).target.serial == 5);
    click(game, SDL_BUTTON_LEFT, point_of(game, 5), 1);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_ticks(game, 15 * MUSTER_TICKS_PER_SECOND);
    for (uint32_t serial = 1; serial <= 4; serial++)
        assert_true(vec_distance(unit_of(game, serial).position, (vec){800, 300}) < 150);
    press_key(game, SDLK_DELETE, 0);
    play_ticks(game, 5);
    assert_int_equal(session_order(runs_play(&game->runs), 2).result, MUSTER_RESULT_TARGET_LOST);
    app_destroy(game);
}

static void a_drag_sets_the_range_and_the_next_click_keeps_it(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    click_widget(game, ACTION_RANGE, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 700, 350), on_screen(game, 850, 350));
    play_until_rest(game);
    for (uint32_t serial = 1; serial <= 4; serial++)
        assert_in_range(vec_distance(unit_of(game, serial).position, (vec){700, 350}), 144, 156);
    press_key(game, SDLK_e, 0);
    move_mouse(game, point_of(game, 5));
    assert_true(has_label(game, "follow at 150"));
    click(game, SDL_BUTTON_LEFT, point_of(game, 5), 1);
    assert_true(last_order(game).target.serial == 5 && last_order(game).range == 150);
    press_key(game, SDLK_l, 0);
    assert_true(last_order(game).mode == MUSTER_MODE_FORMATION && last_order(game).range == 0);
    app_destroy(game);
}

static void units_spread_along_a_bent_line(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    const vec ends[] = {{500, 200}, {700, 200}, {700, 400}, {500, 400}};
    set_button(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 200), true);
    for (int i = 1; i < COUNT_OF(ends); i++) move_mouse(game, on_screen(game, ends[i].x, ends[i].y));
    assert_true(has_label(game, "line  ·  1 rank"));
    set_button(game, SDL_BUTTON_RIGHT, game->input.mouse.at, false);
    play_until_rest(game);
    muster_bodies bodies = muster_inspect_bodies(runs_world(&game->runs));
    for (int i = 0; i < COUNT_OF(ends); i++) assert_int_not_equal(unit_at(&bodies, ends[i], 0).serial, 0);
    app_destroy(game);
}

static void queued_rings_and_lines_outlive_a_repeat(void **state) {
    (void)state;
    app *game = start_game(LONE_FIELD);
    select_first_four(game);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 400, 200), 1);
    press_key(game, SDLK_e, 0);
    hold_shift(game, true);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 700, 300), 1);
    click_widget(game, ACTION_RANGE, 0);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_screen(game, 900, 150), on_screen(game, 900, 450));
    click(game, SDL_BUTTON_RIGHT, point_of(game, 5), 1);
    press_key(game, SDLK_TAB, 0);
    assert_int_equal(session_order_count(runs_play(&game->runs)), 8);
    assert_true(session_order(runs_play(&game->runs), 5).range == 120);
    vec line[4];
    assert_int_equal(
        muster_inspect_line(runs_world(&game->runs), session_order(runs_play(&game->runs), 6).id, line, 4),
        2);
    assert_int_equal(last_order(game).target.serial, 5);
    app_destroy(game);
}

static void the_ghosts_of_a_short_line_are_its_places(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [1200, 700]}, 'units': [{'at': [200, 350], 'count': 17}]}");
    press_key(game, SDLK_a, KMOD_LCTRL);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 250), on_screen(game, 800, 450));
    play_ticks(game, 10);
    spread ranks = stroke_spread(&game->input.mouse.drawn, 17, 30, (vec){200, 350});
    assert_int_equal(ranks.ranks, 3);
    for (uint32_t i = 0; i < ranks.count; i++) {
        float nearest = INFINITY;
        for (uint32_t serial = 1; serial <= 17; serial++)
            nearest = lesser(nearest, vec_distance(unit_of(game, serial).goal,
                                                   stroke_place(&game->input.mouse.drawn, &ranks, i)));
        assert_true(nearest < 1);
    }
    app_destroy(game);
}

static void a_long_stroke_keeps_its_shape(void **state) {
    (void)state;
    stroke line = {0};
    for (int i = 0; i <= 9000; i++)
        stroke_extend(&line, (vec){(float)lesser_int(i, 6000), (float)greater_int(i - 6000, 0)}, 10);
    assert_in_range(stroke_length(&line), 8900, 9000);
    assert_true(line.points[0].x == 0 && line.points[line.count - 1].y == 3000);
}

static void matching_speed_slows_an_order_under_way(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [1200, 700]}, 'types': {'slow': {'speed': 40}},"
                           " 'units': [{'at': [100, 200]}, {'at': [100, 400], 'type': 'slow'}]}");
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 1000, 300), 1);
    click_widget(game, ACTION_MATCH_SPEED, 0);
    play_ticks(game, 60);
    assert_in_range(vec_length(unit_of(game, 1).velocity), 30, 40);
    press_key(game, SDLK_m, 0);
    play_ticks(game, 60);
    assert_in_range(vec_length(unit_of(game, 1).velocity), 90, 100);
    app_destroy(game);
}

static bool is_bluish(const app *game, uint32_t serial) {
    vec place = unit_of(game, serial).position;
    colour paint = pixel_at(game, place.x - 4, place.y);
    return (paint & 0xFFU) > (paint >> 16 & 0xFFU);
}

static void a_second_team_turns_hues_from_groups_to_teams(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    assert_true(is_bluish(game, 1) && !is_bluish(game, 5));
    press_key(game, SDLK_n, 0);
    click_widget(game, ACTION_SPAWN_TEAM, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_int_equal(unit_of(game, 7).team, 1);
    assert_true(is_bluish(game, 1) && is_bluish(game, 5) && !is_bluish(game, 7));
    app_destroy(game);
}

static void a_hull_stays_inside_its_circle(void **state) {
    (void)state;
    canvas target = {0};
    REQUIRE(canvas_resize(&target, 200, 200, 1));
    for (int turn = 0; turn < 8; turn++)
        draw_hull(&target, (vec){100, 100}, 80, vec_from_angle((float)turn), COLOUR_WHITE, COLOUR_WHITE);
    float reach = 0;
    for (int y = 0; y < 200; y++)
        for (int x = 0; x < 200; x++)
            if (canvas_row(&target, y)[x] & 0x80U)
                reach =
                    greater(reach, vec_distance((vec){(float)x + 0.5F, (float)y + 0.5F}, (vec){100, 100}));
    assert_in_range(reach, 75, 80);
    canvas_free(&target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_right_click_follows_a_stranger_but_not_the_selection),
        SCRATCH_TEST(a_drag_sets_the_range_and_the_next_click_keeps_it),
        SCRATCH_TEST(units_spread_along_a_bent_line),
        SCRATCH_TEST(queued_rings_and_lines_outlive_a_repeat),
        SCRATCH_TEST(the_ghosts_of_a_short_line_are_its_places),
        cmocka_unit_test(a_long_stroke_keeps_its_shape),
        SCRATCH_TEST(matching_speed_slows_an_order_under_way),
        SCRATCH_TEST(a_second_team_turns_hues_from_groups_to_teams),
        cmocka_unit_test(a_hull_stays_inside_its_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
