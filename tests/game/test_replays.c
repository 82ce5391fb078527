// Saving what was played, watching it, and taking over.
#include "game/reader.h"

enum { RECORDED_TICKS = 200 };

// Orders, a building, a door, and a new type for a new team. Returns the last hash.
static uint64_t play_and_save(app *game) {
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_ticks(game, RECORDED_TICKS / 2);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 1010, 200), 1);
    press_key(game, SDLK_w, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 550, 250), 1);
    press_key(game, SDLK_n, 0);
    click_widget(game, ACTION_SPAWN_TYPE, 2);
    click_widget(game, ACTION_SPAWN_TEAM, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 700, 450), 1);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_screen(game, 100, 200), on_screen(game, 100, 500));
    play_ticks(game, RECORDED_TICKS / 2);
    click_widget(game, ACTION_MENU, 0);
    click_widget(game, ACTION_MENU_ROW, ACTION_SAVE_REPLAY);
    assert_contains(last_notice(game), "muster-0001.replay");
    return muster_hash(runs_world(&game->runs));
}

static app *start_yard(void) {
    return start_game("{'map': {'size': [1200, 700], 'walls': [{'id': 'door', 'rect': [1000, 0, 20, 700]}]},"
                      " 'units': [{'at': [200, 200], 'count': 4}]}");
}

static void a_saved_replay_plays_to_the_same_hash(void **state) {
    (void)state;
    app *game = start_yard();
    uint64_t hash = play_and_save(game);
    drop_file(game, "muster-0001.replay");
    for (int showing = 0; showing < 2; showing++) {
        assert_int_equal(muster_tick(runs_world(&game->runs)), 0);
        press_key(game, SDLK_a, KMOD_LCTRL);
        play_ticks(game, RECORDED_TICKS);
        assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
        assert_true(runs_history(&game->runs)->has_teams &&
                    !session_door_read(runs_play(&game->runs), 0).is_shut);
        play_ticks(game, 1);
        assert_contains(last_notice(game), "just as it was recorded");
        press_key(game, SDLK_r, 0);
    }
    app_destroy(game);
}

static void an_order_takes_over_and_that_run_replays_too(void **state) {
    (void)state;
    app *game = start_yard();
    play_and_save(game);
    drop_file(game, "muster-0001.replay");
    play_ticks(game, 20);
    press_key(game, SDLK_a, KMOD_LCTRL);
    press_key(game, SDLK_h, 0);
    play_ticks(game, RECORDED_TICKS - 30);
    assert_contains(last_notice(game), "taken over");
    assert_true(muster_unit_count(runs_world(&game->runs)) == 4 &&
                !session_divergence(runs_play(&game->runs)));
    uint64_t hash = muster_hash(runs_world(&game->runs));
    press_key(game, SDLK_r, KMOD_LCTRL);
    drop_file(game, "muster-0002.replay");
    play_ticks(game, RECORDED_TICKS - 10);
    assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
    app_destroy(game);
}

static void a_divergence_is_named(void **state) {
    (void)state;
    app *game = start_yard();
    play_and_save(game);
    drop_file(game, "muster-0001.replay");
    for (uint32_t i = 0; i < game->runs.plan->event_count; i++) game->runs.plan->script[i].command.to.y += 90;
    play_ticks(game, RECORDED_TICKS);
    assert_contains(last_notice(game), "tick");
    assert_int_equal(game->feedback.messages.items[game->feedback.messages.count - 1].kind, NOTICE_ERROR);
    app_destroy(game);
}

static void a_replay_of_another_version_only_warns(void **state) {
    (void)state;
    app *game = start_yard();
    drop_file(game, MUSTER_SOURCE_FOLDER "/tests/play/simulation_1.replay");
    assert_contains(last_notice(game), "the result may differ");
    play_ticks(game, 60);
    assert_contains(last_notice(game), "diverges at tick");
    assert_int_equal(game->feedback.messages.items[game->feedback.messages.count - 1].kind, NOTICE_WARNING);
    assert_contains(screen_text(game), "from another version");
    play_ticks(game, 540);
    assert_true(session_order_count(runs_play(&game->runs)) == 4 &&
                !session_is_replaying(runs_play(&game->runs)));
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_saved_replay_plays_to_the_same_hash),
        SCRATCH_TEST(an_order_takes_over_and_that_run_replays_too),
        SCRATCH_TEST(a_divergence_is_named),
        SCRATCH_TEST(a_replay_of_another_version_only_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
