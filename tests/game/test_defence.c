// Hold the line, by mouse and keys: the band, the tools and their previews.
#include "game/reader.h"
#include "game/tools/works.h"
#include "game/view/defence_ground.h"

#include <stdlib.h>
#include <string.h>

#define SIEGE                                                                                                \
    "{'map': {'size': [1000, 400]}, 'units': [{'type': 'spearmen', 'at': [700, 80], 'count': 4}],"           \
    " 'defence': {'keep': [900, 200], 'entrances': [[80, 200]], 'gold': 100, 'lives': 3, 'wall_price': 2,"   \
    " 'waves': [{'units': {'runner': 40}}, {'units': {'bat': 7}}]}}"

static defence_standing standing(const app *game) {
    return defence_read(session_defence(runs_play(&game->runs)));
}

static void a_wall_is_previewed_built_refused_and_demolished(void **state) {
    (void)state;
    app *game = start_game(SIEGE);
    assert_contains(screen_text(game), "drag walls");
    click_widget(game, ACTION_BUILD, 0);
    set_button(game, SDL_BUTTON_LEFT, on_screen(game, 490, 10), true);
    move_mouse(game, on_screen(game, 530, 390));
    assert_contains(screen_text(game), "20 gold · That would shut the way");
    move_mouse(game, on_screen(game, 530, 350));
    assert_contains(screen_text(game), "18 gold · the way is 11% longer");
    set_button(game, SDL_BUTTON_LEFT, on_screen(game, 530, 350), false);
    assert_int_equal(standing(game).funds, 82);

    click(game, SDL_BUTTON_LEFT, on_screen(game, 490, 380), 1);
    assert_contains(last_notice(game), "Cannot build: that would shut the way");
    click_widget(game, ACTION_DEMOLISH, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 400, 10), on_screen(game, 600, 390));
    assert_int_equal(standing(game).funds, 100);
    app_destroy(game);
}

static void towers_are_left_out_of_the_selection(void **state) {
    (void)state;
    app *game = start_game(SIEGE);
    press_key(game, SDLK_w, KMOD_LSHIFT);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 620, 60), 1);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 5);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 300, 60), 1);
    assert_ptr_equal(game->tools.active, &SELECT_TOOL);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 550, 5), on_screen(game, 800, 150));
    assert_int_equal(game->commander.chosen.count, 4);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->commander.chosen.count, 4);
    app_destroy(game);
}

static void both_sides_get_what_is_built_and_called(void **state) {
    (void)state;
    app *game = start_game(SIEGE);
    press_key(game, SDLK_w, KMOD_NONE);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 500, 60), 1);
    press_key(game, SDLK_v, KMOD_NONE);
    play_ticks(game, 5);
    press_key(game, SDLK_RETURN, KMOD_NONE);
    play_ticks(game, 5);
    for (int side = 0; side < 2; side++) {
        const defence *siege = session_defence(game->runs.sides[side].play);
        assert_non_null(defence_work_at(siege, (vec){500, 60}));
        assert_int_equal(defence_read(siege).on_map, 40);
    }
    app_destroy(game);
}

static void the_band_follows_the_game_to_a_loss(void **state) {
    (void)state;
    app *game = start_game(SIEGE);
    assert_contains(screen_text(game), "NEXT 40");
    box call = ui_area_of(&game->screen.widgets, (action_request){ACTION_CALL_WAVE, 0});
    box map = camera_box_to_screen(&game->viewport.lens, box_between((vec){0, 0}, game->runs.plan->map.size));
    assert_false(box_overlaps(map, game->viewport.places.band));
    click_widget(game, ACTION_CALL_WAVE, 0);
    play_ticks(game, 60);
    assert_contains(screen_text(game), "40 left");
    assert_contains(screen_text(game), "NEXT 7");
    box now = ui_area_of(&game->screen.widgets, (action_request){ACTION_CALL_WAVE, 0});
    assert_memory_equal(&call, &now, sizeof now);
    play_ticks(game, 12 * 60);
    assert_int_equal(standing(game).lives, 0);
    if (game->hud.open_dialog != DIALOG_RESULT) click_widget(game, ACTION_RESULT, 0);
    assert_contains(screen_text(game), "The keep was overrun");
    app_destroy(game);
}

static void a_tuned_game_keeps_no_result_but_another_mode_does(void **state) {
    REQUIRE(setenv("MUSTER_USER", *state, 1) == 0);
    static const char *const KEYS[] = {"patience", "mode"};
    for (uint32_t counts = 0; counts < 2; counts++) {
        app *game = start_game(SIEGE);
        app_take_store(game, user_store_open(&(problem_list){0}));
        muster_command change = muster_command_default(MUSTER_DO_SET);
        change.setting = muster_setting_find(KEYS[counts]);
        change.value = 2;
        REQUIRE(runs_apply(&game->runs, &change, NULL));
        click_widget(game, ACTION_RESTART, 0); // which keeps the change
        click_widget(game, ACTION_CALL_WAVE, 0);
        play_ticks(game, 13 * 60);
        if (game->hud.open_dialog != DIALOG_RESULT) click_widget(game, ACTION_RESULT, 0);
        assert_int_equal(strstr(screen_text(game), "A tuned game is practice") == NULL, counts);
        assert_int_equal(game->runs.level.match.record.played, counts);
        app_destroy(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_wall_is_previewed_built_refused_and_demolished),
        SCRATCH_TEST(towers_are_left_out_of_the_selection),
        SCRATCH_TEST(both_sides_get_what_is_built_and_called),
        SCRATCH_TEST(the_band_follows_the_game_to_a_loss),
        SCRATCH_TEST(a_tuned_game_keeps_no_result_but_another_mode_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
