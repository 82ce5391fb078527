// The three ways to play from the first screen, and the dialog that sets them up.
#include "game/player.h"
#include "game/shell/preferences.h"

#include <string.h>

#define PLAIN "{'name': 'Plain', 'size': [2000, 1400]}"

static app *start_with_store(const char *json) {
    app *game = start_game(json);
    setenv("MUSTER_USER", "user", 1);
    app_take_store(game, user_store_open(&(problem_list){0}));
    return game;
}

static void open_first_screen(app *game) {
    problem error;
    drop_file(game, keep_until_teardown(bundle_path(BUNDLE_FIRST_SCENARIO, &error)));
}

static const char *match_name(const app *game) {
    const match *played = session_match(runs_play(&game->runs));
    return played ? played->kind->name : "none";
}

static void type_text(app *game, const char *text) {
    for (; *text; text++) app_handle(game, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {*text}}}, 1);
    settle(game);
}

static void each_way_is_one_click_from_the_first_screen(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    for (way_to_play way = 0; way < WAY_COUNT; way++) {
        open_first_screen(game);
        box editor_door = ui_area_of(&game->screen.widgets, (action_request){ACTION_EDIT, 1});
        assert_true(editor_door.width > 0 &&
                    box_right(editor_door) <= canvas_bounds(&game->screen.frame).width);
        click_widget(game, ACTION_PLAY_WAY, (int)way);
        assert_string_equal(match_name(game), WAYS[way].word);
        assert_int_equal(game->hud.open_dialog, DIALOG_NONE);
        assert_false(game->viewport.shows_instruments);
    }
    app_destroy(game);
}

static void a_seed_is_stepped_typed_rolled_played_and_remembered(void **state) {
    (void)state;
    app *game = start_with_store(FIELD);
    const setup_state *setup = &game->hud.setup;
    press_key(game, SDLK_o, KMOD_CTRL);
    click_widget(game, ACTION_SET_UP, WAY_SKIRMISH);
    uint32_t first = setup->shown.recipe.seed;
    click_widget(game, ACTION_SETUP_SEED, 1);
    assert_int_equal(setup->shown.recipe.seed, first + 1);
    click_widget(game, ACTION_SETUP_SEED, SETUP_SEED_ROLLED);
    assert_int_not_equal(setup->shown.recipe.seed, first + 1);
    type_text(game, "4x2123456789012");
    assert_int_equal(setup->shown.recipe.seed, 421234567);
    for (int i = 0; i < 7; i++) press_key(game, SDLK_BACKSPACE, 0);
    click_widget(game, ACTION_SETUP_LEVEL, 2);
    assert_int_equal(setup->shown.sites.place_count, 5);
    phrase name = phrase_of("Skirmish: %s", setup->shown.sites.map_name);
    press_key(game, SDLK_RETURN, 0);
    assert_string_equal(game->runs.plan->name, name.text);
    assert_contains(game->runs.plan->text, "general");

    app_act(game, (action_request){ACTION_NEW_MAP, 0});
    settle(game);
    assert_true(preferences_save(game, &(problem){0}));
    setup_state later;
    setup_init(&later, &game->runs, &game->feedback);
    setup_recall(&later, game->store);
    assert_int_equal(later.seeds[WAY_SKIRMISH], 43);
    assert_int_equal(later.levels[WAY_SKIRMISH], 2);
    app_destroy(game);
}

static void a_bare_map_is_offered_and_stays_chosen_for_another_way(void **state) {
    (void)state;
    app *game = start_game(PLAIN);
    press_key(game, SDLK_b, KMOD_CTRL);
    assert_int_equal(game->hud.setup.row, SETUP_ROW_OPEN_MAP);
    click_widget(game, ACTION_SETUP_PLAY, 0);
    assert_string_equal(game->runs.plan->name, "Skirmish: Plain");
    click_widget(game, ACTION_BATTLES, 1);
    uint32_t tick = muster_tick(runs_world(&game->runs));
    game->runs.clock.paused = false;
    app_update(game, 0.1F);
    assert_int_equal(muster_tick(runs_world(&game->runs)), tick);
    click_widget(game, ACTION_SETUP_WAY, WAY_DEFENCE);
    click_widget(game, ACTION_SETUP_PLAY, 0);
    assert_string_equal(game->runs.plan->name, "Hold the line: Plain");
    app_destroy(game);
}

static void a_map_that_will_not_do_says_why_and_cannot_be_played(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    const setup_state *setup = &game->hud.setup;
    const scenario *before = game->runs.plan;
    press_key(game, SDLK_b, KMOD_CTRL);
    drop_file(game, write_json("box.json", "{'size': [90, 90]}"));
    assert_contains(setup->shown.refusal.text, "box is too small");
    press_key(game, SDLK_RETURN, 0);
    drop_file(game, write_file("broken.json", "{"));
    assert_contains(setup->shown.refusal.text, "broken.json");
    press_key(game, SDLK_RETURN, 0);
    assert_ptr_equal(game->runs.plan, before);
    click_widget(game, ACTION_SETUP_MAP, SETUP_FIRST_FILE_ROW);
    assert_string_equal(setup->shown.sites.map_name, setup_entry(setup, SETUP_FIRST_FILE_ROW)->name);
    click_widget(game, ACTION_SETUP_PLAY, 0);
    assert_string_equal(match_name(game), "skirmish");
    app_destroy(game);
}

static void the_dialog_shows_the_best_result_of_that_map_and_strength(void **state) {
    (void)state;
    app *game = start_with_store(PLAIN);
    const setup_state *setup = &game->hud.setup;
    press_key(game, SDLK_b, KMOD_CTRL);
    click_widget(game, ACTION_SETUP_PLAY, 0);
    match_identity identity;
    bool is_best;
    REQUIRE(match_identify(game->runs.plan, match_name(game), &identity));
    REQUIRE(user_store_offer_result(game->store, &identity, "Plain", (match_result){true, 1234, 600},
                                    &is_best, &(problem){0}));
    press_key(game, SDLK_b, KMOD_CTRL);
    assert_int_equal(setup->record.best.score, 1234);
    click_widget(game, ACTION_SETUP_LEVEL, 2);
    assert_false(setup->record.has_best);
    app_destroy(game);
}

static void a_match_that_has_no_file_opens_in_the_editor(void **state) {
    (void)state;
    app *game = start_with_store(PLAIN);
    press_key(game, SDLK_b, KMOD_CTRL);
    press_key(game, SDLK_RETURN, 0);
    app_act(game, (action_request){ACTION_EDIT, 0});
    settle(game);
    assert_true(editor_is_open(game->editing));
    app_act(game, (action_request){EDIT_PLAY, 0});
    settle(game);
    assert_false(editor_is_open(game->editing));
    assert_string_equal(match_name(game), "skirmish");
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_way_is_one_click_from_the_first_screen),
        SCRATCH_TEST(a_seed_is_stepped_typed_rolled_played_and_remembered),
        SCRATCH_TEST(a_bare_map_is_offered_and_stays_chosen_for_another_way),
        SCRATCH_TEST(a_map_that_will_not_do_says_why_and_cannot_be_played),
        SCRATCH_TEST(the_dialog_shows_the_best_result_of_that_map_and_strength),
        SCRATCH_TEST(a_match_that_has_no_file_opens_in_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
