// Asking a unit, an order and the planner why, and the live plots.
#include "game/lab/why.h"
#include "game/reader.h"

#include <string.h>

// Two groups of 12 want to change sides through a door that fits one.
#define DOOR                                                                                                 \
    "{'map': {'size': [1000, 600], 'walls': [{'rect': [490, 0, 20, 285]}, {'rect': [490, 315, 20, 285]}]},"  \
    " 'units': [{'group': 'w', 'at': [250, 300], 'count': 12}, {'group': 'e', 'at': [750, 300], 'count': "   \
    "12}],"                                                                                                  \
    " 'script': [{'do': 'move', 'group': 'w', 'to': [800, 300]}, {'do': 'move', 'group': 'e', 'to': [200, "  \
    "300]}]}"

// The history lists changes of state, so one that was queued already, for another reason, will not do.
static uint32_t play_until_queued_for(app *game, muster_reason reason) {
    for (int tick = 0; tick < 30 * MUSTER_TICKS_PER_SECOND; tick++) {
        play_ticks(game, 1);
        uint32_t count = 0;
        const muster_event *events = muster_events(runs_world(&game->runs), &count);
        for (uint32_t i = 0; i < count; i++)
            if (events[i].kind == MUSTER_EVENT_STATE && events[i].to == MUSTER_QUEUED &&
                events[i].reason == reason)
                return events[i].unit.serial;
    }
    fail_msg("no unit ever queued as it \"%s\"", muster_reason_text(reason));
    return 0;
}

static void a_clicked_unit_says_why_it_queues(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    uint32_t serial = play_until_queued_for(game, MUSTER_REASON_GATE_OTHER_SIDE);
    muster_mind mind;
    REQUIRE(muster_inspect_mind(runs_world(&game->runs), (muster_unit_id){serial}, &mind) == MUSTER_OK);
    const char *reason =
        format_text("queued Gate %d is serving the other side, %u ahead", mind.gate, mind.ahead);
    move_mouse(game, point_of(game, serial));
    assert_contains(screen_text(game), reason);
    click(game, SDL_BUTTON_LEFT, point_of(game, serial), 1);
    move_mouse(game, (vec){0, 0});
    assert_contains(screen_text(game), reason);
    click_widget(game, ACTION_WHY_UNIT, (int)serial);
    assert_int_equal(game->hud.tab, TAB_WHY);
    const char *text = screen_text(game);
    assert_contains(text, reason);
    assert_contains(text, format_text("revision %u", unit_of(game, serial).revision));
    assert_contains(text, format_text("Place %.0f, %.0f", (double)unit_of(game, serial).goal.x,
                                      (double)unit_of(game, serial).goal.y));
    assert_contains(text, format_text("Wanted %.0f at", (double)vec_length(mind.wanted)));
    assert_contains(text, "of 3 s");
    assert_contains(text, "moving has a destination and a route");
    assert_contains(text, format_text("other side (gate %d,", mind.gate));
    assert_true(has_label(game, format_text("gate %d", mind.gate)));
    app_destroy(game);
}

static void the_chain_leads_to_whoever_plugs_the_way(void **state) {
    (void)state;
    app *game = start_game(
        "{'map': {'size': [1000, 600], 'walls': [{'rect': [400, 0, 200, 285]}, {'rect': [400, 315, 200, "
        "285]}]},"
        " 'units': [{'group': 'plug', 'at': [560, 300]}, {'group': 'w', 'at': [250, 300], 'count': 5}],"
        " 'script': [{'do': 'hold', 'group': 'plug'}, {'do': 'move', 'group': 'w', 'to': [800, 300]}]}");
    play_until_rest(game);
    press_key(game, SDLK_i, 0);
    assert_contains(screen_text(game), "IN TROUBLE");
    uint32_t last = 2;
    for (uint32_t serial = 3; serial <= 6; serial++)
        if (unit_of(game, serial).position.x < unit_of(game, last).position.x) last = serial;
    click_widget(game, ACTION_WHY_UNIT, (int)last);
    wait_chain chain = wait_chain_from(runs_world(&game->runs), why_subject(&game->lab));
    assert_true(chain.count == 6 && chain.units[0].serial == last);
    assert_int_equal(chain.units[chain.count - 1].serial, 1);
    assert_true(has_label(game, "unit 0"));
    scroll_and_click(game, ACTION_WHY_UNIT, 1);
    assert_contains(screen_text(game), "Unit 0 plug default holding");
    app_destroy(game);
}

