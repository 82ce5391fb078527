// The battle sandbox: painting, plans, Go, the outcome, and the other outcome beside it.
#include "game/reader.h"
#include "game/session/armies.h"

#define SANDBOX_WITH(more)                                                                                   \
    "{'name': 'Field', 'sandbox': true, 'map': {'size': [1200, 700]}, 'types': {'spears': {'like': "         \
    "'spears'},"                                                                                             \
    " 'swords': {'like': 'swords'}, 'flyer': {'like': 'flyer'}}" more "}"
// Units 1 to 12 are blue, and 13 to 16 red.
#define SANDBOX                                                                                              \
    SANDBOX_WITH(", 'units': [{'type': 'swords', 'at': [300, 350], 'count': 12},"                            \
                 " {'type': 'spears', 'team': 1, 'at': [900, 350], 'count': 4, 'heading': 180}]")

enum { BLUE, RED, THIRD, FIRST_RED = 13, FIRST_PAINTED = 17, MOST_SECONDS = 90 };

static const match *match_of(const app *game, int side) {
    return session_match(game->runs.sides[side].play);
}

static uint32_t alive(const app *game, uint32_t team) {
    army_tally armies[SANDBOX_TEAMS];
    armies_count(runs_play(&game->runs), armies);
    return armies[team].alive;
}

static vec at(app *game, float x, float y) {
    camera_settle(&game->viewport.lens);
    camera lens = viewport_lens(&game->viewport, game->runs.chosen);
    return camera_to_screen(&lens, (vec){x, y});
}

static void choose_type(app *game, const char *name) {
    const session *play = runs_play(&game->runs);
    int row = 0;
    while (strcmp(session_type_name_of(play, armies_type(play, row)), name) != 0) row++;
    scroll_and_click(game, ACTION_PAINT_TYPE, row);
}

static void paint(app *game, uint32_t team, const char *type, float x, float y) {
    click_widget(game, ACTION_PAINT_TEAM, (int)team);
    choose_type(game, type);
    click(game, SDL_BUTTON_LEFT, at(game, x, y), 1);
}

static void select_red(app *game) {
    click_widget(game, ACTION_PLAN, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, at(game, 850, 300), at(game, 950, 400));
}

static void play_to_the_end(app *game) {
    for (int side = 0; side < game->runs.side_count; side++) {
        for (int second = 0; second < MOST_SECONDS && !match_of(game, side)->verdict.is_over; second++)
            play_ticks(game, MUSTER_TICKS_PER_SECOND);
        assert_true(match_of(game, side)->verdict.is_over);
    }
}

static void play_to_the_card(app *game) {
    play_to_the_end(game);
    play_ticks(game, 3 * MUSTER_TICKS_PER_SECOND);
    settle(game);
    assert_int_equal(game->hud.open_dialog, DIALOG_RESULT);
}

static void go_works_at_once_and_the_armies_are_kept(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    assert_true(game->runs.clock.paused);
    assert_contains(screen_text(game), "Blue yours");
    paint(game, BLUE, "spears", 300, 150);
    uint64_t painted = muster_hash(runs_world(&game->runs));
    click_widget(game, ACTION_GO, 0);
    play_to_the_card(game);
    assert_contains(screen_text(game), "Victory");
    assert_contains(screen_text(game), "lost 4 of 4");
    press_key(game, SDLK_ESCAPE, KMOD_NONE);
    app_act(game, (action_request){ACTION_FASTER, 0});
    click_widget(game, ACTION_RESULT, 0);
    click_widget(game, ACTION_RESTART, 0);
    assert_int_equal(game->runs.clock.doublings, 0);
    assert_true(armies_are_being_painted(&game->runs) && game->runs.clock.paused);
    assert_true(muster_hash(runs_world(&game->runs)) == painted && hud_shows_tab(&game->hud, TAB_SPAWN));
    press_key(game, SDLK_z, KMOD_LCTRL);
    assert_true(match_of(game, 0)->verdict.is_over);
    app_destroy(game);
}

