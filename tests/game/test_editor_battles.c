// Making battles in the editor: fighters, attacks, the goals of a battle, and the ways to play.
#include "game/drafter.h"
#include "game/editor/entries.h"
#include "game/editor/level.h"
#include "game/editor/ways.h"
#include "rules/defence/defence.h"

#define SMALL_FIELD "{'map': {'size': [900, 600]}, 'units': []}"
#define WIDE_FIELD "{'map': {'size': [3000, 2000]}, 'units': []}"
#define ARMIES                                                                                               \
    "{'map': {'size': [900, 600]}, 'units': [{'group': 'Foot', 'type': 'swords', 'at': [150, 200], "         \
    "'count': 4},"                                                                                           \
    " {'group': 'King', 'type': 'riders', 'at': [150, 400]},"                                                \
    " {'group': 'Foe', 'type': 'spears', 'team': 1, 'at': [700, 300], 'count': 4}]"

// Saves it, and edits what the file then holds.
static const scenario *reopen(editor *ed) {
    problem error;
    editor_save_to(ed, "saved.json");
    editor_file *file = editor_file_read("saved.json", &(map_options){0}, &error);
    REQUIRE(file);
    editor_take_file(ed, file, NULL);
    editor_file_free(file);
    settle(game_of(ed));
    assert_int_equal(ed->work.plan->warnings.count, 0);
    return ed->work.plan;
}

static void click_field(editor *ed, const char *label, int choice) {
    int row = field_row_of(ed, label);
    scroll_and_edit(ed, FIELDS[row].kind == FIELD_NUMBER ? EDIT_COUNT : EDIT_CHOICE,
                    field_choice(row, choice));
}

static void type_figure(editor *ed, const char *key, const char *text) {
    scroll_and_edit(ed, EDIT_FIELD, FIELD_COUNT + type_number_of(ed, key));
    press_control(ed, SDLK_a);
    type_text(ed, text);
    press_key(game_of(ed), SDLK_RETURN, 0);
}

static vec place_of(const editor *ed, item_kind kind, uint32_t index) {
    return item_shape(editor_sheet(ed), (item){kind, index}).at;
}

static void drag_site(editor *ed, item_kind kind, uint32_t index, vec to) {
    drag_on_sheet(ed, place_of(ed, kind, index), to);
    assert_true(vec_distance(place_of(ed, kind, index), to) <= 10);
}

static void choose_way(editor *ed, way_to_play way) {
    click_edit(ed, EDIT_TAB, PANEL_LEVEL);
    click_edit(ed, EDIT_WAY, (int)way);
    assert_int_equal(ways_present(ed), way);
}

static void fighters_are_placed_tuned_and_sent_to_attack(void **state) {
    (void)state;
    editor *ed = start_editing(SMALL_FIELD);
    click_edit(ed, EDIT_USE_UNITS, 0);
    click_edit(ed, EDIT_NEXT_TYPE, 1);
    click_on_sheet(ed, 200, 300);
    click_edit(ed, EDIT_NEXT_TYPE, 3);
    click_edit(ed, EDIT_NEXT_TEAM, 1);
    click_on_sheet(ed, 700, 300);
    click_edit(ed, EDIT_USE_SELECT, 0);
    click_on_sheet(ed, 200, 300);
    click_edit(ed, EDIT_ORDER, ENTRY_ATTACK);
    click_on_sheet(ed, 700, 300);
    click_on_sheet(ed, 700, 340);
    click_edit(ed, EDIT_ORDER, ENTRY_ATTACK_MOVE);
    click_on_sheet(ed, 400, 100);
    assert_contains(screen_text(game_of(ed)), "Attack-move at 0 s");
    click_edit(ed, EDIT_TAB, PANEL_TYPES);
    click_edit(ed, EDIT_SHOW_TYPE, 2);
    assert_true(type_number_at(ed, type_number_of(ed, "health")).range.initial ==
                (double)ed->roster.traits[0].combat.health);
    type_figure(ed, "damage", "33");
    const scenario *plan = reopen(ed);
    assert_string_equal(plan->type_names.names[plan->blocks[1].type.serial - 1], "archers");
    assert_true(plan->blocks[0].team == 0 && plan->blocks[1].team == 1 && plan->blocks[1].count == 12);
    assert_true(plan->traits[1].combat.weapon.damage == 33 &&
                plan->traits[1].combat.weapon.reach == ed->roster.traits[0].combat.weapon.reach);
    assert_int_equal(plan->event_count, 2);
    assert_int_equal(entry_verb_of(&plan->script[0]), ENTRY_ATTACK);
    assert_int_equal(entry_verb_of(&plan->script[1]), ENTRY_ATTACK_MOVE);
    app_destroy(game_of(ed));
}

