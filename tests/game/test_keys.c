// Binding keys, keeping them, and what is shown and typed. tests/window/keyboards has the real layouts.
#include "game/reader.h"
#include "game/shell/preferences.h"

#include <stdlib.h>
#include <string.h>

static void assert_key(const app *game, action_id id, const char *label) {
    assert_string_equal(keymap_key(&game->input.keys, id), label);
}

static void rebind(app *game, action_id id, SDL_Keycode key, Uint16 modifiers) {
    click_widget(game, ACTION_KEYS_PAGE, key_screen_page_of(id));
    click_widget(game, ACTION_KEY_BIND, (int)id);
    press_key(game, SDLK_LSHIFT, KMOD_LSHIFT);
    press_key(game, key, modifiers);
}

static void open_keys(app *game) {
    click_widget(game, ACTION_MENU, 0);
    click_widget(game, ACTION_MENU_ROW, ACTION_KEYS);
}

static app *start_with_preferences(problem_list *messages) {
    app *game = start_game(FIELD);
    REQUIRE(setenv("MUSTER_USER", ".", 1) == 0);
    preferences_load(game, messages);
    return game;
}

static void usual_keys_are_sound(void **state) {
    (void)state;
    keymap keys;
    keymap_init(&keys);
    for (action_id id = 0; id < ACTION_COUNT; id++) {
        const action_info *info = &ACTIONS[id];
        action_id rival = keymap_rival(&keys, id, chord_usual(id), ACTION_NONE);
        if (rival) fail_msg("%s and %s have one key", info->name, ACTIONS[rival].name);
        assert_true(info->name || !info->usual_key);
        assert_string_equal(chord_spelling(chord_usual(id)).text, info->usual_key ? info->usual_key : "");
    }
}

static void a_bound_key_works_and_is_named_everywhere(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    open_keys(game);
    rebind(game, ACTION_PAUSE, SDLK_SEMICOLON, KMOD_LCTRL);
    rebind(game, ACTION_SAVE_GAME, SDLK_PERCENT, 0);
    rebind(game, ACTION_PAN_LEFT, SDLK_LEFTBRACKET, 0);
    rebind(game, ACTION_SET_GROUP, SDLK_y, 0);
    assert_contains(screen_text(game), "whole row of digits");
    press_key(game, SDLK_3, KMOD_LCTRL | KMOD_LSHIFT);
    assert_key(game, ACTION_SET_GROUP, "Ctrl+Shift+digit");
    press_key(game, SDLK_ESCAPE, 0);
    press_key(game, SDLK_SPACE, 0);
    assert_false(game->runs.clock.paused);
    press_key(game, SDLK_SEMICOLON, KMOD_LCTRL);
    assert_true(game->runs.clock.paused);
    SDL_Event pan = {.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_LEFTBRACKET}};
    app_handle(game, &pan, 1);
    assert_true(input_arrow_push(&game->input).x != 0);
    pan.type = SDL_KEYUP;
    app_handle(game, &pan, 1);
    assert_true(input_arrow_push(&game->input).x == 0);
    feedback_tell(&game->feedback, NOTICE_NEWS, "{save_game}s {pause} {nothing} {keys} %s", "{pause}");
    assert_string_equal(last_notice(game), "%s Ctrl+; {nothing} (no key) {pause}");
    press_key(game, SDLK_F1, 0);
    assert_contains(screen_text(game), "Ctrl+; Pause");
    app_destroy(game);
}

static void a_conflict_is_asked_about(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    open_keys(game);
    rebind(game, ACTION_HOLD, SDLK_s, 0);
    assert_contains(screen_text(game), "S is the key of “Stop”.");
    press_key(game, SDLK_ESCAPE, 0);
    assert_key(game, ACTION_HOLD, "H");
    rebind(game, ACTION_HOLD, SDLK_s, 0);
    click_widget(game, ACTION_KEYS_ANSWER, KEY_ANSWER_SWAP);
    assert_key(game, ACTION_STOP, "H");
    click_widget(game, ACTION_KEY_RESET, ACTION_HOLD);
    click_widget(game, ACTION_KEYS_ANSWER, KEY_ANSWER_YES);
    assert_key(game, ACTION_HOLD, "H");
    assert_key(game, ACTION_STOP, "");
    rebind(game, ACTION_PAN_UP, SDLK_w, 0);
    assert_contains(screen_text(game), "“Build” and of “Editor use wall”");
    assert_false(key_screen_can_swap(&game->binder));
    press_key(game, SDLK_RETURN, 0);
    assert_contains(screen_text(game), "“Build” has no key. “Editor use wall” has no key.");
    click_widget(game, ACTION_KEYS_RESET, 0);
    click_widget(game, ACTION_KEYS_ANSWER, KEY_ANSWER_YES);
    assert_key(game, ACTION_STOP, "S");
    app_destroy(game);
}

