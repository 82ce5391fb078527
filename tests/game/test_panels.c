// The map comes first: panels keep still and keep off it. Also the two views and the front door.
#include "game/input/key_text.h"
#include "game/reader.h"
#include "game/view/overlays.h"

#include <stdlib.h>
#include <string.h>

// Each is done in turn, so the states add up.
static const action_request CHANGES[] = {{ACTION_SELECT_ALL, 0}, {ACTION_SET_GROUP, 1},
                                         {ACTION_SET_GROUP, 0},  {ACTION_SET_MODE, MUSTER_MODE_FORMATION},
                                         {ACTION_PATROL, 0},     {ACTION_MORE_ORDERS, 0},
                                         {ACTION_APPROACH, 0},   {ACTION_BUILD, 0},
                                         {ACTION_CANCEL, 0},     {ACTION_SET_MODE, MUSTER_MODE_ALLOCATION},
                                         {ACTION_CANCEL, 0}};

static box area_of(const app *game, action_id id, int argument) {
    return ui_area_of(&game->screen.widgets, (action_request){id, argument});
}

static void open_bundled(app *game, const char *relative) {
    problem error;
    char *path = bundle_path(relative, &error);
    REQUIRE(path);
    drop_file(game, path);
    free(path);
}

// Notices pass by themselves.
static void change(app *game, action_request request) {
    app_act(game, request);
    game->feedback.messages.count = 0;
    app_draw(game, 0);
}

static void assert_map_is_clear(const app *game) {
    const ui *widgets = &game->screen.widgets;
    box map = camera_box_to_screen(&game->viewport.lens, box_between((vec){0, 0}, game->runs.plan->map.size));
    int clear = 0;
    for (int y = 0; y < (int)LEAST_WINDOW_HEIGHT; y++)
        clear += !ui_region_at(widgets, (vec){box_centre(map).x, (float)y + 0.5F});
    assert_true(3 * clear >= 2 * (int)LEAST_WINDOW_HEIGHT);
    for (int i = 0; i < widgets->region_count; i++)
        if (box_overlaps(map, widgets->regions[i].area))
            fail_msg("%s: action %d covers the map", game->runs.plan->name,
                     widgets->regions[i].request.action);
}

// No widget that is in both frames has moved. Those in the side panel's list follow what it lists.
static void assert_nothing_moved(const app *game, const ui *before) {
    for (int i = 0; i < before->region_count; i++) {
        const ui_region *old = &before->regions[i];
        box now = ui_area_of(&game->screen.widgets, old->request);
        if (!old->request.action || old->request.action == ACTION_HINT || now.width == 0 ||
            (box_overlaps(now, game->viewport.places.side) && old->request.action != ACTION_TAB))
            continue;
        if (vec_distance(box_corner(now), box_corner(old->area)) > 0)
            fail_msg("%s: action %d has moved", game->runs.plan->name, old->request.action);
    }
}

static void try_states(app *game) {
    camera_pose pose = game->viewport.lens.goal;
    for (int i = 0; i < COUNT_OF(CHANGES); i++) {
        ui before = game->screen.widgets;
        change(game, CHANGES[i]);
        assert_nothing_moved(game, &before);
        assert_map_is_clear(game);
        assert_true(vec_distance(pose.origin, game->viewport.lens.goal.origin) == 0);
    }
    static const action_id VIEWS[] = {ACTION_INSTRUMENTS, ACTION_TIME_LINE, ACTION_INSTRUMENTS,
                                      ACTION_TIME_LINE};
    for (int i = 0; i < COUNT_OF(VIEWS); i++) {
        box button = area_of(game, VIEWS[i], 0);
        app_act(game, (action_request){VIEWS[i], 0});
        camera_settle(&game->viewport.lens);
        app_draw(game, 0);
        assert_map_is_clear(game);
        assert_true(vec_distance(box_corner(button), box_corner(area_of(game, VIEWS[i], 0))) == 0);
    }
}

