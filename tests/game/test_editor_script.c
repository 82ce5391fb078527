// Editing the script on the time line and on the map, and editing types.
#include "game/drafter.h"
#include "game/editor/lanes.h"

#include <string.h>

#define YARD                                                                                                 \
    "{'map': {'size': [900, 600], 'walls': [{'rect': [400, 0, 40, 250]}, {'rect': [400, 350, 40, 250]},"     \
    " {'rect': [400, 250, 40, 100]}], 'areas': [{'rect': [600, 0, 100, 60], 'name': 'bog', 'cost': 3}]},"    \
    " 'types': {'ox': {'radius': 14}}, 'units': [{'group': 'a', 'at': [150, 300], 'count': 4},"              \
    " {'group': 'b', 'at': [700, 450], 'count': 2, 'type': 'ox'}]}"

static vec on_ruler(const editor *ed, double seconds) {
    return (vec){lanes_x_of(ed, seconds), lanes_places(ed).ruler.y + 4};
}

static vec in_lane(const editor *ed, int lane, double seconds) {
    return (vec){lanes_x_of(ed, seconds), box_centre(lane_box(ed, lane)).y};
}

static void set_playhead(editor *ed, double seconds) {
    click(game_of(ed), SDL_BUTTON_LEFT, on_ruler(ed, seconds), 1);
    assert_true(ed->script.playhead == seconds);
}

static void right_click(editor *ed, float x, float y) {
    click(game_of(ed), SDL_BUTTON_RIGHT, on_sheet(ed, x, y), 1);
}

static void order(editor *ed, muster_verb verb) {
    click_edit(ed, EDIT_ORDER, (int)verb);
}

static void a_script_made_by_mouse_plays(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    app *game = game_of(ed);
    set_playhead(ed, 2);
    click_on_sheet(ed, 420, 300);
    order(ed, MUSTER_DO_REMOVE_WALL);
    assert_true(has_label(game, "opens 2 s"));
    click_on_sheet(ed, 150, 300);
    right_click(ed, 300, 100);
    right_click(ed, 600, 300);
    hold_shift(game, true);
    right_click(ed, 800, 150);
    hold_shift(game, false);
    click_on_sheet(ed, 700, 450);
    order(ed, MUSTER_DO_SPAWN);
    order(ed, MUSTER_DO_PATROL);
    click_on_sheet(ed, 550, 520);
    assert_int_equal(ed->work.plan->event_count, 5); // the second right-click took the first one's place
    assert_int_equal(ed->work.plan->warnings.count, 0);
    press_key(game, SDLK_d, 0);
    assert_int_equal(muster_unit_count(runs_world(&game->runs)), 4);
    play_ticks(game, 14 * MUSTER_TICKS_PER_SECOND);
    assert_true(vec_distance(unit_of(game, 1).position, (vec){800, 150}) < 60);
    assert_true(unit_of(game, 5).radius == 14 && unit_of(game, 5).state == MUSTER_MOVING);
    app_destroy(game);
}

static void marks_and_ends_are_dragged(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    app *game = game_of(ed);
    click_on_sheet(ed, 150, 300);
    right_click(ed, 300, 100);
    hold_shift(game, true);
    right_click(ed, 300, 500);
    hold_shift(game, false);
    press_key(game, SDLK_t, 0);
    camera_settle(&ed->lens);
    drag_mouse(game, SDL_BUTTON_LEFT, in_lane(ed, 0, 0), in_lane(ed, 1, 7.2));
    assert_contains(ed->work.text,
                    "{\"time\": 7, \"do\": \"move\", \"group\": \"a\", \"to\": [300, 500], \"queue\": true}");
    drag_on_sheet(ed, (vec){300, 100}, (vec){203, 78});
    assert_contains(ed->work.text, "{\"time\": 7, \"do\": \"move\", \"group\": \"a\", \"to\": [200, 80]}");
    set_button(game, SDL_BUTTON_LEFT, in_lane(ed, 0, 7), true);
    move_mouse(game, in_lane(ed, 0, 20));
    press_key(game, SDLK_ESCAPE, 0);
    assert_true(entry_seconds(entry_chosen(ed)) == 7);
    set_playhead(ed, 12);
    press_control(ed, SDLK_d);
    assert_true(ed->work.plan->event_count == 3 && entry_seconds(entry_chosen(ed)) == 12);
    fill_in(ed, "Time, seconds", "500");
    click_edit(ed, EDIT_ZOOM_SCRIPT, 0);
    click_on_sheet(ed, 800, 200);
    click(game, SDL_BUTTON_LEFT, in_lane(ed, 0, 500), 1);
    press_key(game, SDLK_DELETE, 0);
    assert_true(ed->work.plan->event_count == 2 && !entry_chosen(ed) && ed->work.plan->script[1].tick == 420);
    app_destroy(game);
}

