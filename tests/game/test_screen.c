// Opening files, the palette, overlays and the rest of the screen.
#include "game/reader.h"
#include "game/view/overlays.h"

#include <stdlib.h>
#include <string.h>

static uint64_t hash_of(const canvas *frame, box area) {
    pixel_box pixels = canvas_snap(frame, area);
    uint64_t hash = 0;
    for (int y = pixels.top; y < pixels.bottom; y++)
        for (int x = pixels.left; x < pixels.right; x++) hash = hash * 31 + canvas_row(frame, y)[x];
    return hash;
}

static bool are_the_same(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

static void no_key_has_two_uses(void **state) {
    (void)state;
    for (int id = 0; id < ACTION_COUNT; id++) {
        const action_info *one = &ACTIONS[id];
        assert_true(one->name || !one->usual_key);
        for (int other = 0; other < ACTION_COUNT; other++) {
            bool meet = (id < EDIT_FIRST) == (other < EDIT_FIRST) || one->traits & KEY_IN_EDITOR;
            if (other == id) continue;
            assert_false(are_the_same(one->name, ACTIONS[other].name));
            assert_false(meet && are_the_same(one->usual_key, ACTIONS[other].usual_key));
            assert_false(meet && are_the_same(one->usual_key, ACTIONS[other].other_key));
        }
    }
}

static void a_rebound_key_works_and_shows_in_the_tooltip(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    keymap_bind(&game->input.keys, ACTION_PAUSE, (key_chord){SDLK_b, .has_control = true});
    press_key(game, SDLK_SPACE, 0);
    assert_false(game->runs.clock.paused);
    press_key(game, SDLK_b, KMOD_LCTRL);
    assert_true(game->runs.clock.paused);
    move_mouse(game, box_centre(ui_area_of(&game->screen.widgets, (action_request){ACTION_PAUSE, 0})));
    app_draw(game, 1);
    assert_contains(screen_text(game), "Ctrl+B");
    app_destroy(game);
}

// All of the game but its display.
static void assert_drawing_changes_nothing(app *game) {
    app *before = malloc(sizeof *before);
    REQUIRE(before);
    memcpy(before, game, sizeof *game);
    uint64_t hash = muster_hash(runs_world(&game->runs));
    app_draw(game, 1);
    memcpy(&before->screen, &game->screen, sizeof game->screen);
    assert_memory_equal(before, game, sizeof *game);
    assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
    free(before);
}

static void drawing_changes_no_state(void **state) {
    (void)state;
    static const action_id SCREENS[] = {ACTION_SELECT_ALL, ACTION_WHY,       ACTION_TUNE,  ACTION_PLOTS,
                                        ACTION_SPAWN,      ACTION_TIME_LINE, ACTION_SPLIT, ACTION_BROWSE,
                                        ACTION_HELP,       ACTION_MENU,      ACTION_EDIT};
    app *game = start_game(FIELD);
    for (int i = 0; i < COUNT_OF(SCREENS); i++) {
        app_act(game, (action_request){SCREENS[i], 0});
        while (app_is_busy(game)) app_work(game);
        assert_drawing_changes_nothing(game);
    }
    app_destroy(game);
}

static void every_overlay_has_a_key_and_a_checkbox_that_change_the_picture(void **state) {
    (void)state;
    app *game = start_game(
        "{'map': {'size': [1000, 700], 'walls': [{'rect': [490, 0, 20, 330]}, {'rect': [490, 370, 20, "
        "330]}]},"
        " 'units': [{'group': 'a', 'at': [350, 350], 'count': 25}, {'group': 'b', 'at': [650, 520], 'count': "
        "9},"
        " {'group': 'c', 'at': [100, 500], 'count': 3}, {'group': 'd', 'at': [880, 100], 'count': 30}],"
        " 'script': [{'time': 0, 'do': 'move', 'group': 'a', 'to': [750, 350]},"
        " {'time': 2, 'do': 'move', 'group': 'd', 'to': [880, 600], 'mode': 'corridor'},"
        " {'time': 3, 'do': 'move', 'group': 'c', 'to': [400, 500], 'mode': 'formation'}]}");
    play_ticks(game, 240);
    click_widget(game, ACTION_TAB, TAB_OVERLAYS);
    // Clear of the checkboxes and the legend, which change even if the overlay draws nothing.
    const box watched = {0, 170, game->viewport.places.side.x - 20, LEAST_WINDOW_HEIGHT - 170};
    uint64_t before = hash_of(&game->screen.frame, watched);
    for (int id = 0; id < OVERLAY_COUNT; id++) {
        assert_int_not_equal(OVERLAYS[id].legend[0].shape, SWATCH_NONE);
        key_chord key = chord_usual(OVERLAYS[id].toggle);
        press_key(game, key.name, key.has_control ? KMOD_LCTRL : 0);
        if (hash_of(&game->screen.frame, watched) == before) fail_msg("%s shows nothing", OVERLAYS[id].name);
        scroll_and_click(game, OVERLAYS[id].toggle, 0);
        assert_int_equal(hash_of(&game->screen.frame, watched), before);
    }
    app_destroy(game);
}

static void a_bare_map_opens_with_a_squad_on_its_widest_ground(void **state) {
    (void)state;
    app *game = start_game(
        "{'size': [2000, 600], 'walls': [{'rect': [0, 0, 1400, 280]}, {'rect': [0, 320, 1400, 280]}]}");
    uint32_t count = muster_unit_count(runs_world(&game->runs));
    assert_true(count >= 12);
    for (uint32_t serial = 1; serial <= count; serial++) assert_true(unit_of(game, serial).position.x > 1400);
    app_destroy(game);
}

static void a_cramped_map_opens_with_as_many_as_fit(void **state) {
    (void)state;
    app *game = start_game("{'size': [80, 80]}");
    assert_in_range(muster_unit_count(runs_world(&game->runs)), 1, 16);
    drop_file(game, write_json("speck.json", "{'size': [15, 15]}"));
    assert_contains(last_notice(game), "speck.json");
    app_destroy(game);
}

static void the_palette_spawns_and_selects(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    click_widget(game, ACTION_SPAWN, 0);
    click_widget(game, ACTION_SPAWN_COUNT, 1);
    click_widget(game, ACTION_SPAWN_TYPE, 3);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_int_equal(game->commander.chosen.count, 8);
    assert_string_equal(session_type_name_of(runs_play(&game->runs), unit_of(game, 7).type), "heavy");
    assert_true(vec_distance(unit_of(game, 7).position, (vec){600, 300}) < 80);
    press_key(game, SDLK_n, 0);
    click_widget(game, ACTION_SPAWN_COUNT, 7);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_contains(last_notice(game), "Cannot spawn");
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 14);
    click_widget(game, ACTION_SPAWN_COUNT, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_int_equal(unit_of(game, 15).tag, unit_of(game, 14).tag + 1);
    app_destroy(game);
}

static void a_bad_file_is_reported_and_the_game_goes_on(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    play_ticks(game, 5);
    drop_file(game, write_file("100%s.json", "{\"map\": "));
    assert_contains(last_notice(game), "100%s.json");
    drop_file(game,
              write_json("full.json", "{'map': {'size': [90, 90]}, 'units': [{'at': [9, 9], 'count': 99}]}"));
    assert_contains(last_notice(game), "full.json");
    click_widget(game, ACTION_DISMISS, 0);
    assert_int_equal(game->feedback.messages.count, 1);
    play_ticks(game, 5);
    assert_int_equal(muster_tick(runs_world(&game->runs)), 10);
    drop_file(game, write_json("good.json", "{'name': 'Good', 'map': {'size': [500, 500]}, 'unit': []}"));
    assert_string_equal(game->runs.plan->name, "Good");
    assert_contains(last_notice(game), "units");
    app_destroy(game);
}

static void the_browser_opens_by_mouse_and_by_keys(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    click_widget(game, ACTION_BROWSE, 0);
    press_key(game, SDLK_SPACE, 0);
    assert_false(game->runs.clock.paused);
    click_widget(game, ACTION_OPEN, 1);
    assert_string_equal(game->runs.plan->name, game->hud.library.list.entries[1].name);
    press_key(game, SDLK_o, KMOD_LCTRL);
    press_key(game, SDLK_RIGHT, 0);
    press_key(game, SDLK_RIGHT, 0);
    press_key(game, SDLK_RETURN, 0);
    assert_string_equal(game->runs.plan->name, game->hud.library.list.entries[2].name);
    assert_int_equal(game->hud.open_dialog, DIALOG_NONE);
    app_destroy(game);
}

static void a_restart_keeps_the_mode_and_the_selection(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    vec start = unit_of(game, 1).position;
    press_key(game, SDLK_TAB, 0);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 700, 350), 1);
    play_ticks(game, 60);
    press_key(game, SDLK_r, 0);
    assert_true(muster_tick(runs_world(&game->runs)) == 0 &&
                vec_distance(unit_of(game, 1).position, start) == 0);
    assert_int_equal(muster_world_mode(runs_world(&game->runs)), MUSTER_MODE_FORMATION);
    assert_int_equal(game->commander.chosen.count, 6);
    app_destroy(game);
}

