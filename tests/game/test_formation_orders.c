// Formations as the player meets them: fronts, layouts, stragglers, labels and the life cycle.
#include "game/hud/panels.h"
#include "game/reader.h"
#include "game/session/formation_orders.h"
#include "game/tools/tool.h"

#include <stdlib.h>
#include <string.h>

// A wedge of units 1 to 7 is sent through a door. Unit 8 stands by.
#define DOOR                                                                                                 \
    "{'map': {'size': [1300, 600], 'walls': [{'rect': [620, 0, 40, 275]}, {'rect': [620, 325, 40, 275]}],"   \
    " 'zones': [{'kind': 'release', 'rect': [500, 150, 180, 300]}, {'kind': 'reform', 'rect': [800, 150, "   \
    "150, 300]}]},"                                                                                          \
    " 'units': [{'group': 'a', 'at': [150, 300], 'count': 7}, {'group': 'b', 'at': [150, 480]}],"            \
    " 'script': [{'time': 0, 'do': 'move', 'group': 'a', 'to': [1180, 300], 'mode': 'formation',"            \
    " 'layout': 'wedge'}]}"

static muster_formation_info formation_with(const app *game, uint32_t serial) {
    muster_formation_info formation;
    REQUIRE(formation_of(&game->runs, (muster_unit_id){serial}, &formation));
    return formation;
}

static void select_unit(app *game, uint32_t serial) {
    click(game, SDL_BUTTON_LEFT, camera_to_screen(&game->viewport.lens, unit_of(game, serial).position), 1);
    assert_true(game->commander.chosen.count == 1 && game->commander.chosen.units[0].serial == serial);
}

static void the_life_cycle_lights_the_steps_that_were_taken(void **state) {
    (void)state;
    life_cycle life = {0};
    life_cycle_enter(&life, MUSTER_FORMATION_FORMING);
    life_cycle_enter(&life, MUSTER_FORMATION_MOVING_FORMED);
    assert_int_equal(life.step, STEP_MOVING);
    for (uint32_t gate = 1; gate <= 2; gate++) {
        life_cycle_enter(&life, MUSTER_FORMATION_RELEASED);
        assert_true(life.releases == gate && life.passed == (1U << STEP_RELEASED) - 1);
        life_cycle_enter(&life, MUSTER_FORMATION_REFORMING);
        life_cycle_enter(&life, MUSTER_FORMATION_MOVING_FORMED);
        assert_int_equal(life.step, STEP_MOVING_AGAIN);
    }
    life_cycle_enter(&life, MUSTER_FORMATION_FORMING);
    life_cycle_enter(&life, MUSTER_FORMATION_FAILED);
    assert_true(life.releases == 0 && life.passed == (1U << STEP_MOVING) - 1);
    assert_int_equal(life_cycle_state_at(&life, STEP_END), MUSTER_FORMATION_FAILED);
}

static void units_end_on_the_ghosts_of_a_drawn_front(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    press_key(game, SDLK_l, 0);
    click_widget(game, ACTION_SET_LAYOUT, MUSTER_LAYOUT_LINE);
    front ghosts;
    REQUIRE(front_make(&game->commander, (vec){700, 200}, (vec){700, 400}, &ghosts) &&
            ghosts.slot_count == 4);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_screen(game, 700, 200), on_screen(game, 700, 400));
    play_until_rest(game);
    assert_true(vec_from_degrees(formation_with(game, 1).heading).x > 0.99F);
    muster_bodies bodies = muster_inspect_bodies(runs_world(&game->runs));
    for (uint32_t i = 0; i < ghosts.slot_count; i++) {
        assert_true(fabsf(front_place(&ghosts, i).x - 700) < 1);
        assert_int_not_equal(unit_at(&bodies, front_place(&ghosts, i), 1).serial, 0);
    }
    free(ghosts.slots);
    app_destroy(game);
}