static void the_key_asks_the_unit_under_the_pointer_and_keeps_the_selection(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    press_key(game, SDLK_a, KMOD_LCTRL);
    move_mouse(game, point_of(game, 6));
    press_key(game, SDLK_i, 0);
    assert_true(game->commander.chosen.count == 6 && why_subject(&game->lab).serial == 6);
    uint32_t visited = 0;
    for (int i = 0; i < 6; i++) {
        click_widget(game, ACTION_WHY_NEIGHBOUR, -1);
        visited |= 1U << why_subject(&game->lab).serial;
    }
    assert_int_equal(visited, 0x7E);
    press_key(game, SDLK_DELETE, 0);
    play_ticks(game, 1);
    assert_contains(screen_text(game), "Click a unit");
    press_key(game, SDLK_i, 0);
    assert_int_equal(game->hud.tab, TAB_ORDERS);
    app_destroy(game);
}

static void a_card_opens_to_its_candidates(void **state) {
    (void)state;
    app *game = start_game(FIELD);
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 100, 120), on_screen(game, 300, 300));
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 250, 500), 1);
    play_ticks(game, 10);
    app_draw(game, 0);
    click_widget(game, ACTION_WHY_ORDER, 1);
    muster_candidate spots[MOST_CANDIDATES];
    uint32_t count =
        muster_inspect_candidates(runs_world(&game->runs), (muster_order_id){1}, spots, MOST_CANDIDATES);
    uint32_t found[MUSTER_FINDING_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) found[spots[i].finding]++;
    assert_true(found[MUSTER_FINDING_KEPT] >= 4 && found[MUSTER_FINDING_OCCUPIED] > 0);
    assert_contains(screen_text(game), format_text("%u Kept", found[MUSTER_FINDING_KEPT]));
    assert_contains(screen_text(game), format_text("%u A unit rests there", found[MUSTER_FINDING_OCCUPIED]));

    // Pointing at one finding hides the others' marks.
    uint32_t rejected = 0;
    while (spots[rejected].finding != MUSTER_FINDING_OCCUPIED) rejected++;
    colour marked = pixel_at(game, spots[rejected].at.x, spots[rejected].at.y);
    move_mouse(game, box_centre(scroll_to_widget(game, ACTION_WHY_FINDING, MUSTER_FINDING_KEPT)));
    app_draw(game, 0);
    assert_int_not_equal(pixel_at(game, spots[rejected].at.x, spots[rejected].at.y), marked);
    app_destroy(game);
}

static void a_formation_shows_moved_slots_and_reassignments(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [1000, 600], 'walls': [{'circle': [700, 360, 22]}]},"
                           " 'settings': {'slot_reach': 0},"
                           " 'units': [{'group': 'a', 'at': [200, 300], 'count': 5}],"
                           " 'script': [{'do': 'move', 'group': 'a', 'to': [700, 300], 'mode': 'formation', "
                           "'layout': 'line'}]}");
    play_ticks(game, 60);
    app_draw(game, 0);
    scroll_and_click(game, ACTION_WHY_ORDER, 1);
    assert_contains(screen_text(game), "Revision 1: as ordered Slots given out 5");
    assert_contains(screen_text(game), " moved ");
    assert_contains(screen_text(game), "as wanted");
    click(game, SDL_BUTTON_LEFT, point_of(game, 1), 1);
    click_widget(game, ACTION_WHY_PAGE, WHY_UNIT);
    assert_contains(screen_text(game), "to its slot");
    click_widget(game, ACTION_WHY_ORDER, 1);
    press_key(game, SDLK_DELETE, 0);
    play_ticks(game, 30);
    assert_contains(screen_text(game), "Revision 2: a member was lost");
    app_destroy(game);
}

static void slow_planning_lets_an_order_be_replaced_in_mid_plan(void **state) {
    (void)state;
    app *game = start_game("{'map': {'size': [1200, 700]}, 'settings': {'planning_budget': 30000}, 'units': "
                           "[{'at': [200, 200], 'count': 16}]}");
    press_key(game, SDLK_a, KMOD_LCTRL);
    click_widget(game, ACTION_TAB, TAB_WHY);
    click_widget(game, ACTION_WHY_PAGE, WHY_PLANNER);
    click_widget(game, ACTION_SLOW_PLANNING, 0);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 300), 1);
    play_ticks(game, 20);
    assert_contains(screen_text(game), "Order #1, for 16 units");
    assert_contains(screen_text(game), "Units planning 16");
    click(game, SDL_BUTTON_RIGHT, on_screen(game, 800, 500), 1);
    play_ticks(game, 20);
    assert_contains(screen_text(game), "Order #2, for 16 units");
    press_key(game, SDLK_TAB, 0);
    play_ticks(game, 5);
    assert_contains(screen_text(game), "Order #3, for 16 units");
    click_widget(game, ACTION_SLOW_PLANNING, 0);
    play_until_rest(game);
    assert_contains(screen_text(game), "of 30,000 steps");
    assert_false(session_order(runs_play(&game->runs), 0).planned);
    assert_int_equal(session_order(runs_play(&game->runs), 2).result, MUSTER_RESULT_ARRIVED);
    app_destroy(game);
}