static void a_plain_type_is_armed_and_disarmed(void **state) {
    (void)state;
    editor *ed = start_editing("{'map': {'size': [900, 600]}, 'types': {'guard': {}}}");
    click_edit(ed, EDIT_TAB, PANEL_TYPES);
    assert_false(type_number_at(ed, type_number_of(ed, "reach")).is_offered);
    type_figure(ed, "damage", "5");
    assert_true(type_number_at(ed, type_number_of(ed, "reach")).range.initial ==
                (double)ed->work.plan->traits[0].combat.weapon.reach);
    type_figure(ed, "reach", "50");
    scroll_and_edit(ed, EDIT_TYPE_RESET, type_number_of(ed, "damage"));
    assert_false(scenario_is_battle(ed->work.plan));
    app_destroy(game_of(ed));
}

static void a_deletion_spares_spawns_of_the_rosters_types(void **state) {
    (void)state;
    editor *ed = start_editing(
        ARMIES ", 'script': [{'do': 'spawn', 'group': 'Wave', 'type': 'archers', 'at': [800, 80]}]}");
    click_on_sheet(ed, 150, 400);
    press_key(game_of(ed), SDLK_DELETE, 0);
    assert_true(ed->work.plan->block_count == 2 && ed->work.plan->event_count == 1);
    app_destroy(game_of(ed));
}

static void a_battles_goals_are_set_and_follow_their_groups(void **state) {
    (void)state;
    editor *ed = start_editing(ARMIES "}");
    click_edit(ed, EDIT_USE_GOAL, 0);
    drag_on_sheet(ed, (vec){400, 200}, (vec){550, 400});
    click_field(ed, "No enemy may be in it", 1);
    click_edit(ed, EDIT_USE_SELECT, 0);
    click_edit(ed, EDIT_TAB, PANEL_GOALS);
    click_field(ed, "Last until second", 1);
    scroll_and_edit(ed, EDIT_DEFEAT, 0);
    click_field(ed, "Or only this team", 1);
    click_field(ed, "Only these groups", 2);
    scroll_and_edit(ed, EDIT_WARD, 0);
    click_edit(ed, EDIT_TAB, PANEL_LEVEL);
    click_field(ed, "Loss limit", 1);
    click_edit(ed, EDIT_TAB, PANEL_STARS);
    fill_in(ed, "Losses, at most", "1");
    click_field(ed, "Losses, at most", 0);
    click_on_sheet(ed, 700, 300);
    fill_in(ed, "Group", "Raiders");
    const scenario_goals *goals = &reopen(ed)->goals;
    assert_true(goals->steps[0].regions[0].must_be_clear &&
                goals->steps[0].until_ticks == 60 * MUSTER_TICKS_PER_SECOND);
    assert_string_equal(ed->work.plan->groups.names[goals->steps[0].defeat.groups.items[0]], "Raiders");
    assert_string_equal(ed->work.plan->groups.names[goals->wards[0].groups.items[0]], "King");
    assert_true(goals->loss_limit == 10 && goals->loss_pars[0] == 0);

    drag_on_sheet(ed, (vec){60, 330}, (vec){260, 470});
    press_key(game_of(ed), SDLK_DELETE, 0);
    click_on_sheet(ed, 700, 300);
    press_key(game_of(ed), SDLK_DELETE, 0);
    assert_true(ed->work.plan->goals.ward_count == 0 && ed->work.plan->goals.defeat_count == 0);
    press_control(ed, SDLK_z);
    assert_int_equal(ed->work.plan->goals.defeat_count, 1);
    app_destroy(game_of(ed));
}

static void suggested_losses_leave_room_for_the_win(void **state) {
    (void)state;
    for (uint32_t losses = 0; losses < 50; losses++) {
        suggested_pars suggested = solution_suggest_pars(600, 1);
        solution_suggest_losses(&suggested, losses);
        assert_true(losses <= suggested.loss_pars[1] && suggested.loss_pars[1] < suggested.loss_pars[0] &&
                    suggested.loss_pars[0] < suggested.loss_limit);
    }
}

