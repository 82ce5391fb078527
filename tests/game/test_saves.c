// Saving and resuming with the keys, the menu and the browser.
#include "game/player.h"
#include "game/shell/preferences.h"
#include "play/goals.h"

#include <sys/stat.h>
#include <unistd.h>

#define FIRST_SAVE "user/saves/1 test at 0m01s.save"

static app *start_with_a_folder(const char *json) {
    REQUIRE(setenv("MUSTER_USER", "user", 1) == 0);
    app *game = start_game(json);
    problem_list messages = {0};
    preferences_load(game, &messages);
    return game;
}

static void order_all(app *game, float x, float y) {
    press_key(game, SDLK_a, KMOD_CTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, x, y), 1);
}

static void a_game_comes_back_as_it_was_left(void **state) {
    (void)state;
    app *game = start_with_a_folder(FIELD);
    uint32_t overlays = game->viewport.overlays;
    press_key(game, SDLK_F9, KMOD_SHIFT);
    assert_contains(last_notice(game), "no saved game");
    order_all(game, 700, 350);
    play_ticks(game, 70);
    click(game, SDL_BUTTON_LEFT, on_screen(game, unit_of(game, 5).position.x, unit_of(game, 5).position.y),
          1);
    press_key(game, SDLK_3, KMOD_CTRL);
    camera_zoom_at(&game->viewport.lens, on_screen(game, 300, 300), 2);
    camera_settle(&game->viewport.lens);
    vec seen_at = on_screen(game, 300, 300);
    press_key(game, SDLK_F5, KMOD_SHIFT);
    assert_contains(last_notice(game), "Game saved");
    uint32_t tick = stage_tick(runs_shown(&game->runs));
    play_ticks(game, 200);
    uint64_t hash = muster_hash(runs_world(&game->runs));

    press_key(game, SDLK_r, KMOD_NONE);
    press_key(game, SDLK_HOME, KMOD_NONE);
    press_key(game, SDLK_a, KMOD_CTRL);
    press_key(game, SDLK_3, KMOD_CTRL);
    press_key(game, SDLK_F9, KMOD_SHIFT);
    assert_true(game->runs.clock.paused && stage_tick(runs_shown(&game->runs)) == tick &&
                game->viewport.overlays == overlays);
    assert_true(game->commander.chosen.count == 1 && game->commander.groups[3].count == 1 &&
                game->commander.groups[3].units[0].serial == 5);
    assert_true(vec_distance(on_screen(game, 300, 300), seen_at) < 1);
    const order_log *cards = &runs_history(&game->runs)->orders;
    assert_true(cards->count == 1 && cards->stories[0].active_ticks == 70);
    assert_int_equal(cards->stories[0].samples[60].of[MUSTER_MOVING], 6);
    play_ticks(game, 200);
    assert_true(muster_hash(runs_world(&game->runs)) == hash);
    press_key(game, SDLK_r, KMOD_CTRL);
    assert_contains(last_notice(game), "resumed from a saved game");
    app_destroy(game);
}

static void no_save_replaces_another_and_a_damaged_one_loses_nothing(void **state) {
    (void)state;
    app *game = start_with_a_folder("{'size': [600, 400], 'walls': []}");
    uint32_t squad = muster_unit_count(runs_world(&game->runs));
    for (int i = 0; i < 10; i++) {
        play_ticks(game, 60);
        click_widget(game, ACTION_MENU, 0);
        click_widget(game, ACTION_MENU_ROW, ACTION_SAVE_GAME);
    }
    uint32_t last = stage_tick(runs_shown(&game->runs));
    assert_int_equal(count_files("user/saves"), 10);
    press_key(game, SDLK_o, KMOD_CTRL);
    click_widget(game, ACTION_CATEGORY, CATEGORY_SAVED);
    assert_string_equal(game->hud.library.list.entries[0].name, "10 test at 0m10s");
    click_widget(game, ACTION_OPEN, 1);
    assert_int_equal(stage_tick(runs_shown(&game->runs)) / 60, 9);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), squad);
    press_key(game, SDLK_F9, KMOD_SHIFT);
    assert_int_equal(stage_tick(runs_shown(&game->runs)), last);

    REQUIRE(truncate(FIRST_SAVE, 200) == 0);
    drop_file(game, FIRST_SAVE);
    assert_contains(last_notice(game), "1 test at 0m01s.save: is cut short or damaged");
    assert_int_equal(stage_tick(runs_shown(&game->runs)), last);
    press_key(game, SDLK_r, KMOD_NONE);
    assert_true(stage_tick(runs_shown(&game->runs)) < 60 &&
                muster_unit_count(runs_world(&game->runs)) == squad);
    app_destroy(game);
}

static void a_save_that_cannot_be_written_says_so(void **state) {
    (void)state;
    app *game = start_with_a_folder(FIELD);
    REQUIRE(mkdir("user", 0777) == 0);
    write_file("user/saves", "in the way");
    press_key(game, SDLK_F5, KMOD_SHIFT);
    assert_contains(last_notice(game), "Not saved: ");
    assert_contains(last_notice(game), "saves");
    app_destroy(game);
}

static void a_resumed_level_can_be_won(void **state) {
    (void)state;
    app *game = start_with_a_folder(
        "{'name': 'Up/down: a level', 'map': {'size': [800, 500]}, 'units': [{'group': 'a', 'at': [100, "
        "250], 'count': 2}],"
        " 'goals': {'steps': [{'reach': [{'group': 'a', 'rect': [500, 150, 200, 200]}]}]}}");
    order_all(game, 600, 250);
    play_ticks(game, 60);
    press_key(game, SDLK_F5, KMOD_SHIFT);
    assert_int_equal(access("user/saves/1 Up_down_ a level at 0m01s.save", F_OK), 0);
    press_key(game, SDLK_F9, KMOD_SHIFT);
    play_ticks(game, 400);
    assert_true(goals_read(runs_play(&game->runs)).outcome == GOALS_WON &&
                goals_read(runs_play(&game->runs)).orders == 1);
    assert_true(user_store_best(game->store, "test.json").stars > 0);
    assert_null(user_store_best_replay(game->store, "test.json"));
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_game_comes_back_as_it_was_left),
        SCRATCH_TEST(no_save_replaces_another_and_a_damaged_one_loses_nothing),
        SCRATCH_TEST(a_save_that_cannot_be_written_says_so),
        SCRATCH_TEST(a_resumed_level_can_be_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