static void the_plots_follow_the_run_and_keep_it_past_a_restart(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    press_key(game, SDLK_o, 0);
    assert_contains(screen_text(game), "Nobody has passed a gate.");
    play_until_rest(game);
    assert_contains(screen_text(game), "arrived 24 queued 0 stuck 0");
    const plot_run *run = &runs_history(&game->runs)->figures.run;
    float peak = 0;
    float cost = 0;
    for (uint32_t number = run->first; number < run->end; number++) {
        peak = greater(peak, plot_gate_flow(plot_sample_at(run, number), 0));
        cost += plot_sample_at(run, number)->mean_milliseconds;
    }
    assert_true(peak > 2 && peak <= 5); // bodies 20 long, in single file at 100 a second
    assert_true(cost > 0 && has_label(game, "gate 0"));
    move_mouse(game, vec_add(box_corner(game->viewport.places.side), (vec){56, 160}));
    assert_contains(screen_text(game), "arrived 0 queued");

    uint32_t end = run->end;
    press_key(game, SDLK_r, 0);
    press_key(game, SDLK_r, 0);
    assert_int_equal(plot_sample_at(&runs_history(&game->runs)->figures.ghost, end - 1)->arrived, 24);
    assert_contains(screen_text(game), "the run before the restart");
    app_destroy(game);
}

static void the_records_are_bounded_and_forget_a_future(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    play_ticks(game, PLOT_SAMPLE_TICKS * (PLOT_SAMPLES + 5));
    history *past = runs_chosen(&game->runs)->past;
    assert_true(past->figures.run.first == 6 && !plot_sample_at(&past->figures.run, 5));
    logged_change change;
    assert_int_equal(state_log_recall(&past->states, (muster_unit_id){1}, UINT32_MAX, &change, 1), 1);
    assert_int_equal(change.state, MUSTER_ARRIVED);
    history_forget_future(past, 10);
    assert_int_equal(state_log_recall(&past->states, (muster_unit_id){1}, UINT32_MAX, &change, 1), 1);
    assert_int_equal(change.state, MUSTER_MOVING);
    assert_null(plot_sample_at(&past->figures.run, 6));
    press_key(game, SDLK_o, 0);
    assert_contains(screen_text(game), "arrived 0");
    app_destroy(game);
}

static void stepping_back_hides_the_changes_that_are_yet_to_come(void **state) {
    (void)state;
    app *game = start_game(DOOR);
    uint32_t serial = play_until_queued_for(game, MUSTER_REASON_GATE_OTHER_SIDE);
    move_mouse(game, point_of(game, serial));
    press_key(game, SDLK_i, 0);
    assert_contains(screen_text(game), "other side (gate");
    press_key(game, SDLK_COMMA, 0);
    app_update(game, 0);
    assert_null(strstr(screen_text(game), "other side (gate"));
    play_ticks(game, 1);
    const char *first = strstr(screen_text(game), "other side (gate");
    assert_true(first && !strstr(first + 1, "other side (gate"));
    app_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_clicked_unit_says_why_it_queues),
        SCRATCH_TEST(the_chain_leads_to_whoever_plugs_the_way),
        SCRATCH_TEST(the_key_asks_the_unit_under_the_pointer_and_keeps_the_selection),
        SCRATCH_TEST(a_card_opens_to_its_candidates),
        SCRATCH_TEST(a_formation_shows_moved_slots_and_reassignments),
        SCRATCH_TEST(slow_planning_lets_an_order_be_replaced_in_mid_plan),
        SCRATCH_TEST(the_plots_follow_the_run_and_keep_it_past_a_restart),
        SCRATCH_TEST(stepping_back_hides_the_changes_that_are_yet_to_come),
        SCRATCH_TEST(the_records_are_bounded_and_forget_a_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