static void a_skirmishs_sites_are_dragged_added_and_deleted(void **state) {
    (void)state;
    editor *ed = start_editing(WIDE_FIELD);
    choose_way(ed, WAY_SKIRMISH);
    uint32_t count = ed->work.plan->skirmish.def.point_count;
    click_edit(ed, EDIT_ADD_SITE, 0);
    fill_in(ed, "Name", "Mill");
    click_field(ed, "Radius", 1);
    click_field(ed, "Radius", 1);
    drag_site(ed, ITEM_POINT, count, (vec){1000, 300});
    drag_site(ed, ITEM_START, 1, (vec){2700, 900});
    click_field(ed, "The computer plays it as", 2);
    press_key(game_of(ed), SDLK_DELETE, 0);
    click_on_sheet(ed, place_of(ed, ITEM_POINT, 0).x, place_of(ed, ITEM_POINT, 0).y);
    press_key(game_of(ed), SDLK_DELETE, 0);
    const skirmish_plan *terms = &reopen(ed)->skirmish;
    assert_int_equal(terms->def.point_count, count);
    assert_string_equal(terms->point_names[count - 1], "Mill");
    assert_true(terms->def.points[count - 1].radius > SKIRMISH_USUAL_RADIUS && terms->strengths[1] == 2);
    choose_way(ed, WAY_SANDBOX);
    assert_true(ed->work.plan->is_sandbox && !ed->work.plan->skirmish.given);
    press_control(ed, SDLK_z);
    click_edit(ed, EDIT_PLAY, 0);
    assert_non_null(session_match(runs_play(&game_of(ed)->runs)));
    app_destroy(game_of(ed));
}

static void a_generated_map_has_walls_to_edit_and_takes_a_keep(void **state) {
    (void)state;
    editor *ed = start_editing("{'map': {'generate': {'seed': 7}}, 'units': []}");
    uint32_t walls = ed->work.plan->map.wall_count;
    level_show_item(ed, (item){ITEM_WALL, 0});
    press_key(game_of(ed), SDLK_DELETE, 0);
    choose_way(ed, WAY_DEFENCE);
    uint32_t count = item_count(editor_sheet(ed), ITEM_ENTRANCE);
    click_edit(ed, EDIT_ADD_SITE, 0);
    drag_site(ed, ITEM_ENTRANCE, count, (vec){900, 700});
    vec keep = vec_add(place_of(ed, ITEM_KEEP, 0), (vec){0, 100});
    drag_site(ed, ITEM_KEEP, 0, keep);
    click_on_sheet(ed, place_of(ed, ITEM_ENTRANCE, 0).x, place_of(ed, ITEM_ENTRANCE, 0).y);
    press_key(game_of(ed), SDLK_DELETE, 0);
    uint32_t grunt = 0;
    REQUIRE(name_table_find(&ed->work.plan->type_names, "grunt", &grunt));
    float health = ed->work.plan->traits[grunt].combat.health;
    click_edit(ed, EDIT_TAB, PANEL_TYPES);
    click_edit(ed, EDIT_SHOW_TYPE, (int)grunt + 1);
    type_figure(ed, "armour", "2");
    assert_int_equal(reopen(ed)->map.wall_count, walls - 1);
    assert_true(ed->work.plan->traits[grunt].combat.health == health &&
                ed->work.plan->traits[grunt].combat.armour == 2);
    assert_int_equal(ed->work.plan->defence->entrance_count, count);
    press_control(ed, SDLK_a); // the usual garrison has no entries to select
    assert_true(ed->work.plan->block_count > 0 && !chosen_has(ed, (item){ITEM_BLOCK, 0}));
    assert_true(vec_distance(place_of(ed, ITEM_KEEP, 0), keep) <= 10);
    choose_way(ed, WAY_LEVEL);
    assert_int_equal(item_count(editor_sheet(ed), ITEM_KEEP), 0);
    app_destroy(game_of(ed));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(fighters_are_placed_tuned_and_sent_to_attack),
        SCRATCH_TEST(a_plain_type_is_armed_and_disarmed),
        SCRATCH_TEST(a_deletion_spares_spawns_of_the_rosters_types),
        SCRATCH_TEST(a_battles_goals_are_set_and_follow_their_groups),
        SCRATCH_TEST(suggested_losses_leave_room_for_the_win),
        SCRATCH_TEST(a_skirmishs_sites_are_dragged_added_and_deleted),
        SCRATCH_TEST(a_generated_map_has_walls_to_edit_and_takes_a_keep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
