// Approaching, shuttling, exits, speeds and route limits by mouse, and how flyers, ghosts and kinds look.
#include "game/model/wall_styles.h"
#include "game/reader.h"
#include "game/session/contact_orders.h"
#include "game/tools/tool.h"

// Units 1 to 4 are ours. Of the enemy, 5 and 6 are "reds" and 7 is "chief".
#define VILLAGE                                                                                              \
    "{'map': {'size': [1200, 700], 'walls': [{'rect': [400, 150, 80, 80], 'id': 'hall', 'look': 'house'},"   \
    " {'rect': [700, 150, 60, 60], 'id': 'mine', 'look': 'house'}, {'rect': [560, 420, 40, 40]}]},"          \
    " 'units': [{'group': 'a', 'at': [200, 300], 'count': 4},"                                               \
    " {'group': 'reds', 'at': [800, 400], 'count': 2, 'team': 1}, {'group': 'chief', 'at': [1000, 300], "    \
    "'team': 1}]}"

static app *start_selected(const char *json) {
    app *game = start_game(json);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 120, 220), on_screen(game, 280, 380));
    return game;
}

static uint32_t last_index(const app *game) {
    REQUIRE(session_order_count(runs_play(&game->runs)) > 0);
    return session_order_count(runs_play(&game->runs)) - 1;
}

static order_terms last_terms(const app *game) {
    return session_order_terms(runs_play(&game->runs), last_index(game));
}

static void choose(app *game, option_id id, int step) {
    click_widget(game, ACTION_OPTION, option_choice(id, step));
}

// Saves a replay, plays it, and ends the game.
static void assert_replays(app *game) {
    play_ticks(game, 30);
    uint32_t ticks = muster_tick(runs_world(&game->runs));
    uint64_t hash = muster_hash(runs_world(&game->runs));
    press_key(game, SDLK_r, KMOD_LCTRL);
    drop_file(game, "muster-0001.replay");
    REQUIRE(muster_tick(runs_world(&game->runs)) == 0);
    play_ticks(game, ticks);
    assert_int_equal(muster_hash(runs_world(&game->runs)), hash);
    app_destroy(game);
}

static void a_right_click_approaches_an_enemys_group_or_a_house(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    move_mouse(game, point_of(game, 6));
    assert_contains(screen_text(game), "Right-click to approach reds");
    click(game, SDL_BUTTON_RIGHT, point_of(game, 6), 1);
    play_until_rest(game);
    assert_true(last_terms(game).target_count == 2 && unit_of(game, 1).in_reach);
    assert_contains(screen_text(game), "reds · reach 3");
    press_key(game, SDLK_TAB, 0);
    assert_int_equal(last_index(game), 0);

    move_mouse(game, on_screen(game, 440, 190));
    assert_true(has_label(game, "Right-click to approach hall"));
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 440, 190), 1);
    play_until_rest(game);
    assert_true(unit_of(game, 2).in_reach && unit_of(game, 2).wall.serial == 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 440, 190), 1);
    assert_true(session_door_read(runs_play(&game->runs), 0).is_shut);

    click(game, SDL_BUTTON_LEFT, point_of(game, 1), 1);
    click(game, SDL_BUTTON_RIGHT, point_of(game, 6), 1);
    assert_true(last_terms(game).target_count == 1 && last_terms(game).first_target.serial == 6);
    play_until_rest(game);
    move_mouse(game, point_of(game, 1));
    press_key(game, SDLK_i, 0);
    assert_contains(screen_text(game), "in reach Unit 5 Target");
    assert_replays(game);
}

static void a_box_and_a_double_click_keep_to_one_team(void **state) {
    (void)state;
    app *game = start_game(VILLAGE);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 100, 250), on_screen(game, 1100, 450));
    assert_true(game->commander.chosen.count == 4 &&
                selection_has(&game->commander.chosen, (muster_unit_id){1}));
    click(game, SDL_BUTTON_LEFT, point_of(game, 5), 2);
    assert_true(game->commander.chosen.count == 3 &&
                selection_has(&game->commander.chosen, (muster_unit_id){7}));
    app_destroy(game);
}

static void the_approach_tool_takes_a_team_a_reach_and_any_wall(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    click_widget(game, ACTION_MORE_ORDERS, 0);
    click_widget(game, ACTION_APPROACH, 0);
    choose(game, OPTION_SCOPE, SCOPE_TEAM);
    choose(game, OPTION_REACH, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 900, 250), 1);
    assert_contains(last_notice(game), "nothing there to approach");
    click(game, SDL_BUTTON_LEFT, point_of(game, 7), 1);
    order_terms terms = last_terms(game);
    assert_true(terms.target == MUSTER_TARGET_TEAM && terms.team == 1 && terms.reach == 10);
    press_key(game, SDLK_e, KMOD_LCTRL);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 580, 440), 1);
    assert_true(last_terms(game).walls[0].serial == 3 && game->tools.active == &SELECT_TOOL);
    assert_replays(game);
}