static void in_every_level_panels_keep_still_and_off_the_map(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    for (category kind = CATEGORY_TOUR; kind <= CATEGORY_CHALLENGES; kind++) {
        problem error;
        catalogue levels = {0};
        REQUIRE(catalogue_load(&levels, kind, NULL, &error) && levels.list.count > 0);
        for (size_t i = 0; i < levels.list.count; i++) {
            drop_file(game, levels.list.entries[i].path);
            assert_int_equal(game->viewport.shows_instruments,
                             kind == CATEGORY_TOUR && !scenario_is_battle(game->runs.plan));
            assert_contains(screen_text(game),
                            key_text(&game->input.keys, game->runs.plan->goals.steps[0].text).text);
            try_states(game);
        }
        catalogue_free(&levels);
    }
    app_destroy(game);
}

static void scorecards_leave_the_split_window_clear(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_ticks(game, 20);
    press_key(game, SDLK_v, KMOD_NONE);
    assert_true(runs_are_split(&game->runs));
    change(game, (action_request){ACTION_PAUSE, 0});
    assert_true(game->viewport.places.time_line.height > 0);
    assert_map_is_clear(game);
    app_destroy(game);
}

static void strips_of_many_orders_leave_the_first_screen_clear(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    open_bundled(game, BUNDLE_FIRST_SCENARIO);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, box_centre(game->viewport.places.focus), 1);
    for (int i = 0; i < 4; i++) {
        play_ticks(game, 20);
        change(game, (action_request){ACTION_NEXT_MODE, 0});
        assert_non_null(ui_region_at(&game->screen.widgets, box_centre(game->viewport.places.strips)));
        assert_map_is_clear(game);
    }
    app_destroy(game);
}

static void a_challenge_opens_without_instruments_and_keeps_the_preferences(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_F4, 0);
    uint32_t preferred = game->viewport.overlays;
    open_bundled(game, "challenges/curfew.json");
    assert_int_equal(viewport_overlays(&game->viewport), PLAIN_OVERLAYS);
    assert_true(area_of(game, ACTION_TAB, TAB_ORDERS).width == 0);
    press_key(game, SDLK_F3, 0);
    assert_int_equal(viewport_overlays(&game->viewport), PLAIN_OVERLAYS | 1U << OVERLAY_CLAIMS);
    press_key(game, SDLK_b, KMOD_LSHIFT);
    assert_int_equal(viewport_overlays(&game->viewport), preferred);
    assert_true(area_of(game, ACTION_TAB, TAB_ORDERS).width > 0);
    click_widget(game, ACTION_INSTRUMENTS, 0);
    assert_true(area_of(game, ACTION_TAB, TAB_ORDERS).width == 0);
    open_bundled(game, "lessons/gates.json");
    assert_int_equal(viewport_overlays(&game->viewport), preferred);
    assert_true(area_of(game, ACTION_TAB, TAB_ORDERS).width > 0);
    app_destroy(game);
}

static void each_way_to_play_is_one_click_from_the_first_screen(void **state) {
    (void)state;
    static const category DOORS[] = {CATEGORY_TOUR, CATEGORY_CHALLENGES, CATEGORY_SCENARIOS, CATEGORY_MAPS};
    app *game = start_game(FIELD);
    open_bundled(game, BUNDLE_FIRST_SCENARIO);
    assert_contains(screen_text(game), "Drag a box around some units");
    assert_true(area_of(game, ACTION_EDIT, 1).width > 0);
    for (int i = 0; i < COUNT_OF(DOORS); i++) {
        press_key(game, SDLK_ESCAPE, 0);
        click_widget(game, ACTION_CATEGORY, (int)DOORS[i]);
        assert_true(game->hud.open_dialog == DIALOG_BROWSER && game->hud.library.kind == DOORS[i]);
    }
    click_widget(game, ACTION_OPEN, 0);
    assert_true(game->runs.plan->is_bare_map && game->viewport.places.band.height == 0);
    vec squad = unit_of(game, 1).position;
    assert_true(box_contains(game->viewport.places.focus, on_screen(game, squad.x, squad.y)));
    assert_true(game->viewport.lens.now.zoom >= 0.25F);
    app_destroy(game);
}

static void a_squad_starts_off_costly_ground(void **state) {
    (void)state;
    app *game = start_game("{'size': [2000, 800], 'areas': [{'rect': [0, 0, 1500, 800], 'cost': 4}]}");
    for (uint32_t serial = 1; serial <= muster_unit_count(runs_world(&game->runs)); serial++)
        assert_true(unit_of(game, serial).position.x > 1500);
    app_destroy(game);
}

