// The player's orders played again, runs brought back by undo, saved runs, and practice.
#include "game/reader.h"
#include "game/session/split.h"
#include "game/shell/preferences.h"

#include <stdlib.h>

#define DASH(more)                                                                                           \
    "{'name': 'Dash', 'map': {'size': [1000, 600]}, 'units': [{'at': [150, 300], 'count': 4}],"              \
    " 'goals': {'steps': [{'reach': [{'name': 'Keep', 'rect': [300, 200, 200, 200]}]}], " more               \
    " 'stars': [{'orders': 2}, {'orders': 1}]}}"

enum { BETWEEN = 25, LAST_TICK = 3 * BETWEEN };

static const session *side_of(const app *game, int side) {
    return game->runs.sides[side].play;
}

static uint64_t hash_of(const app *game, int side) {
    return muster_hash(session_world(side_of(game, side)));
}

static void send_to(app *game, int side, float x, float y) {
    camera_settle(&game->viewport.lens);
    camera lens = viewport_lens(&game->viewport, side);
    click(game, SDL_BUTTON_RIGHT, camera_to_screen(&lens, (vec){x, y}), 1);
}

static void rewind_to(app *game, uint32_t tick) {
    seek_begin(&game->runs, tick);
    settle(game);
}

static app *give_two_orders(const char *json) {
    app *game = start_game(json);
    press_key(game, SDLK_a, KMOD_LCTRL);
    play_ticks(game, BETWEEN);
    send_to(game, 0, 600, 300);
    play_ticks(game, BETWEEN);
    send_to(game, 0, 500, 400);
    play_ticks(game, BETWEEN);
    return game;
}

static app *remembering(app *game) {
    REQUIRE(setenv("MUSTER_USER", "user", 1) == 0);
    problem_list messages = {0};
    preferences_load(game, &messages);
    return game;
}

static void a_split_plays_the_orders_as_they_went_and_in_another_mode(void **state) {
    (void)state;
    const char *const maps[] = {FIELD, "{'size': [1200, 700]}"};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        app *game = give_two_orders(maps[i]);
        uint64_t hash = hash_of(game, 0);
        press_key(game, SDLK_v, 0);
        assert_contains(screen_text(game), "2 to come");
        play_ticks(game, LAST_TICK - tick_of(game));
        assert_int_equal(hash_of(game, 0), hash);
        assert_int_equal(session_order(side_of(game, 1), 1).mode, MUSTER_MODE_FORMATION);

        press_key(game, SDLK_TAB, 0);
        click_widget(game, ACTION_REPEAT, 0);
        play_ticks(game, LAST_TICK - tick_of(game));
        assert_int_equal(hash_of(game, 0), hash);
        assert_int_equal(session_order_count(side_of(game, 1)), 2);
        assert_int_equal(session_order(side_of(game, 1), 0).mode, MUSTER_MODE_CORRIDOR);
        app_destroy(game);
    }
}

static void the_peer_plays_the_orders_until_a_new_one_branches(void **state) {
    (void)state;
    app *game = give_two_orders(FIELD);
    press_key(game, SDLK_v, 0);
    click_widget(game, ACTION_PEER, 0);
    float start = stage_bodies(&game->runs.sides[1]).position[0].x;
    play_ticks(game, 2 * BETWEEN - 1);
    assert_true(split_has_peer(&game->runs) && stage_bodies(&game->runs.sides[1]).position[0].x > start + 1);
    press_key(game, SDLK_h, 0);
    assert_contains(last_notice(game), "without 1 later order");
    for (int side = 0; side < 2; side++)
        assert_int_equal(session_track_counts(side_of(game, side)).to_come, 0);
    app_destroy(game);
}

static void a_mode_in_the_past_keeps_the_later_orders(void **state) {
    (void)state;
    app *game = give_two_orders(FIELD);
    game->hud.marked = (tick_span){10, LAST_TICK};
    rewind_to(game, BETWEEN + 10);
    press_key(game, SDLK_TAB, 0);
    assert_int_equal(game->hud.marked.last, BETWEEN + 10);
    play_ticks(game, BETWEEN);
    assert_int_equal(session_order_count(side_of(game, 0)), 2);
    assert_int_equal(session_order(side_of(game, 0), 1).mode, MUSTER_MODE_FORMATION);
    app_destroy(game);
}

static void a_split_in_the_past_keeps_the_old_course_beside_the_new(void **state) {
    (void)state;
    app *game = give_two_orders(FIELD);
    uint64_t hash = hash_of(game, 0);
    rewind_to(game, BETWEEN + 10);
    press_key(game, SDLK_v, 0);
    assert_true(tick_of(game) == BETWEEN + 10 && game->runs.clock.paused &&
                hash_of(game, 0) == hash_of(game, 1));
    send_to(game, 1, 400, 250);
    play_ticks(game, LAST_TICK - tick_of(game));
    uint64_t other = hash_of(game, 1);
    assert_true(hash_of(game, 0) == hash && other != hash);
    press_key(game, SDLK_v, 0);
    assert_int_equal(hash_of(game, 0), other);
    click_widget(game, ACTION_UNDO, 0);
    assert_int_equal(hash_of(game, 0), hash);
    app_destroy(game);
}