static void random_input_leaves_the_screen_in_order(void **state) {
    (void)state;
    static const SDL_Keycode KEYS[] = {SDLK_a,  SDLK_b,   SDLK_c,    SDLK_h,      SDLK_n,  SDLK_p,  SDLK_s,
                                       SDLK_1,  SDLK_TAB, SDLK_HOME, SDLK_ESCAPE, SDLK_F1, SDLK_F4, SDLK_F5,
                                       SDLK_F6, SDLK_F7,  SDLK_F8,   SDLK_g,      SDLK_F9, SDLK_l,  SDLK_f,
                                       SDLK_j,  SDLK_t,   SDLK_q,    SDLK_x};
    app *game = start_game(FIELD);
    uint32_t seed = 4;
    for (int i = 0; i < 80; i++) {
        vec from = {(float)(next_random(&seed) % 960), (float)(next_random(&seed) % 600)};
        vec to = {(float)(next_random(&seed) % 1200) - 100, (float)(next_random(&seed) % 800) - 100};
        press_key(game, KEYS[next_random(&seed) % LENGTH_OF(KEYS)], i % 3 ? KMOD_NONE : KMOD_LCTRL);
        drag_mouse(game, (Uint8)(1 + next_random(&seed) % 3), from, to);
        app_handle(game, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = (float)(i % 7 - 3)}}, 1);
        play_ticks(game, 5);
        assert_true(game->screen.widgets.region_count < UI_MOST_REGIONS);
        assert_int_equal(game->screen.frame.clip.right - game->screen.frame.clip.left,
                         game->screen.frame.width);
    }
    app_destroy(game);
}

