// Two runs side by side, and going back in time.
#include "game/reader.h"
#include "game/session/seek.h"
#include "game/session/split.h"

#include <gif_lib.h>

static uint64_t hash_of(app *game, int side) {
    return muster_hash(session_world(game->runs.sides[side].play));
}

static float figure_of(app *game, int side, score_figure figure) {
    const stage *run = &game->runs.sides[side];
    return scorecard_read(&run->score, stage_tick(run)).figures[figure];
}

static vec in_pane(const app *game, int side, float x, float y) {
    camera lens = viewport_lens(&game->viewport, side);
    return camera_to_screen(&lens, (vec){x, y});
}

static void finish_seeking(app *game) {
    do app_update(game, 0);
    while (game->runs.seek.is_on);
    app_draw(game, 0);
}

// Of a track that is 10 s long.
static vec on_track(const app *game, float seconds) {
    box track = ui_area_of(&game->screen.widgets, (action_request){ACTION_SCRUB, 0});
    track = box_centred(track, track.width - 2 * UI_PADDING, track.height);
    return (vec){track.x + track.width * seconds / 10, box_centre(track).y};
}

static void send_all(app *game, int side) {
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, in_pane(game, side, 600, 300), 1);
}

static void one_key_shows_shared_against_allocation(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_y, 0);
    play_ticks(game, 20 * MUSTER_TICKS_PER_SECOND);
    assert_true(figure_of(game, 0, SCORE_STALLED) >= 7 && figure_of(game, 1, SCORE_ARRIVED) == 8);
    assert_contains(screen_text(game), "8/8 arrived");
    press_key(game, SDLK_r, 0);
    assert_int_equal(muster_world_mode(session_world(game->runs.sides[0].play)), MUSTER_MODE_SHARED);
    assert_int_equal(muster_world_mode(session_world(game->runs.sides[1].play)), MUSTER_MODE_ALLOCATION);
    app_destroy(game);
}

static void orders_go_to_both_sides_and_tuning_to_one(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_v, 0);
    click_widget(game, ACTION_SET_MODE, MUSTER_MODE_ALLOCATION);
    drag_mouse(game, SDL_BUTTON_LEFT, in_pane(game, 1, 100, 100), in_pane(game, 1, 300, 300));
    assert_int_equal(game->commander.chosen.count, 4);
    click(game, SDL_BUTTON_RIGHT, in_pane(game, 0, 600, 300), 1);
    press_key(game, SDLK_w, 0);
    click(game, SDL_BUTTON_LEFT, in_pane(game, 0, 450, 250), 1);
    press_key(game, SDLK_n, 0);
    scroll_and_click(game, ACTION_SPAWN_TYPE, 2);
    finish_seeking(game);
    camera_settle(&game->viewport.lens);
    click(game, SDL_BUTTON_LEFT, in_pane(game, 1, 700, 450), 1);
    play_ticks(game, 100);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 30);
    assert_int_equal(hash_of(game, 0), hash_of(game, 1));
    press_key(game, SDLK_TAB, 0);
    assert_int_equal(muster_world_mode(session_world(game->runs.sides[0].play)), MUSTER_MODE_ALLOCATION);
    press_key(game, SDLK_v, 0);
    assert_true(!runs_are_split(&game->runs) &&
                muster_world_mode(runs_world(&game->runs)) == MUSTER_MODE_FORMATION);
    app_destroy(game);
}

static void the_peer_takes_musters_places_and_rewinds(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_v, 0);
    click_widget(game, ACTION_PEER, 0);
    send_all(game, 1);
    play_ticks(game, 100);
    vec then = stage_bodies(&game->runs.sides[1]).position[0];
    assert_true(vec_distance(then, stage_bodies(&game->runs.sides[0]).position[0]) > 0);
    play_ticks(game, 60);
    press_key(game, SDLK_COMMA, KMOD_LSHIFT);
    finish_seeking(game);
    assert_true(vec_distance(then, stage_bodies(&game->runs.sides[1]).position[0]) < 0.01F);
    play_ticks(game, 600);
    assert_true(figure_of(game, 1, SCORE_ARRIVED) >= 4);
    assert_contains(screen_text(game), "DetourCrowd");
    assert_contains(screen_text(game), "20 Hz");
    app_destroy(game);
}

