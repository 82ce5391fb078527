// Making a level in the editor: goals, rules, the solution, the checks and the doorways.
#include "files/scenario/bundle.h"
#include "game/drafter.h"
#include "game/editor/level.h"
#include "platform/clock.h"

#include <string.h>

#define SQUAD "{'map': {'size': [900, 600]}, 'units': [{'group': 'a', 'at': [150, 300], 'count': 4}]}"
#define SECONDS(count) ((count)*MUSTER_TICKS_PER_SECOND)

static void await_checks(editor *ed) {
    for (settle(game_of(ed)); editor_is_checking(ed); editor_update(ed, 0)) clock_sleep(1);
    settle(game_of(ed));
}

static void click_in_panel(editor *ed, action_id id, int argument) {
    ui *widgets = &ed->screen->widgets;
    for (int notch = 0; notch < 30; notch++) {
        widgets->scrolls[SCROLL_EDITOR_SIDE].offset = (float)notch * 60;
        settle(game_of(ed));
        if (ui_area_of(widgets, (action_request){id, argument}).height > 8) break;
    }
    click_edit(ed, id, argument);
}

// One of the buttons or chips of a field.
static void click_field(editor *ed, int owner, const char *key, int choice) {
    int row = 0;
    while (FIELDS[row].owner != owner || strcmp(FIELDS[row].key, key) != 0) row++;
    click_in_panel(ed, FIELDS[row].word ? EDIT_CHOICE : EDIT_COUNT, field_choice(row, choice));
}

static void draw_goal(editor *ed, vec from, vec to) {
    click_edit(ed, EDIT_USE_GOAL, 0);
    drag_on_sheet(ed, from, to);
}

static void win_by_walking_to(app *game, float x, float y) {
    press_key(game, SDLK_a, KMOD_LCTRL);
    click(game, SDL_BUTTON_RIGHT, on_screen(game, x, y), 1);
    for (int i = 0; i < 30 && goals_are_open(runs_play(&game->runs)); i++) play_ticks(game, SECONDS(1));
    assert_int_equal(goals_read(runs_play(&game->runs)).outcome, GOALS_WON);
}

static void one_goal_makes_a_level_that_records_saves_and_scores(void **state) {
    (void)state;
    editor *ed = start_editing(SQUAD);
    app *game = game_of(ed);
    draw_goal(ed, (vec){600, 200}, (vec){800, 400});
    await_checks(ed);
    assert_contains(screen_text(game), "No problems");
    assert_true(has_label(game, "Goal"));
    click_edit(ed, EDIT_PLAY, 0);
    win_by_walking_to(game, 700, 300);
    app_act(game, (action_request){ACTION_RESULT, 0});
    assert_contains(screen_text(game), "Back to the editor");
    click_widget(game, ACTION_EDIT, 2);
    assert_int_equal(ed->work.plan->goals.solution_count, 1);
    click_edit(ed, EDIT_TAKE_PARS, 0);
    assert_int_equal(ed->work.plan->goals.pars[1].orders, 1);
    press_control(ed, SDLK_z);
    assert_int_equal(ed->work.plan->goals.pars[1].orders, GOALS_NO_LIMIT);
    click_edit(ed, EDIT_TAKE_PARS, 0);
    click_edit(ed, EDIT_TAKE_LIMITS, 0);
    await_checks(ed);
    assert_true(ed->checks.verdict == SOLUTION_WINS && ed->checks.standing.stars == 3 &&
                !ed->checks.found.count);

    problem error;
    char *path = keep_until_teardown(editor_user_path(ed, USER_SCENARIOS "mine.json", true, &error));
    editor_save_to(ed, path);
    assert_string_equal(read_file(path), ed->work.text);
    click_edit(ed, EDIT_PLAY, 0);
    win_by_walking_to(game, 700, 300);
    assert_int_equal(user_store_best(game->store, path).stars, 3);
    app_act(game, (action_request){ACTION_BROWSE, 0});
    app_act(game, (action_request){ACTION_CATEGORY, CATEGORY_OWN});
    assert_string_equal(game->hud.library.list.entries[0].path, path);
    app_destroy(game);
}