static void an_approach_that_is_queued_outlives_a_change_of_mode(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 300, 450), 1);
    hold_shift(game, true);
    click(game, SDL_BUTTON_RIGHT, point_of(game, 5), 1);
    hold_shift(game, false);
    press_key(game, SDLK_TAB, 0);
    assert_true(last_index(game) == 3 && last_terms(game).target_count == 2);
    play_until_rest(game);
    assert_true(unit_of(game, 1).in_reach);
    assert_replays(game);
}

static void two_clicks_make_a_shuttle_and_shift_adds_stops(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    click_widget(game, ACTION_MORE_ORDERS, 0);
    click_widget(game, ACTION_SHUTTLE, 0);
    choose(game, OPTION_PAUSE, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 730, 200), 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 730, 200), 1);
    assert_int_equal(session_order_count(runs_play(&game->runs)), 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 440, 220), 1);
    play_ticks(game, 60);
    assert_contains(screen_text(game), "mine, hall · reach 3 · pause 0.5 s");
    press_key(game, SDLK_p, KMOD_LCTRL);
    hold_shift(game, true);
    const vec stops[] = {{440, 220}, {730, 200}, {580, 440}, {440, 220}};
    for (int i = 0; i < COUNT_OF(stops); i++)
        click(game, SDL_BUTTON_LEFT, on_screen(game, stops[i].x, stops[i].y), 1);
    hold_shift(game, false);
    assert_true(last_index(game) == 1 && last_terms(game).wall_count == 3);
    assert_replays(game);
}

static void units_leave_by_a_dragged_circle_and_the_selection_empties(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    press_key(game, SDLK_1, KMOD_LCTRL);
    click_widget(game, ACTION_MORE_ORDERS, 0);
    click_widget(game, ACTION_WITHIN, 0);
    choose(game, OPTION_THEN, MUSTER_THEN_REMOVE);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), on_screen(game, 680, 300));
    press_key(game, SDLK_TAB, 0);
    assert_true(last_index(game) == 1 && last_terms(game).within == 80 && has_label(game, "exit"));
    play_until_rest(game);
    assert_true(muster_unit_count(runs_world(&game->runs)) == 3 && game->commander.chosen.count == 0);
    assert_contains(screen_text(game), "arrived 4 of 4");
    press_key(game, SDLK_1, 0);
    assert_contains(last_notice(game), "is empty");
    assert_replays(game);
}

static void the_steppers_set_a_speed_and_a_route_limit(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    click_widget(game, ACTION_MORE_ORDERS, 0);
    choose(game, OPTION_SPEED, 3);
    choose(game, OPTION_SPEED, 2);
    assert_true(unit_of(game, 4).speed_factor == 0.5F);
    choose(game, OPTION_ROUTE_LIMIT, 1);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 650, 320), 1);
    play_until_rest(game);
    assert_int_equal(unit_of(game, 1).reason, MUSTER_REASON_TOO_FAR);
    assert_contains(screen_text(game), "route limit 250");
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 380, 320), 1);
    play_ticks(game, 60);
    assert_in_range(vec_length(unit_of(game, 1).velocity), 40, 50);
    assert_replays(game);
}

static void the_peer_refuses_what_it_cannot_do(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    press_key(game, SDLK_v, 0);
    click_widget(game, ACTION_PEER, 0);
    order_approach_unit(&game->commander, (muster_unit_id){5}, SCOPE_GROUP);
    assert_contains(last_notice(game), "cannot approach or shuttle");
    assert_int_equal(session_order_count(runs_play(&game->runs)), 0);
    app_destroy(game);
}

static void a_side_goes_on_when_its_units_have_left_sooner(void **state) {
    (void)state;
    app *game = start_selected(VILLAGE);
    press_key(game, SDLK_v, 0);
    muster_command leave = {MUSTER_DO_MOVE, game->commander.chosen.units, 2, .to = {200, 300},
                            .within = 99,   .then = MUSTER_THEN_REMOVE};
    problem error;
    REQUIRE(session_apply(game->runs.sides[!game->runs.chosen].play, &leave, NULL, &error));
    play_ticks(game, 10);
    press_key(game, SDLK_h, 0);
    assert_true(
        runs_are_split(&game->runs) &&
        muster_state_count(session_world(game->runs.sides[!game->runs.chosen].play), MUSTER_HOLDING) == 2);
    app_destroy(game);
}

