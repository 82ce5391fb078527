// Buildings, doors, slow ground and links in the game, and files that change under it.
#include "game/player.h"

#include "game/tools/tool.h"
#include "game/view/features.h"

#include <stdio.h>
#include <stdlib.h>

#define CASTLE                                                                                               \
    "{'map': {'size': [1200, 700], 'walls': [{'rect': [600, 0, 40, 300]}, {'rect': [600, 400, 40, 300]},"    \
    " {'id': 'gate', 'rect': [600, 300, 40, 100]}],"                                                         \
    " 'areas': [{'name': 'bog', 'cost': 4, 'rect': [100, 420, 300, 200]}]},"                                 \
    " 'types': {'hover': {'costs': {'bog': 1}}},"                                                            \
    " 'units': [{'at': [200, 200], 'count': 4}, {'at': [200, 580], 'type': 'hover'}]}"

// The ground as it was patched must be the ground as it would be painted afresh.
static void assert_ground_is_current(app *game) {
    terrain fresh = {0};
    canvas target = {0};
    REQUIRE(canvas_resize(&target, game->screen.frame.width, game->screen.frame.height, 1));
    REQUIRE(terrain_draw(&fresh, &target, game->runs.plan, runs_world(&game->runs), &game->viewport.lens));
    for (int i = 0; i < fresh.layer.width * fresh.layer.height; i++)
        assert_true(abs((int)(fresh.layer.pixels[i] & 0xFFU) -
                        (int)(game->screen.pictures[0].ground.layer.pixels[i] & 0xFFU)) <= 3);
    terrain_free(&fresh);
    canvas_free(&target);
}

static void a_building_pushes_units_out_and_can_be_removed(void **state) {
    (void)state;
    app *game = start_game(CASTLE);
    colour ground = pixel_at(game, 830, 230);
    press_key(game, SDLK_w, 0);
    move_mouse(game, on_screen(game, 200, 200));
    assert_true(has_label(game, "80 × 80  ·  pushes out 4"));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 200, 200), 1);
    for (uint32_t serial = 1; serial <= 4; serial++)
        assert_false(box_contains((box){160, 160, 80, 80}, unit_of(game, serial).position));
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 800, 200), on_screen(game, 1000, 260));
    move_mouse(game, (vec){-1, -1});
    assert_int_not_equal(pixel_at(game, 830, 230), ground);
    assert_ground_is_current(game);
    move_mouse(game, on_screen(game, 990, 250));
    assert_true(has_label(game, "Click to remove"));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 990, 250), 1);
    move_mouse(game, (vec){-1, -1});
    assert_int_equal(pixel_at(game, 830, 230), ground);
    assert_ground_is_current(game);
    press_key(game, SDLK_r, 0);
    assert_ground_is_current(game);
    app_destroy(game);
}

static void a_click_works_a_door_and_keeps_the_selection(void **state) {
    (void)state;
    app *game = start_game(CASTLE);
    press_key(game, SDLK_a, KMOD_LCTRL);
    move_mouse(game, on_screen(game, 620, 350));
    assert_true(has_label(game, "Click to open gate"));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 620, 350), 1);
    assert_true(has_label(game, "Click to shut gate"));
    assert_ground_is_current(game);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 900, 350), 1);
    play_until_rest(game);
    for (uint32_t serial = 1; serial <= 5; serial++) assert_true(unit_of(game, serial).position.x > 640);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 620, 350), 1);
    assert_true(session_door_read(runs_play(&game->runs), 0).is_shut);
    assert_ground_is_current(game);
    app_destroy(game);
}

static void an_area_shows_its_cost_for_the_selection(void **state) {
    (void)state;
    app *game = start_game(CASTLE);
    assert_true(has_label(game, "bog  ×4"));
    assert_int_not_equal(pixel_at(game, 330, 530), pixel_at(game, 330, 330));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 200, 580), 1);
    assert_true(has_label(game, "bog  ×1"));
    app_destroy(game);
}

static void a_jump_rises_and_lands(void **state) {
    (void)state;
    muster_link links[] = {{{0, 500}, {900, 500}, .both_ways = true}, {{100, 100}, .to = {400, 100}}};
    map_data map = {.links = links, .link_count = 2};
    assert_true(jump_height(&map, (vec){100, 100}) == 0 && jump_height(&map, (vec){400, 100}) == 0);
    assert_true(jump_height(&map, (vec){250, 104}) == 1);
    assert_in_range(100 * jump_height(&map, (vec){110, 100}), 10, 90);
}

static void wait_for_the_watch(app *game) {
    for (int look = 0; look < 2; look++) app_update(game, FILE_WATCH_SECONDS);
    settle(game);
}

static void a_changed_file_is_reloaded_and_a_broken_one_is_not(void **state) {
    (void)state;
    write_json("ground.json", "{'size': [900, 600]}");
    app *game = start_game("{'map': 'ground.json', 'units': [{'at': [200, 200], 'count': 4}]}");
    press_key(game, SDLK_SPACE, 0);
    camera_zoom_at(&game->viewport.lens, (vec){300, 300}, 2);
    camera_settle(&game->viewport.lens);
    float zoom = game->viewport.lens.now.zoom;
    const scenario *first = game->runs.plan;
    wait_for_the_watch(game);
    assert_ptr_equal(game->runs.plan, first);

    write_json("ground.json", "{'size': [900, 600], 'walls': [{'rect': [400, 0, 20, 200]}]}");
    wait_for_the_watch(game);
    assert_int_equal(game->runs.plan->map.wall_count, 1);
    assert_true(game->viewport.lens.now.zoom == zoom && game->runs.clock.paused);

    write_json("test.json", "{'map': 'ground.json', 'units': [{'at': [200, 200], 'count': -1}]}");
    wait_for_the_watch(game);
    app_update(game, 60);
    assert_contains(last_notice(game), "units[0].count");
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 4);
    assert_int_equal(remove("test.json"), 0);
    wait_for_the_watch(game);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 4);
    assert_int_equal(game->feedback.messages.count, 1); // only the latest error

    write_json("test.json", "{'map': 'ground.json', 'units': [{'at': [200, 200], 'count': 9}]}");
    wait_for_the_watch(game);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 9);
    assert_int_equal(game->feedback.messages.count, 1); // the error has gone

    write_json("test.json", "{'map': 'later.json'}");
    wait_for_the_watch(game);
    assert_contains(last_notice(game), "later.json");
    write_json("later.json", "{'size': [500, 500]}");
    app_update(game, 3600);
    assert_true(game->runs.plan->map.size.x == 500);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_building_pushes_units_out_and_can_be_removed),
        SCRATCH_TEST(a_click_works_a_door_and_keeps_the_selection),
        SCRATCH_TEST(an_area_shows_its_cost_for_the_selection),
        cmocka_unit_test(a_jump_rises_and_lands),
        SCRATCH_TEST(a_changed_file_is_reloaded_and_a_broken_one_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