static void whatever_replaces_the_run_is_undone(void **state) {
    (void)state;
    app *game = give_two_orders(FIELD);
    uint64_t hash = hash_of(game, 0);
    press_key(game, SDLK_1, KMOD_LCTRL);
    for (const char *const *keys = (const char *const[]){"r", "rr", "y", "v", "dd", "", NULL}; *keys;
         keys++) {
        for (const char *key = *keys; *key; key++) press_key(game, *key, 0);
        if (!**keys) drop_file(game, write_file("other.json", "{\"size\": [500, 500]}"));
        assert_int_not_equal(hash_of(game, 0), hash);
        press_key(game, SDLK_z, KMOD_LCTRL);
        assert_true(hash_of(game, 0) == hash && !runs_are_split(&game->runs));
        assert_true(game->commander.chosen.count == 6 && game->commander.groups[1].count == 6);
    }
    press_key(game, SDLK_z, KMOD_LCTRL | KMOD_LSHIFT);
    assert_true(game->runs.plan->is_bare_map);
    press_key(game, SDLK_z, KMOD_LCTRL);
    rewind_to(game, 5);
    play_ticks(game, LAST_TICK - 5);
    assert_int_equal(hash_of(game, 0), hash);
    for (int i = 0; i < 2 * MOST_KEPT_RUNS; i++) {
        press_key(game, SDLK_h, 0);
        press_key(game, SDLK_r, 0);
    }
    assert_int_equal(game->undo.count, MOST_KEPT_RUNS);
    app_destroy(game);
}

static void quitting_keeps_the_game(void **state) {
    (void)state;
    app *game = remembering(give_two_orders(FIELD));
    uint64_t hash = hash_of(game, 0);
    press_key(game, SDLK_q, KMOD_LCTRL);
    app_destroy(game);
    game = remembering(start_game(FIELD));
    press_key(game, SDLK_q, KMOD_LCTRL); // with nothing done, so it replaces nothing
    press_key(game, SDLK_F9, KMOD_LSHIFT);
    assert_int_equal(hash_of(game, 0), hash);
    app_destroy(game);
}

static void play_to_the_card(app *game) {
    while (!game->runs.level.has_ended && tick_of(game) < 1000) play_ticks(game, 1);
    play_ticks(game, MUSTER_TICKS_PER_SECOND);
    assert_int_equal(game->hud.open_dialog, DIALOG_NONE);
    play_ticks(game, 2 * MUSTER_TICKS_PER_SECOND);
    assert_int_equal(game->hud.open_dialog, DIALOG_RESULT);
}

static void a_rewound_challenge_and_its_replay_do_not_score(void **state) {
    (void)state;
    app *game = remembering(start_game(DASH("")));
    press_key(game, SDLK_a, KMOD_LCTRL);
    send_to(game, 0, 400, 300);
    play_ticks(game, BETWEEN);
    rewind_to(game, 10);
    play_ticks(game, 1);
    assert_contains(last_notice(game), "is practice");
    play_to_the_card(game);
    assert_contains(screen_text(game), "does not score");
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 0);

    press_key(game, SDLK_r, KMOD_LCTRL);
    assert_contains(last_notice(game), "user/runs/1 Dash at 0m");
    click_widget(game, ACTION_CATEGORY, CATEGORY_OWN);
    assert_contains(screen_text(game), "Replays 1 Dash at 0m");
    click_widget(game, ACTION_OPEN, 0);
    assert_true(!game->runs.clock.paused && has_label(game, "Keep  ·  0 of 4 "));
    play_to_the_card(game);
    assert_contains(screen_text(game), "This is a replay");
    assert_int_equal(user_store_best(game->store, game->runs.plan->path).stars, 0);
    app_destroy(game);
}

static void a_lost_level_says_so_at_once_and_marks_the_place(void **state) {
    (void)state;
    app *game = start_game(DASH("'time_limit': 0.5,"));
    while (!game->runs.level.has_ended && tick_of(game) < 1000) play_ticks(game, 1);
    app_draw(game, 0);
    assert_true(*last_notice(game) && has_label(game, "Keep  ·  Out of time"));
    play_to_the_card(game);
    assert_contains(screen_text(game), "Keep is marked in red");
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_split_plays_the_orders_as_they_went_and_in_another_mode),
        SCRATCH_TEST(the_peer_plays_the_orders_until_a_new_one_branches),
        SCRATCH_TEST(a_mode_in_the_past_keeps_the_later_orders),
        SCRATCH_TEST(a_split_in_the_past_keeps_the_old_course_beside_the_new),
        SCRATCH_TEST(whatever_replaces_the_run_is_undone),
        SCRATCH_TEST(quitting_keeps_the_game),
        SCRATCH_TEST(a_rewound_challenge_and_its_replay_do_not_score),
        SCRATCH_TEST(a_lost_level_says_so_at_once_and_marks_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