static void companies_end_on_their_own_ghosts_and_merge_when_the_toggle_goes_off(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_a, KMOD_CTRL);
    press_key(game, SDLK_l, 0);
    click_widget(game, ACTION_SET_LAYOUT, MUSTER_LAYOUT_BOX);
    click_widget(game, ACTION_COMPANIES, 0);
    front ghosts;
    REQUIRE(front_make(&game->commander, (vec){700, 250}, (vec){700, 450}, &ghosts) &&
            ghosts.slot_count == 6);
    drag_mouse(game, SDL_BUTTON_RIGHT, on_screen(game, 700, 250), on_screen(game, 700, 450));
    play_until_rest(game);
    muster_bodies bodies = muster_inspect_bodies(runs_world(&game->runs));
    for (uint32_t i = 0; i < ghosts.slot_count; i++)
        assert_int_equal(unit_of(game, unit_at(&bodies, front_place(&ghosts, i), 1).serial).tag,
                         unit_of(game, ghosts.slots[i].like.serial).tag);
    free(ghosts.slots);
    assert_contains(screen_text(game), "in companies");
    muster_slot_info slot;
    assert_true(muster_slot_read(runs_world(&game->runs), (muster_unit_id){5}, &slot) == MUSTER_OK &&
                slot.name[0] == 'b');
    game->commander.keeps_companies = false; // as if a script had given the order
    press_key(game, SDLK_l, KMOD_CTRL);
    play_ticks(game, 2);
    assert_true(muster_slot_read(runs_world(&game->runs), (muster_unit_id){5}, &slot) == MUSTER_OK &&
                slot.name[0] != 'b');
    app_destroy(game);
}

static void the_spawn_tab_makes_optional_members_and_commanders(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    for (int duty = DUTY_OPTIONAL; duty <= DUTY_COMMANDER; duty++) {
        press_key(game, SDLK_n, 0);
        scroll_and_click(game, ACTION_SPAWN_DUTY, duty);
        click(game, SDL_BUTTON_LEFT, on_screen(game, 450, 300), 1);
        order_layout(&game->commander, (muster_layout_id){MUSTER_LAYOUT_BOX});
        click(game, SDL_BUTTON_RIGHT, on_screen(game, 750, 350), 1);
        play_ticks(game, 2);
        muster_slot_info slot;
        REQUIRE(muster_slot_read(runs_world(&game->runs), game->commander.chosen.units[0], &slot) ==
                MUSTER_OK);
        assert_int_equal(slot.required, duty != DUTY_OPTIONAL);
        assert_int_equal(slot.commander, duty == DUTY_COMMANDER);
        game->hud.tab = TAB_ORDERS;
    }
    assert_int_equal(game->commander.chosen.count, 1);
    app_destroy(game);
}

static const char *card_after(const char *settings, const char *order) {
    app *game = start_game(
        format_text("{'map': {'size': [1200, 700], 'walls': [{'rect': [600, 0, 20, 700]}]}, 'settings': {%s},"
                    " 'units': [{'group': 'a', 'at': [400, 300], 'count': 4}], 'script': [{'do': 'move', "
                    "'group': 'a', %s}]}",
                    settings, order));
    play_ticks(game, 10 * MUSTER_TICKS_PER_SECOND);
    const char *text = format_text("%s", screen_text(game));
    app_destroy(game);
    return text;
}

static void a_card_tells_of_refusal_scattering_and_small_clumps(void **state) {
    (void)state;
    const char *text = card_after("'mode': 'formation', 'unreachable': 'refuse'", "'to': [900, 300]");
    assert_contains(text, "no place for 4 slots");
    assert_contains(text, "point, right_1 and more");
    text = card_after("'mode': 'formation', 'slot_reach': 0", "'to': [588, 300]");
    assert_contains(text, "No room for");
    assert_null(strstr(text, "in their slots"));
    assert_contains(card_after("'mode': 'corridor'", "'to': [100, 600]"), "too few together for ranks");
}