#define RIVER                                                                                                \
    "{'map': {'size': [1200, 700], 'walls': [{'rect': [500, 0, 200, 700], 'kind': 'deep_water'},"            \
    " {'rect': [900, 200, 100, 100]}]}, 'types': {'bat': {'radius': 30, 'layer': 1, 'passes': '*'},"         \
    " 'wisp': {'radius': 30, 'ghost': true, 'speed': 1}}, 'units': [{'group': 'bat', 'at': [205, 300], "     \
    "'type': 'bat'},"                                                                                        \
    " {'group': 'under', 'at': [200, 300]}, {'group': 'wisp', 'at': [350, 450], 'type': 'wisp'}]}"

static int blue_of(colour paint) {
    return (int)(paint & 0xFF) - (int)(paint >> 16 & 0xFF);
}

static int light_of(colour paint) {
    return (int)((paint & 0xFF) + (paint >> 8 & 0xFF) + (paint >> 16 & 0xFF));
}

static void flyers_are_on_top_and_ghosts_fade_while_they_walk(void **state) {
    (void)state;
    app *game = start_game(RIVER);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 200, 300), 1);
    assert_true(game->commander.chosen.count == 1 && game->commander.chosen.units[0].serial == 1);
    assert_true(light_of(pixel_at(game, 235, 345)) < light_of(pixel_at(game, 135, 345)));
    click(game, SDL_BUTTON_LEFT, on_screen(game, 350, 450), 1);
    int solid = light_of(pixel_at(game, 338, 440));
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 450, 450), 1);
    play_ticks(game, 5);
    assert_true(unit_of(game, 3).is_ghostly && light_of(pixel_at(game, 338, 440)) < solid * 2 / 3);
    app_destroy(game);
}

static void a_kind_looks_like_its_name_and_can_be_built(void **state) {
    (void)state;
    app *game = start_game(RIVER);
    assert_true(blue_of(pixel_at(game, 600, 330)) > blue_of(pixel_at(game, 950, 250)) + 15);
    move_mouse(game, on_screen(game, 600, 330));
    assert_true(has_label(game, "deep_water: open to bat"));
    press_key(game, SDLK_w, 0);
    choose(game, OPTION_WALL_KIND, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 900, 450), 1);
    assert_int_equal(style_of_wall(&game->runs.plan->map, runs_world(&game->runs), (muster_wall_id){3}),
                     STYLE_WATER);
    press_key(game, SDLK_n, 0);
    scroll_and_click(game, ACTION_SPAWN_TYPE, 10);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 600, 300), 1);
    assert_in_range(unit_of(game, 6).position.x, 520, 680);
    assert_replays(game);
}

static void a_map_of_land_and_water_opens_and_stock_types_walk_on_it(void **state) {
    (void)state;
    app *game = start_game("{'size': [1200, 700], 'walls': [{'rect': [0, 0, 700, 700], 'kind': 'land'},"
                           " {'rect': [700, 0, 500, 700], 'kind': 'water'}]}");
    press_key(game, SDLK_n, 0);
    scroll_and_click(game, ACTION_SPAWN_TYPE, 1);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 400, 300), 1);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 900, 300), 1);
    play_until_rest(game);
    assert_in_range(unit_of(game, 1).position.x, 550, 692);
    assert_replays(game);
}

static void a_style_goes_by_the_words_of_a_name(void **state) {
    (void)state;
    static const struct {
        const char *name;
        wall_style style;
    } cases[] = {{"wall", STYLE_STONE},    {"Water", STYLE_WATER}, {"water_gate", STYLE_GATE},
                 {"BlueGate", STYLE_GATE}, {"trees", STYLE_TREE},  {"street", STYLE_BARRIER},
                 {"island", STYLE_LAND}};
    map_data map = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint32_t kind;
        REQUIRE(map_add_kind(&map, cases[i].name, &kind));
        assert_int_equal(style_of_kind(&map, kind), cases[i].style);
    }
    map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_right_click_approaches_an_enemys_group_or_a_house),
        SCRATCH_TEST(a_box_and_a_double_click_keep_to_one_team),
        SCRATCH_TEST(the_approach_tool_takes_a_team_a_reach_and_any_wall),
        SCRATCH_TEST(an_approach_that_is_queued_outlives_a_change_of_mode),
        SCRATCH_TEST(two_clicks_make_a_shuttle_and_shift_adds_stops),
        SCRATCH_TEST(units_leave_by_a_dragged_circle_and_the_selection_empties),
        SCRATCH_TEST(the_steppers_set_a_speed_and_a_route_limit),
        SCRATCH_TEST(the_peer_refuses_what_it_cannot_do),
        SCRATCH_TEST(a_side_goes_on_when_its_units_have_left_sooner),
        SCRATCH_TEST(flyers_are_on_top_and_ghosts_fade_while_they_walk),
        SCRATCH_TEST(a_kind_looks_like_its_name_and_can_be_built),
        SCRATCH_TEST(a_map_of_land_and_water_opens_and_stock_types_walk_on_it),
        SCRATCH_TEST(a_style_goes_by_the_words_of_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
