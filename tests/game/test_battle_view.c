// A battle on the screen: what shows, that it follows from the state alone, and what the fog keeps from eye
// and ear.
#include "game/reader.h"
#include "game/shell/redraw.h"
#include "game/view/fighters.h"

#include <stdlib.h>
#include <string.h>

// Blue's six archers, its catapult and its spears, units 1 to 15, stand in the west. Red comes for them.
#define BATTLE                                                                                               \
    "{'map': {'size': [900, 440]}, 'types': {'bow': {'like': 'archers'}, 'engine': {'like': 'catapult'},"    \
    " 'pike': {'like': 'spears'}, 'horse': {'like': 'riders'}, 'bird': {'like': 'flyer'}}, 'units': ["       \
    " {'group': 'bows', 'type': 'bow', 'at': [200, 220], 'count': 6}, {'type': 'engine', 'at': [100, 220], " \
    "'count': 1},"                                                                                           \
    " {'type': 'pike', 'at': [300, 220], 'count': 8},"                                                       \
    " {'group': 'foe', 'type': 'pike', 'team': 1, 'at': [700, 220], 'count': 9},"                            \
    " {'group': 'foe', 'type': 'horse', 'team': 1, 'at': [780, 100], 'count': 3},"                           \
    " {'group': 'foe', 'type': 'bird', 'team': 1, 'at': [780, 340], 'count': 1}],"                           \
    " 'script': [{'time': 0, 'do': 'attack_move', 'group': 'foe', 'to': [200, 220]}]}"

typedef void layer_painter(const scene *view);

static scene scene_of(app *game) {
    scene view = scene_make(&game->screen.widgets, &game->screen.tags, &game->viewport.lens,
                            runs_play(&game->runs), runs_history(&game->runs), &game->commander.chosen);
    view.is_bare = true;
    return view;
}

// A sum over the pixels that the layer paints on bare ground; 0 if it paints none.
static uint64_t print_of(const scene *view, layer_painter *paint) {
    canvas *frame = view->target;
    draw_box(frame, canvas_bounds(frame), COLOUR_GROUND);
    paint(view);
    uint64_t print = 0;
    for (int i = 0; i < frame->width * frame->height; i++)
        print += (uint64_t)(frame->pixels[i] ^ COLOUR_GROUND) * (uint64_t)(i + 1);
    return print;
}

static uint64_t print_now(app *game, layer_painter *paint) {
    scene view = scene_of(game);
    return print_of(&view, paint);
}

static void play_until_shown(app *game, layer_painter *paint) {
    for (int tries = 0; !print_now(game, paint); tries++) {
        REQUIRE(tries < 300);
        play_ticks(game, 6);
    }
}

static void a_battle_opens_as_a_game_and_says_who_is_winning(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    assert_int_equal(viewport_overlays(&game->viewport), 0);
    assert_false(has_label(game, "bows"));
    assert_non_null(strstr(screen_text(game), "Blue 15 · 0 lost Red 13 · 0 lost"));
    assert_true(game->viewport.places.view.height >= LEAST_WINDOW_HEIGHT * 2 / 3);
    play_until_shown(game, draw_fallen);
    assert_null(strstr(screen_text(game), "Blue 15 · 0 lost Red 13 · 0 lost"));
    press_key(game, SDLK_b, KMOD_LSHIFT);
    assert_int_equal(viewport_overlays(&game->viewport), game->viewport.overlays);
    app_destroy(game);
}

static void health_shows_where_it_is_lost_and_in_the_tip(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    assert_int_equal(print_now(game, draw_wounds), 0);
    vec archer = unit_of(game, 1).position;
    move_mouse(game, on_screen(game, archer.x, archer.y));
    double full = (double)battle_type(session_battle(runs_play(&game->runs)), unit_of(game, 1).type)->health;
    assert_non_null(strstr(screen_text(game), phrase_of("%.0f / %.0f", full, full).text));
    play_until_shown(game, draw_wounds);
    app_destroy(game);
}

static void only_selected_missile_units_show_their_reach(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 255, 150), on_screen(game, 350, 290));
    assert_int_equal(game->commander.chosen.count, 8);
    assert_int_equal(print_now(game, draw_reaches), 0);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 150, 150), on_screen(game, 250, 290));
    assert_int_not_equal(print_now(game, draw_reaches), 0);
    app_destroy(game);
}

static void a_rewound_battle_looks_as_it_did_and_drawing_changes_nothing(void **state) {
    (void)state;
    app *game = start_game(BATTLE), *unseen = start_game(BATTLE);
    play_until_shown(game, draw_fallen);
    uint32_t tick = muster_tick(runs_world(&game->runs));
    uint64_t print = print_now(game, scene_draw);
    play_ticks(game, 100);
    assert_int_not_equal(print_now(game, scene_draw), print);
    play_ticks(unseen, tick + 100);
    assert_int_equal(muster_hash(runs_world(&game->runs)), muster_hash(runs_world(&unseen->runs)));
    game->feedback.noises = (din){0};
    seek_begin(&game->runs, tick);
    settle(game);
    assert_int_equal(muster_tick(runs_world(&game->runs)), tick);
    assert_int_equal(print_now(game, scene_draw), print);
    assert_memory_equal(game->feedback.noises.counts, (din){0}.counts, sizeof game->feedback.noises.counts);
    app_destroy(unseen);
    app_destroy(game);
}