static void a_click_on_a_type_narrows_the_selection(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    int large = (int)unit_of(game, 5).type.serial;
    press_key(game, SDLK_a, KMOD_LCTRL);
    assert_contains(screen_text(game), "large 2");
    click_widget(game, ACTION_SET_GROUP, 1);
    click_widget(game, ACTION_SELECT_TYPE, large);
    assert_true(game->commander.chosen.count == 2 &&
                selection_has(&game->commander.chosen, (muster_unit_id){5}));
    move_mouse(game, box_centre(area_of(game, ACTION_RECALL_GROUP, 1)));
    app_draw(game, 1);
    assert_contains(screen_text(game), "4 × default, 2 × large");
    click_widget(game, ACTION_RECALL_GROUP, 1);
    hold_shift(game, true);
    click_widget(game, ACTION_SELECT_TYPE, large);
    assert_true(game->commander.chosen.count == 4 &&
                selection_has(&game->commander.chosen, (muster_unit_id){1}));
    app_destroy(game);
}

static void assert_right_click(app *game, uint32_t serial, const char *offer, muster_verb verb) {
    move_mouse(game, point_of(game, serial));
    assert_contains(screen_text(game), offer);
    click(game, SDL_BUTTON_RIGHT, point_of(game, serial), 1);
    const session *play = runs_play(&game->runs);
    assert_int_equal(session_order(play, session_order_count(play) - 1).verb, verb);
    assert_null(strstr(screen_text(game), offer)); // until the pointer moves
    move_mouse(game, (vec){400, 100});
}

static void a_right_click_follows_only_the_lone_and_the_moving(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [1200, 700]}, 'units': [{'at': [100, 100]}, {'at': [600, 100]},"
                           " {'group': 'squad', 'at': [600, 500], 'count': 9}],"
                           " 'script': [{'time': 1, 'do': 'move', 'group': 'squad', 'to': [1100, 500]}]}");
    click(game, SDL_BUTTON_LEFT, point_of(game, 1), 1);
    assert_right_click(game, 5, "Right-click to move here", MUSTER_DO_MOVE);
    assert_right_click(game, 2, "Right-click to follow it", MUSTER_DO_FOLLOW);
    play_ticks(game, 90);
    assert_right_click(game, 5, "Right-click to follow it", MUSTER_DO_FOLLOW);
    app_destroy(game);
}

static void a_passed_waypoint_counts_those_who_passed(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 500, 350), 1);
    hold_shift(game, true);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 850, 350), 1);
    play_until_rest(game);
    assert_contains(screen_text(game), "passed 6 of 6");
    app_destroy(game);
}

static void a_name_stays_by_its_group_when_another_stands_close(void **state) {
    (void)state;
    app *game = start_game(
        "{'map': {'size': [1200, 700]}, 'units': [{'group': 'north', 'at': [600, 170], 'count': 25},"
        " {'group': 'middle', 'at': [600, 320], 'count': 25},"
        " {'group': 'south', 'at': [600, 470], 'count': 25}]}");
    const labels *tags = &game->screen.tags;
    REQUIRE(has_label(game, "middle"));
    for (int i = 0; i < tags->count; i++)
        if (strcmp(tags->placed[i].words.text, "middle") == 0)
            assert_true(fabsf(box_centre(tags->placed[i].area).y - on_screen(game, 600, 320).y) < 5);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(in_every_level_panels_keep_still_and_off_the_map),
        SCRATCH_TEST(scorecards_leave_the_split_window_clear),
        SCRATCH_TEST(strips_of_many_orders_leave_the_first_screen_clear),
        SCRATCH_TEST(a_challenge_opens_without_instruments_and_keeps_the_preferences),
        SCRATCH_TEST(each_way_to_play_is_one_click_from_the_first_screen),
        SCRATCH_TEST(a_squad_starts_off_costly_ground),
        SCRATCH_TEST(a_click_on_a_type_narrows_the_selection),
        SCRATCH_TEST(a_right_click_follows_only_the_lone_and_the_moving),
        SCRATCH_TEST(a_name_stays_by_its_group_when_another_stands_close),
        SCRATCH_TEST(a_passed_waypoint_counts_those_who_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
