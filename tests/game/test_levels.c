// Lessons and challenges as the player meets them, the browser, preferences and sounds.
#include "game/reader.h"
#include "game/shell/preferences.h"
#include "game/shell/sound.h"
#include "game/view/overlays.h"

#include <stdlib.h>

#define LEVEL                                                                                                \
    "{'name': 'Dash', 'map': {'size': [1000, 600]},"                                                         \
    " 'units': [{'group': 'own', 'at': [150, 300], 'count': 4}, {'group': 'Guards', 'at': [500, 520]}],"     \
    " 'goals': {'player': ['own'], 'modes': ['allocation', 'corridor'], 'time_limit': 30,"                   \
    " 'steps': [{'text': 'Reach the keep.', 'reach': [{'name': 'Keep', 'rect': [700, 200, 200, 200]}]}],"    \
    " 'avoid': [{'group': 'Guards', 'range': 90}], 'stars': [{'orders': 2}, {'orders': 1}],"                 \
    " 'solution': [{'time': 0, 'do': 'move', 'group': 'own', 'to': [800, 300]}]}}"

static app *start_remembering(const char *json) {
    REQUIRE(setenv("MUSTER_USER", "user", 1) == 0);
    app *game = start_game(json);
    problem_list messages = {0};
    preferences_load(game, &messages);
    REQUIRE(game->store && messages.count == 0);
    return game;
}

static void play_to_the_end(app *game) {
    for (int second = 0; second < 90 && game->hud.open_dialog != DIALOG_RESULT; second++)
        play_ticks(game, MUSTER_TICKS_PER_SECOND);
    assert_int_equal(game->hud.open_dialog, DIALOG_RESULT);
    app_draw(game, 0);
}

static void a_challenge_waits_scores_and_keeps_the_best(void **state) {
    (void)state;
    app *game = start_remembering(LEVEL);
    assert_true(game->runs.clock.paused && has_label(game, "Keep  ·  0 of 4 "));
    assert_contains(screen_text(game), "Reach the keep.");
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->commander.chosen.count, 4);
    press_key(game, SDLK_TAB, 0);
    assert_true(muster_world_mode(runs_world(&game->runs)) == MUSTER_MODE_CORRIDOR &&
                game->runs.clock.paused);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 400, 300), 1);
    assert_false(game->runs.clock.paused);
    press_key(game, SDLK_TAB, 0);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_to_the_end(game);
    assert_contains(screen_text(game), "One more star at 1 order");
    assert_int_equal(game->feedback.heard, CUE_VICTORY);
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 2);

    click_widget(game, ACTION_SOLUTION, 0);
    play_to_the_end(game);
    assert_contains(screen_text(game), "Victory");
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 2);
    click_widget(game, ACTION_WATCH_BEST, 0);
    assert_true(session_is_replaying(runs_play(&game->runs)));
    app_destroy(game);
}

static void a_guard_catches_and_the_level_starts_again(void **state) {
    (void)state;
    app *game = start_remembering(LEVEL);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 560, 480), 1);
    play_to_the_end(game);
    assert_contains(screen_text(game), "Caught by Guards");
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 0);
    click_widget(game, ACTION_RESTART, 0);
    assert_true(!game->hud.open_dialog && game->runs.clock.paused &&
                muster_tick(runs_world(&game->runs)) == 0);
    app_destroy(game);
}

static void the_tour_leads_from_lesson_to_lesson(void **state) {
    (void)state;
    app *game = start_remembering(FIELD);
    click_widget(game, ACTION_BROWSE, 0);
    click_widget(game, ACTION_CATEGORY, CATEGORY_TOUR);
    click_widget(game, ACTION_OPEN, 0);
    click_widget(game, ACTION_SOLUTION, 1);
    play_to_the_end(game);
    assert_contains(screen_text(game), "Well done");
    click_widget(game, ACTION_NEXT_LEVEL, 0);
    assert_string_equal(game->runs.plan->path, game->hud.library.list.entries[1].path);
    assert_true(!game->hud.open_dialog && !runs_shown(&game->runs)->plays_solution);
    app_destroy(game);
}