static void missiles_move_between_ticks(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    play_until_shown(game, draw_missiles);
    play_ticks(game, 2);
    scene view = scene_of(game);
    view.lag = 0.5F / MUSTER_TICKS_PER_SECOND;
    assert_int_not_equal(print_of(&view, draw_missiles), print_now(game, draw_missiles));
    app_destroy(game);
}

static bool shows_nothing(const void *context, vec place) {
    (void)context;
    (void)place;
    return false;
}

static void the_fog_hides_all_from_eye_and_ear(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    din heard = {0};
    sprite_cache sprites = {0};
    for (int round = 0; round < 50; round++) {
        play_ticks(game, 15);
        scene view = scene_of(game);
        din open = din_since(&view, view.tick - 15);
        for (noise kind = 0; kind < NOISE_COUNT; kind++) heard.counts[kind] += open.counts[kind];
        camera far = game->viewport.lens;
        far.now.zoom *= round % 2 ? 0.2F : 1;
        view.lens = &far;
        view.sprites = &sprites;
        view.fog = (scene_fog){shows_nothing, .team = 2};
        assert_int_equal(print_of(&view, scene_draw), 0);
        assert_memory_equal(din_since(&view, 0).counts, (din){0}.counts, sizeof heard.counts);
        view.fog.team = 0;
        assert_int_not_equal(print_of(&view, draw_units), 0);
    }
    assert_true(heard.counts[NOISE_BLOW] && heard.counts[NOISE_VOLLEY] && heard.counts[NOISE_THROW] &&
                heard.counts[NOISE_IMPACT] && heard.counts[NOISE_FALL]);
    sprite_cache_free(&sprites);
    app_destroy(game);
}

static uint32_t count_noises(app *game, int ticks) {
    uint32_t count = 0;
    while (ticks-- > 0) {
        play_ticks(game, 1);
        for (noise kind = 0; kind < NOISE_COUNT; kind++) count += game->feedback.noises.counts[kind];
    }
    return count;
}

static void only_what_is_in_view_is_heard_and_nothing_when_muted(void **state) {
    (void)state;
    app *game = start_game(BATTLE);
    play_until_shown(game, draw_wounds);
    assert_true(count_noises(game, 120) > 0);
    game->feedback.is_muted = true;
    assert_int_equal(count_noises(game, 120), 0);
    scene view = scene_of(game);
    camera away = game->viewport.lens;
    away.now.origin.x += 5000;
    view.lens = &away;
    assert_memory_equal(din_since(&view, 0).counts, (din){0}.counts, sizeof game->feedback.noises.counts);
    app_destroy(game);
}

static void frames_come_until_the_last_fall_has_played_out(void **state) {
    (void)state;
    app *game =
        start_game("{'map': {'size': [600, 400]}, 'types': {'killer': {'health': 1, 'weapon': {'reach': 100, "
                   "'damage': 9,"
                   " 'cooldown': 1}}, 'prey': {'health': 1}}, 'units': [{'type': 'killer', 'at': [200, 200], "
                   "'count': 1},"
                   " {'type': 'prey', 'team': 1, 'at': [260, 200], 'count': 1}]}");
    play_until_shown(game, draw_fallen);
    play_ticks(game, 15);
    game->redraw.frames_owed = 0;
    assert_true(redraw_sleep_seconds(game, true) == 0);
    assert_non_null(strstr(screen_text(game), "Blue wins"));
    play_ticks(game, 180);
    game->redraw.frames_owed = 0;
    assert_true(redraw_sleep_seconds(game, true) > 0);
    play_ticks(game, 45 * MUSTER_TICKS_PER_SECOND);
    assert_int_equal(print_now(game, draw_fallen), 0);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_battle_opens_as_a_game_and_says_who_is_winning),
        SCRATCH_TEST(health_shows_where_it_is_lost_and_in_the_tip),
        SCRATCH_TEST(only_selected_missile_units_show_their_reach),
        SCRATCH_TEST(a_rewound_battle_looks_as_it_did_and_drawing_changes_nothing),
        SCRATCH_TEST(missiles_move_between_ticks),
        SCRATCH_TEST(the_fog_hides_all_from_eye_and_ear),
        SCRATCH_TEST(only_what_is_in_view_is_heard_and_nothing_when_muted),
        SCRATCH_TEST(frames_come_until_the_last_fall_has_played_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