static void strokes_face_the_enemy_and_can_be_taken_back(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    uint64_t fresh = muster_hash(runs_world(&game->runs));
    paint(game, RED, "swords", 300, 600);
    assert_true(alive(game, RED) == 16 && fabsf(unit_of(game, FIRST_PAINTED).heading - 270) < 15);
    click_widget(game, ACTION_PAINT_TEAM, THIRD);
    drag_mouse(game, SDL_BUTTON_LEFT, at(game, 500, 50), at(game, 800, 130));
    uint32_t third = alive(game, THIRD);
    assert_true(third > 24);
    click_widget(game, ACTION_ERASE, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, at(game, 450, 20), at(game, 650, 200));
    assert_true(alive(game, THIRD) > 0 && alive(game, THIRD) < third);
    click_widget(game, ACTION_CLEAR_ARMIES, 0);
    press_key(game, SDLK_SPACE, KMOD_NONE);
    assert_true(game->runs.clock.paused);
    assert_contains(last_notice(game), "two armies");
    press_key(game, SDLK_z, KMOD_LCTRL);
    click_widget(game, ACTION_UNPAINT, 0);
    assert_int_equal(alive(game, THIRD), third);
    for (int i = 0; i < 2; i++) press_key(game, SDLK_z, KMOD_LCTRL);
    assert_true(muster_hash(runs_world(&game->runs)) == fresh);
    app_destroy(game);
}

static void an_erased_army_is_no_loss(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    click_widget(game, ACTION_CLEAR_ARMIES, 0);
    paint(game, RED, "swords", 200, 350);
    paint(game, THIRD, "spears", 1000, 350);
    press_key(game, SDLK_SPACE, KMOD_NONE);
    assert_int_equal(sandbox_commanded(match_of(game, 0)), SANDBOX_NOBODY);
    play_to_the_card(game);
    assert_contains(screen_text(game), "Red wins");
    assert_null(strstr(strstr(screen_text(game), "Red wins"), "Blue"));
    app_destroy(game);
}

static void an_army_with_a_plan_keeps_to_it_in_the_latest_mode(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    select_red(game);
    click(game, SDL_BUTTON_RIGHT, at(game, 1000, 100), 1);
    assert_contains(screen_text(game), "Red has a plan");
    press_key(game, SDLK_ESCAPE, KMOD_NONE);
    press_key(game, SDLK_TAB, KMOD_NONE);
    assert_true(session_order_count(runs_play(&game->runs)) == 1 &&
                session_order(runs_play(&game->runs), 0).mode == MUSTER_MODE_FORMATION);
    click_widget(game, ACTION_TAKE_SIDE, SANDBOX_NOBODY);
    click_widget(game, ACTION_GO, 0);
    play_ticks(game, 4 * MUSTER_TICKS_PER_SECOND);
    assert_true(unit_of(game, FIRST_RED).position.x > 900 && unit_of(game, 1).position.x > 350);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->commander.chosen.count, 0);
    play_to_the_card(game);
    assert_contains(screen_text(game), "Blue wins");
    app_destroy(game);
}

static void the_other_side_can_be_commanded_to_a_defeat(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    click_widget(game, ACTION_GO, 0);
    play_ticks(game, 10);
    settle(game);
    click_widget(game, ACTION_TAKE_SIDE, RED);
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_int_equal(game->commander.chosen.count, 4);
    click(game, SDL_BUTTON_RIGHT, at(game, 1100, 620), 1);
    play_to_the_card(game);
    assert_contains(screen_text(game), "Defeat");
    app_destroy(game);
}

static void armies_that_cannot_reach_each_other_draw(void **state) {
    (void)state;
    app *game =
        start_game("{'sandbox': true, 'map': {'size': [900, 400], 'walls': [{'rect': [400, 0, 100, 400]}]},"
                   " 'types': {'swords': {'like': 'swords'}}, 'units': [{'type': 'swords', 'at': [300, 200]},"
                   " {'type': 'swords', 'team': 1, 'at': [600, 200]}]}");
    click_widget(game, ACTION_TAKE_SIDE, SANDBOX_NOBODY);
    click_widget(game, ACTION_GO, 0);
    play_to_the_card(game);
    assert_contains(screen_text(game), "A draw");
    app_destroy(game);
}

