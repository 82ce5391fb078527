// A skirmish on the screen: its band, its alerts and its card, and that nothing shows through the fog.
#include "game/reader.h"
#include "game/session/match_watch.h"
#include "play/skirmish_setup.h"

#include <stdlib.h>
#include <string.h>

enum { SECOND = MUSTER_TICKS_PER_SECOND };

#define OWN_UNITS "{'group': 'us', 'type': 'spears', 'at': [300, 400], 'count': 6}"

// Units 1 to 6 are the player's, and stand on the Mill.
static app *start_skirmish(const char *enemies, const char *script, const char *terms) {
    return start_game(format_text(
        "{'name': 'Test', 'map': {'size': [1600, 800]}, 'units': [" OWN_UNITS
        ", {'group': 'them', 'team': 1, %s}], 'script': [%s],"
        " 'skirmish': {'sides': [{'start': [100, 400]}, {'start': [1500, 400]}],"
        " 'points': [{'at': [300, 400], 'name': 'Mill'}, {'at': [1300, 400], 'name': 'Well'}]%s}}",
        enemies, script, terms));
}

static void play_on(app *game, uint32_t ticks) {
    game->runs.clock.paused = false;
    for (uint32_t end = stage_tick(runs_shown(&game->runs)) + ticks;
         stage_tick(runs_shown(&game->runs)) < end && !game->runs.clock.paused;)
        app_update(game, 1.0F / SECOND);
    settle(game);
}

static side_info own_side(const app *game) {
    return skirmish_side(session_skirmish(runs_play(&game->runs)), 0);
}

static void assert_same_frames(app *const games[2], const char *when) {
    const canvas *frame = &games[0]->screen.frame;
    for (int i = 0; i < frame->width * frame->height; i++)
        if (frame->pixels[i] != games[1]->screen.frame.pixels[i])
            fail_msg("%s, the frames differ at %d, %d", when, i % frame->width, i / frame->width);
    assert_int_equal(games[0]->feedback.heard, games[1]->feedback.heard);
    assert_int_equal(games[0]->commander.chosen.count, games[1]->commander.chosen.count);
}

// Two games differ only in what the fog hides, so whatever the player does, they must look alike.
static void nothing_shows_through_the_fog(void **state) {
    (void)state;
    app *const games[2] = {
        start_skirmish("'type': 'spears', 'at': [1100, 100], 'count': 4", "", ""),
        start_skirmish("'type': 'riders', 'at': [1100, 650], 'count': 5",
                       "{'time': 0.5, 'do': 'move', 'group': 'them', 'to': [1300, 400], 'mode': 'formation'},"
                       "{'time': 2, 'do': 'patrol', 'group': 'them', 'to': [1300, 420]}",
                       "")};
    static const action_request STEPS[] = {{ACTION_NONE, 0},
                                           {ACTION_INSTRUMENTS, 0},
                                           {ACTION_SHOW_ROUTES, 0},
                                           {ACTION_SHOW_RIBBONS, 0},
                                           {ACTION_SHOW_FIELD, 0},
                                           {ACTION_SHOW_VELOCITY, 0},
                                           {ACTION_SHOW_HEAT, 0},
                                           {ACTION_SHOW_GATES, 0},
                                           {ACTION_SHOW_TIMINGS, 0},
                                           {ACTION_WHY, 0},
                                           {ACTION_WHY_UNIT, 7},
                                           {ACTION_WHY_PAGE, WHY_ORDER},
                                           {ACTION_WHY_PAGE, WHY_PLANNER},
                                           {ACTION_PLOTS, 0},
                                           {ACTION_TUNE, 0},
                                           {ACTION_TAB, TAB_ORDERS},
                                           {ACTION_TIME_LINE, 0},
                                           {ACTION_SELECT_ORDER, 1},
                                           {ACTION_SELECT_ALL, 0},
                                           {ACTION_APPROACH, 0},
                                           {ACTION_CANCEL, 0},
                                           {ACTION_SPLIT, 0},
                                           {ACTION_PEER, 0}};
    games[0]->runs.sources = games[1]->runs.sources; // or it would see its file change, and open the other's
    for (int step = 0; step < COUNT_OF(STEPS); step++) {
        for (int i = 0; i < 2; i++) {
            move_mouse(games[i], on_screen(games[i], 1100, 100));
            app_act(games[i], STEPS[step]);
            settle(games[i]);
            play_ticks(games[i], 15);
            settle(games[i]);
        }
        assert_same_frames(games, format_text("after step %d", step));
    }
    assert_true(vec_distance(unit_of(games[0], 7).position, unit_of(games[1], 7).position) > 100);
    for (int i = 0; i < 2; i++) app_destroy(games[i]);
}

