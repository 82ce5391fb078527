// Sliders, typed numbers, presets and settings files.
#include "game/lab/knobs.h"
#include "game/lab/presets.h"
#include "game/lab/tuning.h"
#include "game/model/knob_scale.h"
#include "game/reader.h"

#include <string.h>

static int knob_named(const char *key) {
    for (int knob = 0; knob < knob_count(); knob++)
        if (strcmp(knob_describe(knob).key, key) == 0) return knob;
    fail_msg("no knob is called %s", key);
    return 0;
}

static double value_of(const app *game, const char *key) {
    return knob_value(&game->lab, knob_named(key));
}

static app *start_tuning(const char *json) {
    app *game = start_game(json);
    press_key(game, SDLK_u, 0);
    return game;
}

static void unfold(app *game, int knob) {
    int section = tuning_section_of(knob);
    if (!(game->lab.open_sections >> section & 1U)) scroll_and_click(game, ACTION_TUNE_FOLD, section);
}

// Past the slider's end, where the pointer is over the map.
static void slide_to_end(app *game, int knob, float direction) {
    unfold(game, knob);
    vec middle = box_centre(scroll_to_widget(game, ACTION_KNOB_SLIDE, knob));
    drag_mouse(game, SDL_BUTTON_LEFT, middle, vec_add(middle, (vec){direction * 400, 40}));
}

static void type_into(app *game, const char *key, const char *text, SDL_Keycode last) {
    unfold(game, knob_named(key));
    scroll_and_click(game, ACTION_KNOB_TYPE, knob_named(key));
    for (const char *letter = text; *letter; letter++) {
        press_key(game, *letter, 0);
        if (*letter != '\b')
            app_handle(game, &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {*letter}}}, 1);
    }
    press_key(game, last, 0);
}

static void every_setting_has_a_control_with_its_help(void **state) {
    (void)state;
    app *game = start_tuning(FIELD);
    for (int knob = 0; knob < muster_setting_count(); knob++) {
        muster_setting_info info = knob_describe(knob);
        double other = info.initial == info.least ? info.most : info.least;
        unfold(game, knob);
        const char *text = screen_text(game);
        assert_contains(text, format_text(" %s ", info.key));
        assert_contains(text,
                        format_text("%s. Default: %s", info.help + 1, knob_text(&info, info.initial).text));
        if (info.kind >= MUSTER_SETTING_SWITCH)
            scroll_and_click(game, ACTION_KNOB_CHOOSE, knob_choice(knob, (int)other));
        else
            slide_to_end(game, knob, other == info.least ? -1 : 1);
        assert_true((float)muster_setting_value(runs_world(&game->runs), knob) == (float)other);
        scroll_and_click(game, ACTION_KNOB_RESET, knob);
        assert_true((float)muster_setting_value(runs_world(&game->runs), knob) == (float)info.initial);
        scroll_and_click(game, ACTION_TUNE_FOLD, tuning_section_of(knob));
    }
    assert_int_equal(game->commander.chosen.count, 0);
    app_destroy(game);
}

static void a_slider_rises_evenly_through_its_default(void **state) {
    (void)state;
    const int points = 180;
    for (int knob = 0; knob < knob_count(); knob++) {
        muster_setting_info info = knob_describe_slider(knob);
        double before = info.least;
        bool meets_default = false;
        for (int point = 0; point <= points; point++) {
            double value = knob_value_at(&info, (float)point / (float)points);
            if (value < before || value > info.most)
                fail_msg("%s goes from %g to %g", info.key, before, value);
            assert_true(info.kind == MUSTER_SETTING_NUMBER || value == floor(value));
            meets_default |= value == info.initial;
            before = value;
        }
        assert_true(meets_default && before == info.most);
    }
}

static void a_number_can_be_typed_and_a_bad_one_changes_nothing(void **state) {
    (void)state;
    app *game = start_tuning(FIELD);
    type_into(game, "margin", "1,5", SDLK_KP_ENTER);
    assert_true(value_of(game, "margin") == 1.5);
    type_into(game, "margin", "1s5", SDLK_RETURN);
    assert_contains(last_notice(game), "1s5 is not");
    type_into(game, "margin", "12.57\b", SDLK_RETURN);
    assert_true(value_of(game, "margin") == 12.5 && !game->runs.clock.paused);
    type_into(game, "margin", "7", SDLK_ESCAPE);
    type_into(game, "margin", "900", SDLK_RETURN);
    assert_contains(last_notice(game), "margin stays as it was: 900 is not a number from 0 to 200.");
    type_into(game, "margin", "1.2.3", SDLK_RETURN);
    assert_contains(last_notice(game), "1.2.3 is not");
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 100), 1);
    assert_true(value_of(game, "margin") == 12.5);
    type_into(game, "max_rings", "2.5", SDLK_RETURN);
    assert_contains(last_notice(game), "whole number");
    type_into(game, "max_rings", "4", SDLK_LEFT);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 100), 1);
    assert_true(value_of(game, "max_rings") == 4);
    type_into(game, "max_rings", "6", SDLK_F1);
    assert_true(value_of(game, "max_rings") == 6 && game->hud.open_dialog == DIALOG_HELP);
    app_destroy(game);
}