static void a_click_that_slides_is_no_front_and_escape_drops_one(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    vec point = on_screen(game, 700, 300);
    drag_mouse(game, SDL_BUTTON_RIGHT, point, vec_add(point, (vec){12, 9}));
    assert_int_equal(session_order(runs_play(&game->runs), 0).mode, MUSTER_MODE_ALLOCATION);
    assert_true(vec_distance(session_order(runs_play(&game->runs), 0).to, (vec){700, 300}) < 3);
    SDL_Event event = {
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .x = 300, .y = 300}};
    app_handle(game, &event, 1);
    move_mouse(game, (vec){400, 300});
    press_key(game, SDLK_ESCAPE, 0);
    event.type = SDL_MOUSEBUTTONUP;
    app_handle(game, &event, 1);
    assert_true(session_order_count(runs_play(&game->runs)) == 1 && game->commander.chosen.count == 4);
    app_destroy(game);
}

static void the_next_layout_acts_at_once(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    select_first_four(game);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    press_key(game, SDLK_l, 0);
    play_ticks(game, 90);
    assert_int_equal(formation_with(game, 1).layout.serial, MUSTER_LAYOUT_CIRCLE);
    uint32_t orders = session_order_count(runs_play(&game->runs));
    press_key(game, SDLK_l, 0);
    play_until_rest(game);
    assert_int_equal(formation_with(game, 1).layout.serial, MUSTER_LAYOUT_LINE);
    assert_int_equal(formation_with(game, 1).cause, MUSTER_CAUSE_LAYOUT);
    assert_int_equal(session_order_count(runs_play(&game->runs)), orders);

    vec before = unit_of(game, 1).position;
    press_key(game, SDLK_l, 0);
    play_until_rest(game);
    assert_int_equal(formation_with(game, 1).layout.serial, MUSTER_LAYOUT_COLUMN);
    assert_int_equal(formation_with(game, 1).state, MUSTER_FORMATION_ARRIVED);
    assert_true(vec_distance(unit_of(game, 1).position, before) > 5);
    app_destroy(game);
}

static void an_own_layout_is_offered_and_its_faults_are_told(void **state) {
    (void)state;
    app *game =
        start_game("{'map': {'size': [900, 600]}, 'units': [{'at': [200, 200], 'count': 3}],"
                   " 'layouts': {'100%s': [{'id': 'van', 'at': [0, 40]}, {'id': 'rear', 'at': [0, -40]}]}}");
    press_key(game, SDLK_TAB, 0);
    press_key(game, SDLK_a, KMOD_LCTRL);
    click_widget(game, ACTION_SET_LAYOUT, MUSTER_LAYOUT_FIRST_DEFINED);
    assert_contains(last_notice(game), "100%s");
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 600, 300), 1);
    assert_int_equal(game->feedback.messages.items[game->feedback.messages.count - 1].kind, NOTICE_WARNING);
    assert_contains(last_notice(game), "slots");
    play_until_rest(game);
    assert_int_equal(muster_state_count(runs_world(&game->runs), MUSTER_WAITING), 1);
    app_destroy(game);
}

static void a_card_shows_what_fits_of_a_long_layout_name(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [900, 600]}, 'units': [{'group': 'a', 'at': [200, 200]}],"
                           " 'layouts': {'A long march by night and day': [{'id': 'van', 'at': [0, 0]}]},"
                           " 'script': [{'do': 'move', 'group': 'a', 'to': [700, 200], 'mode': 'formation',"
                           " 'layout': 'A long march by night and day'}]}");
    play_ticks(game, 60);
    assert_contains(screen_text(game), "formed A long");
    app_destroy(game);
}

static void the_buttons_freeze_remove_and_join(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    play_ticks(game, 120);
    select_unit(game, 3);
    click_widget(game, ACTION_FREEZE, 0);
    play_ticks(game, 180);
    assert_int_equal(formation_with(game, 1).waits_for.serial, 3);
    click_widget(game, ACTION_REMOVE, 0);
    play_ticks(game, 5);
    assert_true(formation_with(game, 1).members == 6 && game->commander.chosen.count == 0);
    select_unit(game, 8);
    click_widget(game, ACTION_JOIN, 0);
    click(game, SDL_BUTTON_LEFT, on_screen(game, 400, 200), 1);
    play_until_rest(game);
    assert_int_equal(unit_of(game, 8).order.serial, unit_of(game, 1).order.serial);
    assert_int_equal(muster_state_count(runs_world(&game->runs), MUSTER_ARRIVED), 7);
    press_key(game, SDLK_a, KMOD_LCTRL);
    press_key(game, SDLK_j, 0);
    assert_contains(last_notice(game), "no other formation");
    assert_ptr_equal(game->tools.active, &SELECT_TOOL);
    app_destroy(game);
}