static void a_solution_is_watched_tried_again_and_replaced_only_on_request(void **state) {
    (void)state;
    editor *ed = start_editing(GUARDED_LEVEL);
    app *game = game_of(ed);
    await_checks(ed);
    click_edit(ed, EDIT_TAB, PANEL_STARS);
    click_edit(ed, EDIT_WATCH, 0);
    play_ticks(game, SECONDS(10));
    assert_true(goals_read(runs_play(&game->runs)).outcome == GOALS_WON && !ed->win.orders);
    app_act(game, (action_request){ACTION_EDIT, 0});
    settle(game);
    click_edit(ed, EDIT_PLAY, 0);
    win_by_walking_to(game, 700, 260);
    app_act(game, (action_request){ACTION_EDIT, 0});
    settle(game);
    assert_true(draft_is_saved(&ed->work));
    click_edit(ed, EDIT_KEEP_WIN, 0);
    assert_true(ed->work.plan->goals.solution[0].command.to.y < 280);

    click_edit(ed, EDIT_USE_HAZARD, 0);
    drag_on_sheet(ed, (vec){400, 200}, (vec){450, 400});
    await_checks(ed);
    assert_contains(screen_text(game), "solution loses");
    press_control(ed, SDLK_z);
    await_checks(ed);
    assert_contains(screen_text(game), "solution wins");
    app_destroy(game);
}

static void steps_are_added_filled_reordered_and_deleted_by_mouse(void **state) {
    (void)state;
    editor *ed = start_editing(SQUAD);
    draw_goal(ed, (vec){600, 200}, (vec){800, 400});
    click_field(ed, ITEM_GOAL, "count", 1);
    click_field(ed, ITEM_GOAL, "count", 1);
    click_in_panel(ed, EDIT_ADD_STEP, 0);
    await_checks(ed);
    assert_int_equal(ed->checks.found.items[0].fault, FAULT_EMPTY_STEP);
    fill_in(ed, "What the player is told", "Стой \"%s\"");
    click_field(ed, OF_STEP, "hold", 1);
    click_in_panel(ed, EDIT_CONDITIONS, OF_DEEDS);
    click_field(ed, OF_DEEDS, "uses", GOAL_USE_HOLD);
    click_in_panel(ed, EDIT_CONDITIONS, OF_STATES);
    click_field(ed, OF_STATES, "holding", 1);
    click_in_panel(ed, EDIT_CONDITIONS, OF_ORDER);
    click_field(ed, OF_ORDER, "mode", 0);
    click_field(ed, OF_ORDER, "mode", 0);
    assert_false(ed->work.plan->goals.steps[1].order.given);
    click_field(ed, OF_ORDER, "short", 1);
    click_in_panel(ed, EDIT_MOVE_STEP, -1);
    const goal_step *steps = ed->work.plan->goals.steps;
    assert_string_equal(steps[0].text, "Стой \"%s\"");
    assert_true(steps[0].hold_ticks == SECONDS(1) && steps[0].uses == 1U << GOAL_USE_HOLD &&
                steps[0].in_state[MUSTER_HOLDING] == 1 && steps[0].order.outcome.is_short == 0);
    assert_true(steps[1].regions[0].count == 2 && has_label(game_of(ed), "2. Goal  ·  2 units"));

    // A region of the first step comes before the other one, though it is drawn after it.
    draw_goal(ed, (vec){300, 100}, (vec){400, 200});
    fill_in(ed, "Name", "Well");
    click_edit(ed, EDIT_USE_SELECT, 0);
    drag_on_sheet(ed, (vec){700, 300}, (vec){650, 300});
    assert_true(has_label(game_of(ed), "1. Well") && ed->step == 1);
    click_in_panel(ed, EDIT_GOAL_TO_STEP, 0);
    assert_true(ed->work.plan->goals.steps[0].regions[1].shape.at.x == 550);
    click_edit(ed, EDIT_TAB, PANEL_GOALS);
    click_in_panel(ed, EDIT_DELETE_STEP, 0);
    assert_true(ed->work.plan->goals.step_count == 1 && goal_count(&ed->work.plan->goals) == 0);
    click_in_panel(ed, EDIT_DELETE_STEP, 0);
    assert_false(ed->work.plan->goals.given);
    app_destroy(game_of(ed));
}

