// The main loop with made-up time: it paints little in a still scene, and yet the screen is never out of
// date.
#include "game/editor/editor.h"
#include "game/player.h"
#include "game/shell/redraw.h"
#include "game/view/overlays.h"

#include <stdlib.h>
#include <string.h>

#define REFRESH_SECONDS (1.0 / 60)

#define SCRIPTED                                                                                             \
    "{'map': {'size': [1200, 700], 'walls': [{'id': 'gate', 'rect': [600, 300, 40, 100]}]},"                 \
    " 'units': [{'group': 'a', 'at': [200, 200], 'count': 4}],"                                              \
    " 'script': [{'time': 1.3, 'do': 'remove_wall', 'id': 'gate'},"                                          \
    " {'time': 2.3, 'do': 'hold', 'group': 'a'}, {'time': 3.3, 'do': 'teleport', 'group': 'a', 'to': [300, " \
    "300]},"                                                                                                 \
    " {'time': 4.3, 'do': 'move', 'group': 'a', 'to': [400, 300], 'mode': 'formation'}]}"

typedef struct counts {
    uint32_t wakes, frames, clocks;
} counts;

// Compares what was last painted with a frame that is painted afresh.
static void assert_up_to_date(app *game) {
    size_t size = (size_t)game->screen.frame.width * (size_t)game->screen.frame.height * sizeof(colour);
    colour *shown = malloc(size);
    REQUIRE(shown);
    memcpy(shown, game->screen.frame.pixels, size);
    redraw_state state = game->redraw;
    app_draw(game, 0);
    game->redraw = state;
    bool is_same = memcmp(shown, game->screen.frame.pixels, size) == 0;
    free(shown);
    if (!is_same) fail_msg("the screen is out of date on tick %u", stage_tick(runs_shown(&game->runs)));
}

static box clock_area(const app *game) {
    return ui_area_of(&game->screen.widgets, (action_request){ACTION_CLOCK, 0});
}

typedef enum watching { UNSEEN, SEEN, CHECKED } watching;

static counts loop_for(app *game, double seconds, watching how) {
    counts count = {0};
    for (; seconds > 0; count.wakes++) {
        double slept = fmax(redraw_sleep_seconds(game, how != UNSEEN), REFRESH_SECONDS);
        // In small pieces, since an update drops the ticks that a busy machine has no time for.
        for (int piece = 0; piece < 16; piece++) app_update(game, (float)slept / 16);
        seconds -= slept;
        pixel_box painted = how == UNSEEN ? (pixel_box){0} : redraw_paint(game, (float)slept);
        bool is_whole = painted.right - painted.left == game->screen.frame.width;
        count.frames += is_whole;
        count.clocks += !is_whole && painted.right > painted.left;
        if (how == CHECKED && redraw_sleep_seconds(game, true) > 0) assert_up_to_date(game);
    }
    return count;
}

static void assert_falls_still(app *game, double seconds) {
    loop_for(game, seconds, CHECKED);
    counts still = loop_for(game, 2, SEEN);
    assert_int_equal(still.frames + still.clocks, 0);
    assert_in_range(still.wakes, 7, 9);
}

static app *start_paused(void) {
    app *game = start_game(FIELD);
    press_key(game, SDLK_SPACE, 0);
    assert_falls_still(game, 0.5);
    return game;
}

static void a_world_at_rest_paints_its_clock_and_little_else(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    loop_for(game, 1, SEEN);
    counts count = loop_for(game, 5, CHECKED);
    assert_in_range(count.frames, 4, 6);
    assert_in_range(count.frames + count.clocks, 49, 51);
    assert_in_range(count.wakes, 49, 52);
    loop_for(game, 55, UNSEEN);
    loop_for(game, 1, SEEN);
    assert_int_equal(loop_for(game, 3, CHECKED).clocks, 0); // it shows whole seconds by now
    press_key(game, SDLK_F1, 0);
    loop_for(game, 0.5, SEEN);
    assert_in_range(loop_for(game, 3, CHECKED).frames, 2, 4);
    app_destroy(game);
}

static void a_covered_clock_is_not_painted_over_its_cover(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_F1, 0);
    REQUIRE(game->hud.open_dialog);
    assert_int_equal(loop_for(game, 2, SEEN).clocks, 0);
    app_destroy(game);
}

static void a_script_and_the_trails_that_it_leaves_are_shown(void **state) {
    (void)state;
    app *game = start_game(SCRIPTED);
    assert_in_range(loop_for(game, 4.2, CHECKED).frames, 10, 25);
    loop_for(game, 0.3, CHECKED);
    assert_in_range(loop_for(game, 0.5, SEEN).frames, 30, 31);
    loop_for(game, 14, CHECKED);
    assert_in_range(loop_for(game, 2, CHECKED).frames, 1, 3);
    app_destroy(game);
}