static void an_entry_goes_between_others_and_a_spawn_takes_its_orders_along(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    const double times[] = {2, 12, 7};
    click_on_sheet(ed, 150, 300);
    for (int i = 0; i < COUNT_OF(times); i++) {
        set_playhead(ed, times[i]);
        order(ed, MUSTER_DO_HOLD);
    }
    assert_true(entry_chosen(ed)->entry == 1 && entry_seconds(entry_chosen(ed)) == 7);
    set_playhead(ed, 20);
    click_on_sheet(ed, 700, 450);
    order(ed, MUSTER_DO_SPAWN);
    right_click(ed, 800, 200);
    drag_mouse(game_of(ed), SDL_BUTTON_LEFT, in_lane(ed, EVERY_LANE, 20), in_lane(ed, EVERY_LANE, 25));
    assert_true(entry_seconds(&ed->work.plan->script[4]) == 25 && ed->work.plan->warnings.count == 0);
    click_edit(ed, EDIT_UNSPAWN, 0);
    assert_true(ed->work.plan->block_count == 2 && ed->work.plan->blocks[1].count == 2);
    app_destroy(game_of(ed));
}

static void every_button_makes_an_entry_that_loads(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    click_on_sheet(ed, 150, 300);
    click_edit(ed, EDIT_MORE_ORDERS, 0);
    for (muster_verb verb = 0; verb < MUSTER_VERB_COUNT; verb++) {
        if (!verb_describe(verb).tip) continue;
        bool is_of_door = verb == MUSTER_DO_ADD_WALL || verb == MUSTER_DO_REMOVE_WALL;
        set_playhead(ed, 3);
        click_on_sheet(ed, is_of_door ? 420 : 135, 285);
        order(ed, verb);
        if (verb_describe(verb).aim) click_on_sheet(ed, verb == MUSTER_DO_SHUTTLE ? 420 : 700, 450);
        assert_true(entry_chosen(ed) && entry_chosen(ed)->command.verb == verb &&
                    entry_chosen(ed)->tick == 180);
        assert_int_equal(ed->work.plan->warnings.count, 0);
        press_key(game_of(ed), SDLK_ESCAPE, 0);
        press_control(ed, SDLK_z);
        assert_true(draft_is_saved(&ed->work));
    }
    app_destroy(game_of(ed));
}

static void the_script_follows_renaming_and_deleting(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    app *game = game_of(ed);
    set_playhead(ed, 5);
    click_on_sheet(ed, 420, 300);
    order(ed, MUSTER_DO_ADD_WALL);
    assert_true(has_label(game, "opens 0 s, shuts 5 s"));
    click_on_sheet(ed, 150, 300);
    order(ed, MUSTER_DO_FOLLOW);
    click_on_sheet(ed, 700, 450);
    click_on_sheet(ed, 720, 440);
    order(ed, MUSTER_DO_SPAWN);
    fill_in(ed, "Group", "herd");
    assert_contains(ed->work.text, "\"target\": \"herd\"");
    click_edit(ed, EDIT_TAB, PANEL_TYPES);
    click_edit(ed, EDIT_DELETE_TYPE, 0);
    assert_contains(last_notice(game), "1 block has the default type");
    press_key(game, SDLK_DELETE, 0);
    assert_contains(last_notice(game), "1 entry of the script went with it");
    click_on_sheet(ed, 420, 300);
    fill_in(ed, "Name", "gate");
    assert_true(ed->work.plan->event_count == 2 && !strstr(ed->work.text, "Door 1"));
    press_key(game, SDLK_DELETE, 0);
    assert_true(ed->work.plan->event_count == 0 && ed->work.plan->map.wall_count == 2);
    app_destroy(game);
}

