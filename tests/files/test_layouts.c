// Reading the keys of formations: layouts, roles, zones, stances and the verbs that change them.
#include "support/playing.h"

#define MAP "'map': {'size': [600, 300]}"
#define SQUAD "'units': [{'group': 'a', 'at': [100, 150]}]"
#define MOVE(keys) SQUAD ", 'script': [{'do': 'move', 'group': 'a', 'to': [9, 9], " keys "}]"
#define PAIR "'layouts': {'pair': [{'id': 'l', 'at': [-20, 0]}, {'id': 'r', 'at': [20, 0]}]}"

static const char EVERYTHING[] =
    "{'map': {'size': [600, 300], 'zones': [{'rect': [9, 9, 50, 60], 'kind': 'Release'},"
    "                                       {'polygon': [[1, 1], [90, 1], [9, 80]], 'kind': 'reform'}]},"
    " 'types': {'rabble': {'looseness': 0.5}},"
    " 'layouts': {'escort': [{'id': 'lead', 'at': [0, 40]}, {'id': 'rear', 'at': [5, -40], 'role': 'medic'}],"
    "             'box': [{'id': 'only', 'at': [0, 0]}]},"
    " 'units': [{'group': 'a', 'at': [99, 99], 'commander': true, 'role': 'captain'},"
    "           {'group': 'b', 'at': [99, 199], 'optional': true, 'role': 'medic'}],"
    " 'script': [{'do': 'move', 'group': 'a', 'to': [9, 9], 'mode': 'formation', 'layout': 'Wedge',"
    "             'facing': 0, 'spacing': 40, 'width': 200},"
    "            {'do': 'layout', 'group': 'a', 'layout': 'escort'},"
    "            {'do': 'join', 'group': 'a', 'with': 'b'},"
    "            {'do': 'patrol', 'group': 'a', 'to': [9, 9], 'layout': 'box'}]}";

static void zones_layouts_and_duties_are_read(void **state) {
    (void)state;
    scenario *plan = must_load_json(EVERYTHING);
    REQUIRE(plan->warnings.count == 0 && plan->map.zone_count == 2 && plan->layout_names.count == 2);
    const muster_zone *zones = plan->map.zones;
    assert_true(zones[0].kind == MUSTER_ZONE_RELEASE && zones[0].shape.size.y == 60);
    assert_true(zones[1].kind == MUSTER_ZONE_REFORM && zones[1].shape.point_count == 3);
    assert_true(plan->types[0].looseness == 0.5F);
    const muster_slot_def *slots = plan->layouts[1].slots;
    assert_string_equal(slots[1].name, "rear");
    assert_true(slots[0].role == 0 && slots[1].at.x == 5 && slots[1].at.y == -40);
    const muster_block *blocks = plan->blocks;
    assert_true(blocks[0].commander && !blocks[0].optional && blocks[1].optional && !blocks[1].commander);
    assert_true(slots[1].role != 0 && blocks[1].role == slots[1].role && blocks[0].role != slots[1].role);
    scenario_free(plan);
}

static void stances_and_joins_are_read(void **state) {
    (void)state;
    scenario *plan = must_load_json(EVERYTHING);
    REQUIRE(plan->event_count == 4);
    muster_stance wedge = plan->script[0].command.stance;
    assert_true(wedge.layout.serial == MUSTER_LAYOUT_WEDGE && wedge.spacing == 40 && wedge.width == 200);
    assert_true(wedge.has_facing && wedge.facing == 0);
    assert_int_equal(plan->script[1].command.verb, MUSTER_DO_LAYOUT);
    assert_int_equal(plan->script[1].command.stance.layout.serial, MUSTER_LAYOUT_FIRST_DEFINED + 1);
    assert_true(plan->script[2].command.verb == MUSTER_DO_JOIN && plan->script[2].with == 2);
    muster_stance own_box = plan->script[3].command.stance;
    assert_true(own_box.layout.serial == MUSTER_LAYOUT_FIRST_DEFINED && !own_box.has_facing);
    scenario_free(plan);
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'layouts': {'v': [{'id': 'left', 'at': [0, 0]}, {'id': 'left', 'at': [40, 0]}]}",
         "layouts.v[1].id: slot \"left\" is given twice"},
        {"'layouts': {'v': [{'at': [0, 0]}]}", "layouts.v[0].id: is missing"},
        {"'layouts': {'v': [{'id': '', 'at': [0, 0]}]}", "layouts.v[0].id: is empty"},
        {"'layouts': {'v': [{'id': 'the_second_from_the_left_at_the_rear', 'at': [0, 0]}]}", "31 bytes"},
        {"'layouts': {'v': [{'id': 'a'}]}", "layouts.v[0].at: is missing"},
        {"'layouts': {'v': [{'id': 'a', 'at': [0, 0], 'role': 1}]}", "layouts.v[0].role: must be text"},
        {"'layouts': {'v': []}", "layouts.v: needs at least one slot"},
        {"'layouts': {'v': [{'id': 'a', 'at': [0, 0]}], 'v': []}", "layouts.v: "},
        {"'types': {'t': {'looseness': 2}}", "types.t.looseness: must be a number from 0 to the limit of 1"},
        {PAIR ", " MOVE("'layout': 'pear'"), "the nearest is \"pair\"; a built-in one is line, column"},
        {MOVE("'width': -1"), "script[0].width: must be"},
        {SQUAD ", 'script': [{'do': 'layout', 'group': 'a'}]", "script[0].layout: is missing"},
        {SQUAD ", 'script': [{'do': 'join', 'group': 'a'}]", "script[0].with: is missing"},
        {SQUAD ", 'script': [{'do': 'join', 'group': 'a', 'with': 'z'}]", "with: there is no group \"z\""},
        {"'expect': {'orders': [{'states': ['formed']}]}", "expect.orders[0].states[0]: must be"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *path = write_json("test.json", format_text("{" MAP ", %s}", cases[i][0]));
        assert_contains(refusal_of(path), cases[i][1]);
    }
    assert_contains(refusal_of(write_json("m.json", "{'size': [99, 99], 'zones': [{'circle': [9, 9, 9]}]}")),
                    "zones[0].kind: is missing");
}

static const char *write_layout_of(int slot_count) {
    const char *slots = "";
    for (int i = 0; i < slot_count; i++) slots = format_text("%s{'id': '%d', 'at': [%d, 0]},", slots, i, i);
    return write_json("test.json", format_text("{" MAP ", 'layouts': {'v': [%s]}}", slots));
}

static void the_limit_on_slots_is_exact(void **state) {
    (void)state;
    scenario_free(must_load(write_layout_of(MUSTER_MAX_SLOTS)));
    assert_contains(refusal_of(write_layout_of(MUSTER_MAX_SLOTS + 1)), "past the limit of 256");
}

static void a_key_with_no_effect_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {MOVE("'mode': 'shared', 'width': 90"), "script[0].width: is ignored, because the mode"},
        {PAIR ", " MOVE("'layout': 'pair', 'spacing': 50"), "script[0].spacing: is ignored"},
        {PAIR ", " MOVE("'layout': 'pair', 'width': 50"), "script[0].width: is ignored"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scenario *plan = must_load_json(format_text("{" MAP ", %s}", cases[i][0]));
        assert_int_equal(plan->warnings.count, 1);
        assert_contains(plan->warnings.items[0].text, cases[i][1]);
        scenario_free(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(zones_layouts_and_duties_are_read),   SCRATCH_TEST(stances_and_joins_are_read),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),      SCRATCH_TEST(the_limit_on_slots_is_exact),
        SCRATCH_TEST(a_key_with_no_effect_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