static void panels_that_show_the_time_keep_up(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 300, 300), 1);
    loop_for(game, 15, UNSEEN);
    for (side_tab tab = 0; tab < TAB_COUNT; tab++) {
        game->hud.tab = tab;
        redraw_ask(&game->redraw);
        loop_for(game, 0.7, CHECKED);
    }
    game->viewport.overlays = (1U << OVERLAY_COUNT) - 1 - (1U << OVERLAY_TIMINGS);
    redraw_ask(&game->redraw);
    loop_for(game, 1.5, CHECKED);
    static const SDL_Keycode KEYS[] = {SDLK_z, SDLK_z, SDLK_v};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        press_key(game, KEYS[i], 0);
        loop_for(game, 0.7, CHECKED);
    }
    app_destroy(game);
}

static void a_paused_game_plays_out_each_animation_and_then_sleeps(void **state) {
    (void)state;
    app *game = start_paused();
    move_mouse(game, on_screen(game, 500, 300));
    app_handle(game, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = 3}}, 1);
    assert_true(loop_for(game, 0.2, SEEN).frames >= 12);
    assert_falls_still(game, 1);
    assert_false(camera_is_gliding(&game->viewport.lens));

    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 300), 1);
    assert_true(loop_for(game, 0.5, SEEN).frames >= 30); // its ripple
    assert_falls_still(game, 0.5);

    move_mouse(game, box_centre(clock_area(game)));
    move_mouse(game, vec_add(game->input.mouse.at, (vec){clock_area(game).width * 0.75F, 0}));
    assert_falls_still(game, 0.6);
    assert_true(game->screen.widgets.tip.text.text[0] && !ui_awaits_tip(&game->screen.widgets));

    feedback_tell(&game->feedback, NOTICE_NEWS, "News");
    assert_in_range(loop_for(game, 3.5, CHECKED).frames, 2, 8);
    assert_int_equal(game->feedback.messages.count, 0);
    press_key(game, SDLK_PERIOD, 0);
    assert_falls_still(game, 0.5);
    assert_int_equal(stage_tick(runs_shown(&game->runs)), 1);
    app_destroy(game);
}

static void a_file_that_changes_wakes_a_sleeping_game(void **state) {
    (void)state;
    app *game = start_paused();
    write_json(game->runs.plan->path, "{'name': 'Changed', 'map': {'size': [900, 600]}}");
    loop_for(game, 1.5, CHECKED);
    assert_string_equal(game->runs.plan->name, "Changed");
    app_destroy(game);
}

static void the_browser_and_the_editor_fall_still(void **state) {
    (void)state;
    app *game = start_paused();
    app_act(game, (action_request){ACTION_BROWSE, 0});
    redraw_ask(&game->redraw);
    for (int round = 0; loop_for(game, 0.1, SEEN).frames; round++) REQUIRE(round < 100);
    assert_true(game->hud.library.thumbnails[0].width > 0 && game->hud.library.thumbnails[2].width > 0);
    assert_falls_still(game, 0.1);
    press_key(game, SDLK_ESCAPE, 0);
    press_key(game, SDLK_SPACE, 0);
    press_key(game, SDLK_d, 0);
    REQUIRE(editor_is_open(game->editing));
    assert_falls_still(game, 4);
    app_handle(game, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_LEFT}}, 1);
    assert_true(loop_for(game, 0.2, SEEN).frames >= 12);
    app_handle(game, &(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.sym = SDLK_LEFT}}, 1);
    assert_falls_still(game, 0.5);
    app_destroy(game);
}

static void a_hidden_game_plays_on_and_sleeps_when_it_can(void **state) {
    (void)state;
    app *game = start_game(SCRIPTED);
    assert_in_range(loop_for(game, 4, UNSEEN).wakes, 39, 42);
    loop_for(game, 6, UNSEEN);
    assert_in_range(stage_tick(runs_shown(&game->runs)), 590, 615);
    assert_int_equal(muster_state_count(runs_world(&game->runs), MUSTER_ARRIVED), 4);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_world_at_rest_paints_its_clock_and_little_else),
        SCRATCH_TEST(a_covered_clock_is_not_painted_over_its_cover),
        SCRATCH_TEST(a_script_and_the_trails_that_it_leaves_are_shown),
        SCRATCH_TEST(panels_that_show_the_time_keep_up),
        SCRATCH_TEST(a_paused_game_plays_out_each_animation_and_then_sleeps),
        SCRATCH_TEST(a_file_that_changes_wakes_a_sleeping_game),
        SCRATCH_TEST(the_browser_and_the_editor_fall_still),
        SCRATCH_TEST(a_hidden_game_plays_on_and_sleeps_when_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