static void every_number_of_a_type_is_set_by_mouse(void **state) {
    (void)state;
    editor *ed = start_editing(YARD);
    click_edit(ed, EDIT_TAB, PANEL_TYPES);
    fill_in(ed, "Type's name", "yak");
    click_edit(ed, EDIT_NEW_TYPE, 0);
    fill_in(ed, "Type's name", "zebu");
    for (int i = 0; i < type_number_count(ed); i++) {
        type_number number = type_number_at(ed, i);
        if (!number.row.key[0]) continue; // areas with no name
        action_id id = number.row.kind == FIELD_SWITCH ? EDIT_TYPE_SWITCH : EDIT_TYPE_SLIDE;
        scroll_and_edit(ed, id, i);
        box area = ui_area_of(&ed->screen->widgets, (action_request){id, i});
        if (id == EDIT_TYPE_SLIDE)
            drag_mouse(game_of(ed), SDL_BUTTON_LEFT, box_centre(area), (vec){box_right(area) - 15, 0});
        number = type_number_at(ed, i); // an area's name belongs to the plan, which is a new one
        if (type_number_value(ed, &number) == number.range.initial)
            fail_msg("%s is as it was", number.row.key);
    }
    const scenario *plan = ed->work.plan;
    assert_true(plan->types[0].radius == 14 && plan->types[1].radius > 30 && plan->types[1].ghost);
    assert_true(plan->traits[1].cost_count == 1 && plan->traits[1].setting_count == OWN_SETTING_COUNT);
    scroll_and_edit(ed, EDIT_SHOW_TYPE, 0);
    scroll_and_edit(ed, EDIT_FIELD, FIELD_COUNT + type_number_of(ed, "speed"));
    type_text(ed, "55");
    press_key(game_of(ed), SDLK_RETURN, 0);
    assert_true(ed->work.plan->default_type.speed == 55);
    click_edit(ed, EDIT_TYPE_RESET, type_number_of(ed, "speed"));
    assert_true(ed->work.plan->default_type.speed == 100);
    app_destroy(game_of(ed));
}

static void entries_without_a_button_are_shown_and_moved_whole(void **state) {
    (void)state;
    editor *ed = start_editing("{'map': {'size': [900, 600], 'walls': [{'rect': [400, 0, 40, 250]}]}, "
                               "'units': [{'group': 'a', 'at': [99, 99]}],"
                               " 'script': [{'time': 0, 'do': 'set', 'key': 'mode', 'value': 'shared'},"
                               " {'time': 3, 'do': 'define_type', 'name': 'ox', 'radius': 12}, {'time': 6, "
                               "'do': 'change_type', 'speed': 9},"
                               " {'time': 9, 'do': 'move', 'units': [0], 'line': [[50, 50], [50, 200]]}, "
                               "{'time': 12, 'do': 'remove_wall', 'wall': 0},"
                               " {'time': 15, 'do': 'add_wall', 'circle': [600, 300, 40]}, {'time': 18, "
                               "'do': 'Approach', 'group': 'a', 'team': 1}]}");
    const char *const shown[] = {"shared", "radius",   "speed", "[[50,50],[50,200]]",
                                 "wall",   "Centre x", "Team"};
    for (uint32_t i = 0; i < LENGTH_OF(shown); i++) {
        cJSON *before = cJSON_Duplicate(entry_node(ed, i), true);
        drag_mouse(game_of(ed), SDL_BUTTON_LEFT, in_lane(ed, EVERY_LANE, 3 * i),
                   in_lane(ed, EVERY_LANE, 3 * i + 1));
        ed->screen->widgets.scrolls[SCROLL_EDITOR_SIDE].offset = 1000;
        screen_text(game_of(ed));
        assert_contains(screen_text(game_of(ed)), shown[i]);
        tree_set(before, "time", cJSON_CreateNumber(3 * i + 1));
        assert_true(cJSON_Compare(before, entry_node(ed, i), true));
        cJSON_Delete(before);
    }
    app_destroy(game_of(ed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_script_made_by_mouse_plays),
        SCRATCH_TEST(marks_and_ends_are_dragged),
        SCRATCH_TEST(an_entry_goes_between_others_and_a_spawn_takes_its_orders_along),
        SCRATCH_TEST(every_button_makes_an_entry_that_loads),
        SCRATCH_TEST(the_script_follows_renaming_and_deleting),
        SCRATCH_TEST(every_number_of_a_type_is_set_by_mouse),
        SCRATCH_TEST(entries_without_a_button_are_shown_and_moved_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