static void rules_and_guards_are_set_by_mouse(void **state) {
    (void)state;
    editor *ed = start_editing(FIELD);
    draw_goal(ed, (vec){600, 200}, (vec){800, 400});
    click_edit(ed, EDIT_TAB, PANEL_LEVEL);
    click_field(ed, OF_GOALS, "modes", 0);
    click_field(ed, OF_GOALS, "time_limit", 1);
    click_field(ed, OF_GOALS, "time_limit", 0);
    click_edit(ed, EDIT_TAB, PANEL_GOALS);
    click_in_panel(ed, EDIT_GUARD, 1);
    handle handles[MOST_HANDLES];
    REQUIRE(handles_of(ed, handles) == 4);
    drag_on_sheet(ed, handles[1].place, vec_add(handles[1].place, (vec){30, 0}));
    const scenario_goals *goals = &ed->work.plan->goals;
    assert_true(goals->limits.ticks == SECONDS(55) && !(goals->modes >> MUSTER_MODE_SHARED & 1));
    assert_true(goals->player.count == 1 && goals->player.items[0] == 0 && goals->hazards[0].range == 120);
    click_edit(ed, EDIT_TAB, PANEL_GOALS);
    assert_null(strstr(screen_text(game_of(ed)), "Near a"));
    click_edit(ed, EDIT_TAB, PANEL_LEVEL);
    click_field(ed, OF_GOALS, "player", 1);
    assert_contains(last_notice(game_of(ed)), "may be a hazard");
    click_field(ed, OF_GOALS, "player", 0);
    assert_contains(last_notice(game_of(ed)), "must stay lit");
    app_destroy(game_of(ed));
}

static void the_goals_follow_what_is_renamed_or_deleted(void **state) {
    (void)state;
    editor *ed = start_editing(GUARDED_LEVEL);
    click_on_sheet(ed, 150, 300);
    fill_in(ed, "Group", "Ωμέγα");
    assert_true(has_label(game_of(ed), "Camp  ·  Ωμέγα") && ed->work.plan->goals.solution_count == 1);
    click_on_sheet(ed, 420, 40);
    fill_in(ed, "Name", "trap");
    assert_contains(ed->work.text, "\"doors\": [\"trap\"]");
    press_key(game_of(ed), SDLK_DELETE, 0);
    assert_false(ed->work.plan->goals.doors.given);
    click_on_sheet(ed, 450, 550);
    press_key(game_of(ed), SDLK_DELETE, 0);
    assert_contains(last_notice(game_of(ed)), "guard");
    assert_int_equal(ed->work.plan->goals.hazard_count, 0);
    click_on_sheet(ed, 150, 300);
    press_key(game_of(ed), SDLK_DELETE, 0);
    assert_true(ed->work.plan->block_count == 0 && ed->work.plan->goals.solution_count == 0);
    press_control(ed, SDLK_z);
    assert_int_equal(ed->work.plan->goals.solution_count, 1);
    app_destroy(game_of(ed));
}

static void a_finding_leads_to_its_region(void **state) {
    (void)state;
    editor *ed = start_editing(FIELD);
    draw_goal(ed, (vec){1040, 200}, (vec){1180, 400});
    click_edit(ed, EDIT_USE_SELECT, 0);
    await_checks(ed);
    assert_contains(screen_text(game_of(ed)), "1 problem");
    assert_int_equal(ed->checks.found.items[0].fault, FAULT_OUT_OF_REACH);
    click_edit(ed, EDIT_FINDING, 0);
    assert_true(ed->chosen_count == 1 && ed->chosen[0].kind == ITEM_GOAL);
    drag_on_sheet(ed, (vec){1070, 240}, (vec){770, 240});
    await_checks(ed);
    assert_int_equal(ed->checks.found.count, 0);
    app_destroy(game_of(ed));
}

