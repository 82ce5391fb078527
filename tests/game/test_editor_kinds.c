// Editing kinds of wall, and what a type passes and is.
#include "game/drafter.h"

// A wall across the map, with a gap 60 wide that wall 2 fills.
#define FORT                                                                                                 \
    "{'map': {'size': [900, 600], 'walls': [{'rect': [400, 0, 40, 270]}, {'rect': [400, 330, 40, 270]},"     \
    " {'rect': [400, 270, 40, 60]}, {'rect': [650, 200, 60, 60], 'id': 'hut', 'look': 'house'}]},"           \
    " 'types': {'guard': {}, 'raider': {}}, 'units': [{'group': 'a', 'at': [150, 300], 'type': 'guard'}],"   \
    " 'script': [{'do': 'approach', 'group': 'a', 'wall': 'hut'},"                                           \
    " {'time': 20, 'do': 'shuttle', 'group': 'a', 'walls': ['hut', 0]}]}"

enum { GATE_CHOICE = 3, FIRST_KIND = 1 };

static editor *start_with_a_gate(void) {
    editor *ed = start_editing(FORT);
    click_on_sheet(ed, 420, 300);
    click_edit(ed, EDIT_WALL_KIND, GATE_CHOICE);
    click_on_sheet(ed, 150, 300);
    scroll_and_edit(ed, EDIT_SHOW_TYPE, 1);
    scroll_and_edit(ed, EDIT_PASS, FIRST_KIND);
    return ed;
}

static void a_gate_lets_through_the_type_that_passes_it(void **state) {
    (void)state;
    editor *ed = start_with_a_gate();
    assert_contains(ed->work.text, "\"kind\": \"gate\"");
    assert_true(has_label(game_of(ed), "60 wide: only guard"));
    press_control(ed, SDLK_z);
    assert_true(ed->work.plan->traits[0].pass_count == 0 && !has_label(game_of(ed), "60 wide: only guard"));
    press_key(game_of(ed), SDLK_z, KMOD_LCTRL | KMOD_LSHIFT);
    app *game = game_of(ed);
    press_key(game, SDLK_d, 0);
    play_ticks(game, 10 * MUSTER_TICKS_PER_SECOND);
    assert_true(unit_of(game, 1).in_reach);
    app_destroy(game);
}

static void types_and_the_script_follow_new_names(void **state) {
    (void)state;
    editor *ed = start_with_a_gate();
    fill_in(ed, "Type's name", "raider");
    assert_contains(last_notice(game_of(ed)), "needs a name of its own");
    fill_in(ed, "Type's name", "warden");
    click_on_sheet(ed, 420, 300);
    fill_in(ed, "Kind", "postern");
    click_on_sheet(ed, 680, 230);
    fill_in(ed, "Name", "hall");
    const char *const parts[] = {"\"passes\": [\"postern\"]", "\"type\": \"warden\"", "\"wall\": \"hall\"",
                                 "[\"hall\", 0]"};
    for (int i = 0; i < COUNT_OF(parts); i++) assert_contains(ed->work.text, parts[i]);
    assert_int_equal(ed->work.plan->warnings.count, 0);
    app_destroy(game_of(ed));
}

static void land_lies_under_all_else_and_boats_have_no_say_on_it(void **state) {
    (void)state;
    editor *ed = start_editing(
        "{'map': {'size': [900, 600], 'walls': [{'rect': [200, 0, 40, 270]}, {'rect': [200, 330, 40, 270]},"
        " {'rect': [0, 0, 600, 600], 'kind': 'land'}]}, 'types': {'foot': {'passes': 'land'}, 'boat': {}},"
        " 'units': [{'at': [400, 300], 'type': 'foot'}]}");
    move_mouse(game_of(ed), on_sheet(ed, 220, 300));
    assert_true(has_label(game_of(ed), "60 wide: all fit"));
    click_on_sheet(ed, 220, 100);
    assert_true(ed->chosen_count == 1 && ed->chosen[0].index == 0);
    drag_on_sheet(ed, (vec){350, 250}, (vec){450, 350});
    assert_true(ed->chosen_count == 1 && ed->chosen[0].kind == ITEM_BLOCK);
    click_on_sheet(ed, 500, 150);
    drag_on_sheet(ed, (vec){500, 150}, (vec){550, 150});
    assert_true(ed->work.plan->map.walls[2].at.x == 50);
    app_destroy(game_of(ed));
}

static void type_in(editor *ed, const char *key, const char *text) {
    scroll_and_edit(ed, EDIT_FIELD, FIELD_COUNT + type_number_of(ed, key));
    type_text(ed, text);
    press_key(game_of(ed), SDLK_RETURN, 0);
}

static void a_new_type_is_saved_with_all_its_keys(void **state) {
    (void)state;
    editor *ed = start_with_a_gate();
    click_edit(ed, EDIT_TAB, PANEL_SELECTION);
    scroll_and_edit(ed, EDIT_NEW_TYPE, 0);
    type_in(ed, "layer", "300");
    assert_contains(last_notice(game_of(ed)), "from 0 to the limit of 255");
    type_in(ed, "layer", "2");
    type_in(ed, "patience", "8");
    type_in(ed, "arrival_tolerance", "6");
    type_in(ed, "repath_cooldown", "2");
    scroll_and_edit(ed, EDIT_TYPE_SWITCH, TYPE_KEY_GHOST);
    scroll_and_edit(ed, EDIT_PASS, -1);
    scroll_and_edit(ed, EDIT_PASS, FIRST_KIND);
    save_as(ed, "fort.json");
    scenario *plan = must_load("fort.json");
    uint32_t type = plan->blocks[0].type.serial - 1;
    const type_traits *traits = &plan->traits[type];
    assert_string_equal(plan->type_names.names[type], "type_1");
    assert_true(plan->types[type].layer == 2 && plan->types[type].ghost && traits->setting_count == 3);
    assert_true(traits->pass_count == 1 && traits->passes[0] == MUSTER_EVERY_KIND);
    assert_true(plan->traits[0].pass_count == 1 && plan->map.wall_kinds[2] == FIRST_KIND &&
                plan->event_count == 2);
    scenario_free(plan);
    app_destroy(game_of(ed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_gate_lets_through_the_type_that_passes_it),
        SCRATCH_TEST(types_and_the_script_follow_new_names),
        SCRATCH_TEST(land_lies_under_all_else_and_boats_have_no_say_on_it),
        SCRATCH_TEST(a_new_type_is_saved_with_all_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