static void with_no_display_the_game_says_so(void **state) {
    (void)state;
    // Wayland would otherwise find the desktop by its usual socket.
    assert_int_equal(unsetenv("XDG_RUNTIME_DIR"), 0);
    assert_int_equal(unsetenv("SDL_VIDEODRIVER"), 0);
    assert_int_equal(setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1), 0);
    assert_int_equal(setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1), 0);
    program_result result = MUSTER(write_json("field.json", FIELD));
    assert_int_equal(result.status, 2);
    assert_contains(result.errors, "no display");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_has_two_uses),
        SCRATCH_TEST(every_overlay_has_a_key_and_a_checkbox_that_change_the_picture),
        SCRATCH_TEST(a_bare_map_opens_with_a_squad_on_its_widest_ground),
        SCRATCH_TEST(a_cramped_map_opens_with_as_many_as_fit),
        SCRATCH_TEST(the_palette_spawns_and_selects),
        SCRATCH_TEST(a_bad_file_is_reported_and_the_game_goes_on),
        SCRATCH_TEST(a_rebound_key_works_and_shows_in_the_tooltip),
        SCRATCH_TEST(drawing_changes_no_state),
        SCRATCH_TEST(the_browser_opens_by_mouse_and_by_keys),
        SCRATCH_TEST(a_restart_keeps_the_mode_and_the_selection),
        SCRATCH_TEST(random_input_leaves_the_screen_in_order),
        SCRATCH_TEST(with_no_display_the_game_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