static void keys_are_kept_at_once(void **state) {
    (void)state;
    problem_list messages = {0};
    app *game = start_with_preferences(&messages);
    open_keys(game);
    rebind(game, ACTION_STOP, 0xF6, KMOD_LSHIFT);
    click_widget(game, ACTION_KEY_UNBIND, ACTION_HOLD);
    app_destroy(game);
    game = start_with_preferences(&messages);
    assert_key(game, ACTION_STOP, "Shift+Ö");
    assert_key(game, ACTION_HOLD, "");
    assert_int_equal(messages.count, 0);
    app_destroy(game);
}

static void a_bad_entry_costs_only_itself(void **state) {
    (void)state;
    write_json("preferences.json",
               "{'version': 1, 'texts': {'key_stop': 'Ctrl+Nonsense', 'key_hold': 'F', 'key_join': 7,"
               " 'key_patrol': 'f', 'key_set_group': 'Q', 'key_pause': 'ctrl+pageup'}}");
    problem_list messages = {0};
    app *game = start_with_preferences(&messages);
    assert_key(game, ACTION_STOP, "S");
    assert_key(game, ACTION_HOLD, "F");
    assert_key(game, ACTION_FREEZE, "");
    assert_key(game, ACTION_JOIN, "J");
    assert_key(game, ACTION_PATROL, "P");
    assert_key(game, ACTION_PAUSE, "Ctrl+PageUp");
    assert_int_equal(messages.count, 5);
    assert_contains(messages.items[1].text, "key_stop is passed over: \"Ctrl+Nonsense\"");
    app_destroy(game);
}

static void altgr_as_windows_sends_it_is_not_control(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_q, KMOD_LCTRL | KMOD_RALT);
    assert_false(game->wishes.wants_to_quit);
    press_key(game, SDLK_q, KMOD_LCTRL);
    assert_true(game->wishes.wants_to_quit);
    app_destroy(game);
}

static bool keeps_t(key_chord chord) {
    return chord.name == SDLK_t;
}

static void a_chord_that_the_system_keeps_is_shown_with_alt(void **state) {
    (void)state;
    keymap keys;
    keymap_init(&keys);
    keys.needs_alt = keeps_t;
    keymap_learn_layout(&keys, NULL);
    assert_string_equal(keymap_key(&keys, ACTION_SHOW_ANCHORS), "Alt+T");
    assert_string_equal(keymap_key(&keys, ACTION_SHOW_SLOT_NAMES), "T");
    assert_string_equal(keymap_key(&keys, ACTION_BROWSE), "Ctrl+O");
    assert_string_equal(chord_spelling(keys.bound[ACTION_SHOW_ANCHORS]).text, "Ctrl+T");
}

static void numbers_take_either_mark_and_nothing_else(void **state) {
    (void)state;
    static const char *const GOOD[] = {"1.5", "1,5", " +1,50 ", "15e-1"};
    static const char *const BAD[] = {"",     " ",    ",",   "1;5",   "1 5", "1,000.5",
                                      "1,,5", "0x10", "inf", "1e999", "1ю5"};
    double number = 0;
    for (int i = 0; i < COUNT_OF(GOOD); i++) assert_true(text_to_number(GOOD[i], &number) && number == 1.5);
    for (int i = 0; i < COUNT_OF(BAD); i++) assert_false(text_to_number(BAD[i], &number));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_keys_are_sound),
        SCRATCH_TEST(a_bound_key_works_and_is_named_everywhere),
        SCRATCH_TEST(a_conflict_is_asked_about),
        SCRATCH_TEST(keys_are_kept_at_once),
        SCRATCH_TEST(a_bad_entry_costs_only_itself),
        SCRATCH_TEST(altgr_as_windows_sends_it_is_not_control),
        cmocka_unit_test(a_chord_that_the_system_keeps_is_shown_with_alt),
        cmocka_unit_test(numbers_take_either_mark_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