static void a_type_changes_under_way_and_the_replay_holds_it(void **state) {
    (void)state;
    app *game = start_tuning(FIELD);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 100, 450), on_screen(game, 300, 550));
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 900, 500), 1);
    play_ticks(game, 30);
    slide_to_end(game, knob_named("speed"), -1);
    assert_contains(screen_text(game), "Fixed while units have it.");
    scroll_and_click(game, ACTION_KNOB_CHOOSE, knob_choice(knob_named("give_way"), 0));
    play_ticks(game, 30);
    assert_float_equal(vec_length(unit_of(game, 5).velocity), 10, 0.5);
    scroll_and_click(game, ACTION_TUNE_TYPE, 0);
    assert_true(value_of(game, "speed") == 100 && value_of(game, "give_way") == 0);
    uint64_t hash = muster_hash(runs_world(&game->runs));
    press_key(game, SDLK_r, KMOD_LCTRL);
    drop_file(game, "muster-0001.replay");
    play_ticks(game, 60);
    assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
    app_destroy(game);
}

static void presets_replace_each_other_and_come_off_again(void **state) {
    (void)state;
    app *game = start_tuning(
        "{'map': {'size': [900, 600]}, 'settings': {'margin': 9}, 'types': {'cart': {'acceleration': 77}},"
        " 'units': [{'at': [200, 200], 'type': 'cart'}]}");
    uint64_t hash = muster_hash(runs_world(&game->runs));
    assert_int_equal(presets_load(&game->lab), 3);
    for (int used = 0; used < 3; used++) {
        click_widget(game, ACTION_USE_PRESET, used);
        for (int preset = 0; preset < 3; preset++)
            assert_int_equal(preset_is_in_force(&game->lab, preset), preset == used);
        assert_true(!tuning_is_the_scenarios(&game->lab) && muster_hash(runs_world(&game->runs)) != hash);
    }
    click_widget(game, ACTION_REVERT_TUNING, 0);
    unfold(game, knob_named("speed"));
    assert_true(tuning_is_the_scenarios(&game->lab) && value_of(game, "margin") == 9 &&
                value_of(game, "acceleration") == 77);
    app_destroy(game);
}

static void saved_tuning_loads_by_a_drop_and_on_the_command_line(void **state) {
    (void)state;
    app *game = start_tuning(FIELD);
    type_into(game, "gate_turn", "33", SDLK_RETURN);
    type_into(game, "speed", "1234", SDLK_RETURN);
    scroll_and_click(game, ACTION_SAVE_TUNING, 0);
    assert_contains(last_notice(game), "muster-0001.settings.json");
    scroll_and_click(game, ACTION_REVERT_TUNING, 0);
    assert_true(value_of(game, "gate_turn") == 14);
    drop_file(game, write_file("mine.json", read_file("muster-0001.settings.json")));
    assert_true(value_of(game, "gate_turn") == 33 && value_of(game, "speed") == 1234);
    assert_int_equal(MUSTER("run", "test.json", "--settings", "muster-0001.settings.json").status, 0);

    drop_file(game, write_json("bad.settings.json", "{'settings': {'gate_turn': 5, 'margin': -4}}"));
    assert_contains(last_notice(game), "bad.settings.json");
    assert_contains(last_notice(game), "margin");
    assert_true(value_of(game, "gate_turn") == 33);
    drop_file(game, write_json("other.json",
                               "{'name': 'Other', 'map': {'size': [500, 500]}, 'settings': {'margin': 1}}"));
    assert_string_equal(game->runs.plan->name, "Other");
    app_destroy(game);
}

static void a_split_window_tunes_only_the_chosen_side(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_v, 0);
    press_key(game, SDLK_u, 0);
    click_widget(game, ACTION_USE_PRESET, 0);
    type_into(game, "patience", "9", SDLK_RETURN);
    press_key(game, SDLK_r, 0);
    assert_true(value_of(game, "patience") == 9 && preset_is_in_force(&game->lab, 0));
    box card = game->viewport.places.panes[!game->runs.chosen].card;
    click(game, SDL_BUTTON_LEFT, (vec){card.x + UI_PADDING, box_centre(card).y}, 1); // clear of its buttons
    assert_true(value_of(game, "patience") == 3 && !preset_is_in_force(&game->lab, 0));
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_setting_has_a_control_with_its_help),
        cmocka_unit_test(a_slider_rises_evenly_through_its_default),
        SCRATCH_TEST(a_number_can_be_typed_and_a_bad_one_changes_nothing),
        SCRATCH_TEST(a_type_changes_under_way_and_the_replay_holds_it),
        SCRATCH_TEST(presets_replace_each_other_and_come_off_again),
        SCRATCH_TEST(saved_tuning_loads_by_a_drop_and_on_the_command_line),
        SCRATCH_TEST(a_split_window_tunes_only_the_chosen_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