static void a_drag_rewinds_and_an_order_branches(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    uint64_t hashes[301];
    send_all(game, 0);
    for (int tick = 1; tick <= 300; tick++) {
        play_ticks(game, 1);
        hashes[tick] = hash_of(game, 0);
    }
    click_widget(game, ACTION_TIME_LINE, 0);
    drag_mouse(game, SDL_BUTTON_LEFT, on_track(game, 4), on_track(game, 2));
    finish_seeking(game);
    uint32_t tick = stage_tick(runs_shown(&game->runs));
    assert_in_range(tick, 118, 122);
    assert_int_equal(hash_of(game, 0), hashes[tick]);
    assert_int_equal(runs_history(&game->runs)->orders.stories[0].active_ticks, tick);
    press_key(game, SDLK_COMMA, 0);
    finish_seeking(game);
    assert_int_equal(hash_of(game, 0), hashes[tick - 1]);
    play_ticks(game, 50);
    assert_int_equal(hash_of(game, 0), hashes[tick + 49]);
    press_key(game, SDLK_h, 0);
    assert_int_equal(timeline_read(runs_play(&game->runs)).last, tick + 49);
    play_ticks(game, 10);

    press_key(game, SDLK_s, KMOD_LCTRL);
    drop_file(game, "muster-0001.json");
    assert_int_equal(game->runs.plan->expect.in_state[MUSTER_HOLDING], 6);
    play_ticks(game, tick + 59);
    assert_int_equal(muster_state_count(runs_world(&game->runs), MUSTER_HOLDING), 6);
    app_destroy(game);
}

static void a_rewind_takes_a_building_away_and_keeps_a_bare_maps_squad(void **state) {
    (void)state;
    app *game = start_game("{'size': [1200, 700]}");
    press_key(game, SDLK_a, KMOD_LCTRL);
    press_key(game, SDLK_z, 0);
    camera_settle(&game->viewport.lens);
    play_ticks(game, 30);
    app_draw(game, 0);
    colour ground = pixel_at(game, 215, 315);
    press_key(game, SDLK_w, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 200, 300), 1);
    press_key(game, SDLK_w, 0);
    play_ticks(game, 10);
    assert_int_not_equal(pixel_at(game, 215, 315), ground);
    press_key(game, SDLK_COMMA, KMOD_LSHIFT);
    finish_seeking(game);
    assert_int_equal(pixel_at(game, 215, 315), ground);
    assert_int_equal(game->commander.chosen.count, 36);
    app_destroy(game);
}

static void a_marked_span_becomes_a_gif(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_g, KMOD_LCTRL);
    assert_contains(last_notice(game), "nothing has been played");
    send_all(game, 0);
    play_ticks(game, 120);
    uint64_t hash = hash_of(game, 0);
    press_key(game, SDLK_z, 0);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_track(game, 1.5F), on_track(game, 1));
    click_widget(game, ACTION_SAVE_GIF, 0);
    finish_seeking(game);
    assert_int_equal(hash_of(game, 0), hash);
    GifFileType *gif = DGifOpenFileName("muster-0001.gif", NULL);
    REQUIRE(gif && DGifSlurp(gif) == GIF_OK);
    assert_in_range(gif->ImageCount, 10, 11);
    DGifCloseFile(gif, NULL);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(one_key_shows_shared_against_allocation),
        SCRATCH_TEST(orders_go_to_both_sides_and_tuning_to_one),
        SCRATCH_TEST(the_peer_takes_musters_places_and_rewinds),
        SCRATCH_TEST(a_drag_rewinds_and_an_order_branches),
        SCRATCH_TEST(a_rewind_takes_a_building_away_and_keeps_a_bare_maps_squad),
        SCRATCH_TEST(a_marked_span_becomes_a_gif),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