static void a_wedge_lights_every_step_and_no_labels_overlap(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    const order_story *story = &runs_history(&game->runs)->orders.stories[0];
    assert_true(has_label(game, "release zone") && has_label(game, "reform zone"));
    while (story->life.step != STEP_END) {
        play_ticks(game, 30);
        REQUIRE(muster_tick(runs_world(&game->runs)) < 60 * MUSTER_TICKS_PER_SECOND);
        app_draw(game, 0);
        assert_false(has_label(game, "straggler"));
        for (int i = 0; i < game->screen.tags.count; i++)
            for (int j = 0; j < i; j++)
                assert_false(
                    box_overlaps(game->screen.tags.placed[i].area, game->screen.tags.placed[j].area));
    }
    assert_int_equal(story->life.state, MUSTER_FORMATION_ARRIVED);
    assert_int_equal(story->life.passed, (1U << STEP_END) - 1);
    uint32_t named = 0;
    muster_slot_info slot;
    for (uint32_t serial = 1;
         muster_slot_read(runs_world(&game->runs), (muster_unit_id){serial}, &slot) == MUSTER_OK; serial++)
        named += has_label(game, slot.name);
    assert_true(2 * named > story->info.members);
    assert_int_equal(layout_in_use(&game->commander).serial, MUSTER_LAYOUT_WEDGE);
    app_destroy(game);
}

static void a_column_shows_its_files_and_a_bare_map_narrows(void **state) {
    (void)state;
    app *game = start_game(
        "{'size': [1600, 600], 'walls': [{'rect': [600, 0, 400, 250]}, {'rect': [600, 350, 400, 250]}]}");
    assert_true(muster_setting_value(runs_world(&game->runs), muster_setting_find("narrow_to")) == 3);
    app_destroy(game);
    game = start_game(
        "{'map': {'size': [1600, 600], 'walls': [{'rect': [600, 0, 400, 250]}, {'rect': [600, 350, 400, "
        "250]}]},"
        " 'settings': {'narrow_to': 3}, 'units': [{'group': 'a', 'at': [200, 300], 'count': 25}],"
        " 'script': [{'time': 0, 'do': 'move', 'group': 'a', 'to': [1450, 300], 'mode': 'formation'}]}");
    const order_story *story = &runs_history(&game->runs)->orders.stories[0];
    play_ticks(game, 15 * MUSTER_TICKS_PER_SECOND / 2);
    assert_int_equal(story->life.files, 3);
    assert_string_equal(formation_progress(runs_world(&game->runs), &story->formation).text,
                        "Narrowed to 3 files");
    play_until_rest(game);
    assert_int_equal(story->life.files, 0);
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_life_cycle_lights_the_steps_that_were_taken),
        SCRATCH_TEST(units_end_on_the_ghosts_of_a_drawn_front),
        SCRATCH_TEST(companies_end_on_their_own_ghosts_and_merge_when_the_toggle_goes_off),
        SCRATCH_TEST(the_spawn_tab_makes_optional_members_and_commanders),
        SCRATCH_TEST(a_card_tells_of_refusal_scattering_and_small_clumps),
        SCRATCH_TEST(a_click_that_slides_is_no_front_and_escape_drops_one),
        SCRATCH_TEST(the_next_layout_acts_at_once),
        SCRATCH_TEST(an_own_layout_is_offered_and_its_faults_are_told),
        SCRATCH_TEST(a_card_shows_what_fits_of_a_long_layout_name),
        SCRATCH_TEST(the_buttons_freeze_remove_and_join),
        SCRATCH_TEST(a_wedge_lights_every_step_and_no_labels_overlap),
        SCRATCH_TEST(a_column_shows_its_files_and_a_bare_map_narrows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