// The walls end far from the map's edge, where the largest type has a gate of the library's.
static void a_doorway_has_its_own_width_open_or_shut(void **state) {
    (void)state;
    editor *ed = start_editing("{'map': {'size': [900, 1100], 'walls': [{'rect': [400, 380, 40, 150]}, "
                               "{'rect': [400, 580, 40, 140]},"
                               " {'rect': [700, 0, 40, 500]}, {'rect': [700, 570, 40, 530]}, {'rect': [700, "
                               "490, 40, 90], 'id': 'd'}]},"
                               " 'types': {'tank': {'radius': 30}}, 'units': [{'at': [150, 300]}]}");
    assert_true(has_label(game_of(ed), "50 wide: all but tank"));
    assert_true(has_label(game_of(ed), "70 wide when open: all but tank"));
    click_on_sheet(ed, 420, 450);
    assert_null(strstr(screen_text(game_of(ed)), "380 wide"));
    move_mouse(game_of(ed), on_sheet(ed, 420, 555));
    assert_true(has_label(game_of(ed), "50 wide: default, but not tank"));
    app_destroy(game_of(ed));
}

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep a file nests
static void assert_editable(const cJSON *part) {
    static const char *const DRAWN = " steps reach avoid stars states order polygon solution defeat protect ";
    bool is_known = !part->string || strstr(DRAWN, format_text(" %s ", part->string));
    for (int row = 0; part->string && row < FIELD_COUNT; row++)
        is_known |= strcmp(FIELDS[row].key, part->string) == 0;
    if (!is_known) fail_msg("the editor has no field for %s", part->string);
    if (part->string && strcmp(part->string, "solution") == 0) return;
    for (const cJSON *inner = part->child; inner; inner = inner->next) assert_editable(inner);
}

static void every_bundled_level_has_its_fields_and_needs_no_mending(void **state) {
    (void)state;
    problem error;
    bundle_list lists[2] = {{0}};
    REQUIRE(bundle_list_lessons(&lists[0], &error) && bundle_list_challenges(&lists[1], &error));
    for (int l = 0; l < COUNT_OF(lists); l++) {
        assert_true(lists[l].count > 0);
        for (size_t i = 0; i < lists[l].count; i++) {
            draft work = {0};
            bool is_map = false;
            REQUIRE(draft_from_file(&work, lists[l].entries[i].path, &(map_options){0}, &is_map, &error));
            const cJSON *part = NULL;
            cJSON_ArrayForEach(part, tree_goals(work.root, false)) assert_editable(part);
            cJSON_ArrayForEach(part, cJSON_GetObjectItem(work.root, "settings")) assert_editable(part);
            assert_string_equal(level_mend(&work).text, "");
            assert_true(draft_commit(&work, &error) && draft_is_saved(&work));
            draft_free(&work);
        }
        bundle_list_free(&lists[l]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(one_goal_makes_a_level_that_records_saves_and_scores),
        SCRATCH_TEST(a_solution_is_watched_tried_again_and_replaced_only_on_request),
        SCRATCH_TEST(steps_are_added_filled_reordered_and_deleted_by_mouse),
        SCRATCH_TEST(rules_and_guards_are_set_by_mouse),
        SCRATCH_TEST(the_goals_follow_what_is_renamed_or_deleted),
        SCRATCH_TEST(a_finding_leads_to_its_region),
        SCRATCH_TEST(a_doorway_has_its_own_width_open_or_shut),
        SCRATCH_TEST(every_bundled_level_has_its_fields_and_needs_no_mending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