static void another_mode_and_another_plan_play_beside_the_battle(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    paint(game, RED, "spears", 900, 150);
    click_widget(game, ACTION_TAKE_SIDE, SANDBOX_NOBODY);
    click_widget(game, ACTION_GO, 0);
    play_to_the_card(game);
    uint32_t end = match_of(game, 0)->verdict.tick;
    click_widget(game, ACTION_MENU_ROW, ACTION_SPLIT);
    play_to_the_end(game);
    assert_true(match_of(game, 0)->verdict.tick == end && match_of(game, 1)->verdict.tick != end);
    assert_contains(screen_text(game), "won in");
    assert_contains(screen_text(game), "Blue lost");

    press_key(game, SDLK_v, KMOD_NONE);
    end = match_of(game, 0)->verdict.tick;
    app_act(game, (action_request){ACTION_REPLAN, 0});
    settle(game);
    assert_true(game->runs.clock.paused && game->runs.chosen == 1 && alive(game, RED) == 16);
    scroll_and_click(game, ACTION_UNPAINT, 0);
    scroll_and_click(game, ACTION_GO, 0);
    play_to_the_end(game);
    assert_true(match_of(game, 0)->verdict.tick == end && match_of(game, 1)->verdict.tick < end);
    app_destroy(game);
}

static void the_painting_is_saved_and_the_battle_replays(void **state) {
    (void)state;
    app *game = start_game(SANDBOX);
    paint(game, THIRD, "flyer", 600, 100);
    press_key(game, SDLK_TAB, KMOD_NONE);
    select_red(game);
    press_key(game, SDLK_h, KMOD_NONE);
    click_widget(game, ACTION_TAKE_SIDE, THIRD);
    uint64_t painted = muster_hash(runs_world(&game->runs));
    click_widget(game, ACTION_SAVE_SCENARIO, 0);
    drop_file(game, "muster-0001.json");
    assert_true(muster_hash(runs_world(&game->runs)) == painted && game->runs.clock.paused);
    assert_int_equal(sandbox_commanded(match_of(game, 0)), THIRD);
    paint(game, BLUE, "spears", 200, 600);
    press_key(game, SDLK_TAB, KMOD_NONE);
    assert_int_equal(muster_world_mode(runs_world(&game->runs)), MUSTER_MODE_CORRIDOR);

    click_widget(game, ACTION_GO, 0);
    play_ticks(game, 8 * MUSTER_TICKS_PER_SECOND);
    uint32_t tick = stage_tick(runs_shown(&game->runs));
    uint64_t fought = muster_hash(runs_world(&game->runs));
    press_key(game, SDLK_r, KMOD_LSHIFT);
    play_ticks(game, tick - stage_tick(runs_shown(&game->runs)));
    assert_true(muster_hash(runs_world(&game->runs)) == fought);
    press_key(game, SDLK_r, KMOD_LCTRL);
    drop_file(game, "muster-0001.replay");
    play_ticks(game, tick);
    assert_true(muster_hash(runs_world(&game->runs)) == fought &&
                !session_divergence(runs_play(&game->runs)));
    app_destroy(game);
}

static void a_sandbox_gets_the_roster_and_has_no_other_ending(void **state) {
    (void)state;
    app *game = start_game("{'sandbox': true, 'map': {'size': [900, 600]}}");
    assert_contains(screen_text(game), "Spears Beat riders");
    app_destroy(game);
    write_json("both.json", SANDBOX_WITH(", 'goals': {'steps': [{'defeat': {}}]}"));
    assert_contains(refusal_of("both.json"), "cannot have \"goals\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(go_works_at_once_and_the_armies_are_kept),
        SCRATCH_TEST(strokes_face_the_enemy_and_can_be_taken_back),
        SCRATCH_TEST(an_erased_army_is_no_loss),
        SCRATCH_TEST(an_army_with_a_plan_keeps_to_it_in_the_latest_mode),
        SCRATCH_TEST(the_other_side_can_be_commanded_to_a_defeat),
        SCRATCH_TEST(armies_that_cannot_reach_each_other_draw),
        SCRATCH_TEST(another_mode_and_another_plan_play_beside_the_battle),
        SCRATCH_TEST(the_painting_is_saved_and_the_battle_replays),
        SCRATCH_TEST(a_sandbox_gets_the_roster_and_has_no_other_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