static void a_level_shows_what_is_to_come(void **state) {
    (void)state;
    app *game = start_game(
        "{'map': {'size': [1000, 600], 'walls': [{'id': 'gate', 'rect': [400, 250, 30, 100]}]}, 'units': "
        "[{'at': [150, 300]}],"
        " 'script': [{'time': 2, 'do': 'remove_wall', 'id': 'gate'}, {'time': 9, 'do': 'add_wall', 'id': "
        "'gate'}],"
        " 'goals': {'steps': [{'orders': 1}, {'reach': [{'name': 'Orchard', 'circle': [800, 300, 90]}]}]}}");
    assert_true(has_label(game, "Orchard") && has_label(game, "opens in 2 s") &&
                !has_label(game, "shuts in 9 s"));
    play_ticks(game, 3 * MUSTER_TICKS_PER_SECOND);
    app_draw(game, 0);
    assert_true(has_label(game, "shuts in 6 s"));
    app_destroy(game);
}

static void preferences_and_recent_files_come_back(void **state) {
    (void)state;
    app *game = start_remembering(FIELD);
    drop_file(game, write_json("dash.json", LEVEL));
    press_key(game, SDLK_F4, 0);
    press_key(game, SDLK_m, KMOD_LCTRL);
    press_key(game, SDLK_PLUS, KMOD_LCTRL);
    problem error;
    REQUIRE(preferences_save(game, &error));
    app_destroy(game);

    game = start_remembering(FIELD);
    assert_true(overlay_is_on(game->viewport.overlays, OVERLAY_ROUTES) &&
                game->wishes.interface_scale == 1.125F);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->feedback.heard, CUE_NONE);
    click_widget(game, ACTION_BROWSE, 0);
    click_widget(game, ACTION_CATEGORY, CATEGORY_RECENT);
    const canvas *picture = &game->hud.library.thumbnails[0];
    REQUIRE(picture->pixels);
    assert_int_equal(canvas_row(picture, picture->height / 2)[picture->width / 2], COLOUR_GRID);
    click_widget(game, ACTION_OPEN, 0);
    assert_string_equal(game->runs.plan->name, "Dash");
    app_destroy(game);
}

static void every_cue_is_quiet_and_has_no_click(void **state) {
    (void)state;
    for (cue heard = CUE_SELECT; heard < CUE_COUNT; heard++) {
        float samples[SOUND_MOST_SAMPLES];
        int count = sound_render(heard, samples);
        float peak = 0;
        for (int i = 0; i < count; i++) peak = greater(peak, fabsf(samples[i]));
        assert_in_range(100 * peak, 2, 20);
        assert_true(count <= SOUND_MOST_SAMPLES && samples[0] == 0 && fabsf(samples[count - 1]) < 1e-4F);
    }
}

static void a_challenge_still_scores_after_a_gif(void **state) {
    (void)state;
    app *game = start_remembering(LEVEL);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_ticks(game, 40);
    press_key(game, SDLK_g, KMOD_LCTRL);
    assert_contains(last_notice(game), ".gif");
    assert_int_equal(tick_of(game), 40);
    play_to_the_end(game);
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 3);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_challenge_waits_scores_and_keeps_the_best),
        SCRATCH_TEST(a_guard_catches_and_the_level_starts_again),
        SCRATCH_TEST(the_tour_leads_from_lesson_to_lesson),
        SCRATCH_TEST(a_level_shows_what_is_to_come),
        SCRATCH_TEST(preferences_and_recent_files_come_back),
        cmocka_unit_test(every_cue_is_quiet_and_has_no_click),
        SCRATCH_TEST(a_challenge_still_scores_after_a_gif),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