static void a_hidden_enemy_cannot_be_picked_and_a_seen_one_can_be_attacked(void **state) {
    (void)state;
    app *game = start_skirmish("'type': 'spears', 'at': [1100, 400]",
                               "{'time': 1, 'do': 'teleport', 'group': 'them', 'to': [520, 400]}", "");
    colour fogged = pixel_at(game, 1110, 140), lit = pixel_at(game, 310, 240);
    assert_true((fogged & 0xFFU) < (lit & 0xFFU));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 1100, 400), 1);
    assert_int_equal(game->commander.chosen.count, 0);
    play_on(game, SECOND + 2);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->commander.chosen.count, 6);
    vec enemy = unit_of(game, 7).position;
    click(game, SDL_BUTTON_RIGHT, on_screen(game, enemy.x, enemy.y), 1);
    const session *play = runs_play(&game->runs);
    assert_int_equal(session_order(play, session_order_count(play) - 1).verb, MUSTER_DO_APPROACH);
    app_destroy(game);
}

static void the_band_recruits_and_rallies(void **state) {
    (void)state;
    app *game = start_skirmish("'type': 'spears', 'at': [1500, 100], 'count': 6", "", "");
    assert_true(game->runs.clock.paused);
    assert_contains(screen_text(game), "10:00 left");
    click_widget(game, ACTION_RALLY, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 500, 200), 1);
    assert_true(vec_distance(own_side(game).rally, (vec){500, 200}) < 4);
    click_widget(game, ACTION_RECRUIT, 1);
    assert_true(own_side(game).units > 6 && own_side(game).bought == 1);
    press_key(game, SDLK_z, KMOD_LSHIFT);
    assert_contains(last_notice(game), "You can pay for the spears in");
    play_on(game, 30 * SECOND);
    press_key(game, SDLK_z, KMOD_LSHIFT);
    assert_int_equal(own_side(game).bought, 2);
    app_destroy(game);
}

static void an_alert_leads_to_its_place(void **state) {
    (void)state;
    app *game = start_skirmish("'type': 'spears', 'at': [1500, 100], 'count': 6",
                               "{'time': 9, 'do': 'teleport', 'group': 'us', 'to': [1300, 700]},"
                               "{'time': 9, 'do': 'teleport', 'group': 'them', 'to': [300, 400]}",
                               "");
    play_on(game, 9 * SECOND);
    assert_contains(last_notice(game), "Mill is yours");
    play_on(game, SECOND);
    assert_contains(last_notice(game), "The enemy is at Mill");
    play_on(game, 8 * SECOND);
    assert_contains(last_notice(game), "Mill is lost");
    camera_zoom_at(&game->viewport.lens, on_screen(game, 1500, 700), 4);
    camera_settle(&game->viewport.lens);
    click_widget(game, ACTION_LOOK_AT_ALERT, 0);
    camera_settle(&game->viewport.lens);
    assert_true(box_contains(game->viewport.lens.focus, on_screen(game, 300, 400)));
    app_destroy(game);
}

static void a_win_is_kept_but_not_once_it_is_rewound(void **state) {
    REQUIRE(setenv("MUSTER_USER", *state, 1) == 0);
    app *game = start_skirmish("'type': 'spears', 'at': [1500, 100], 'count': 6", "", ", 'winning_score': 4");
    app_take_store(game, user_store_open(&(problem_list){0}));
    play_on(game, 13 * SECOND);
    assert_int_equal(game->hud.open_dialog, DIALOG_RESULT);
    assert_contains(screen_text(game), "Victory");
    assert_contains(screen_text(game), "Won 1 of 1 Your best on this map");
    click_widget(game, ACTION_RESTART, 0);
    play_on(game, SECOND);
    press_key(game, SDLK_COMMA, KMOD_NONE);
    click_widget(game, ACTION_RECRUIT, 1);
    play_on(game, 13 * SECOND);
    assert_contains(screen_text(game), "is practice");
    assert_int_equal(game->runs.level.match.record.played, 1);
    app_destroy(game);
}

static void tuning_after_the_end_does_not_prevent_a_restart(void **state) {
    (void)state;
    app *game = start_skirmish("'type': 'spears', 'at': [1500, 100], 'count': 6", "", ", 'winning_score': 4");
    play_on(game, 13 * SECOND);
    muster_command change = muster_command_default(MUSTER_DO_SET);
    change.setting = muster_setting_find("patience");
    change.value = 2;
    REQUIRE(runs_apply(&game->runs, &change, NULL));
    click_widget(game, ACTION_RESTART, 0);
    assert_int_equal(tick_of(game), 0);
    assert_true(muster_setting_value(runs_world(&game->runs), change.setting) != change.value);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nothing_shows_through_the_fog),
        SCRATCH_TEST(a_hidden_enemy_cannot_be_picked_and_a_seen_one_can_be_attacked),
        SCRATCH_TEST(the_band_recruits_and_rallies),
        SCRATCH_TEST(an_alert_leads_to_its_place),
        SCRATCH_TEST(a_win_is_kept_but_not_once_it_is_rewound),
        SCRATCH_TEST(tuning_after_the_end_does_not_prevent_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
