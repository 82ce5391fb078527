// Reading scenarios: every key, the warnings, and the refusals.
#include "files/map/document.h"
#include "support/playing.h"

#include <string.h>

#define MAP "'map': {'size': [600, 300]}"
#define SQUAD "'units': [{'group': 'a', 'at': [100, 150]}]"

static const char EVERYTHING[] =
    "{'version': 1, 'Name': 'All of it', 'description': '100%s', " MAP ", 'duration': 20.5,"
    " 'settings': {'mode': 'Shared', 'patience': 5},"
    " 'types': {'scout': {'radius': 6}, 'tank': {'radius': 25, 'speed': 70, 'acceleration': 90}},"
    " 'units': [{'group': 'a', 'at': [100, 150], 'count': 4.0, 'columns': 4, 'spacing': 0, 'heading': -90},"
    "           {'group': 'b', 'at': [300, 150], 'type': 'Tank'}, {'group': 'a', 'at': [9, 9], 'type': "
    "null}],"
    " 'script': [{'time': 2, 'do': 'Move', 'group': ['c', 'A'], 'to': [500, 140], 'mode': 'allocation', "
    "'queue': true},"
    "            {'time': 1, 'do': 'spawn', 'group': 'c', 'at': [50, 50]},"
    "            {'time': 2, 'do': 'freeze', 'group': 'b', 'seconds': 1.5},"
    "            {'time': 0.0251, 'do': 'knockback', 'group': 'b', 'by': [-8, 3]}],"
    " 'expect': {'arrived': 6, 'within': 9, 'orders': [{'short': false}]}}";

static double setting_of(const scenario *plan, const char *key) {
    uint32_t i = 0;
    while (i < plan->setting_count && plan->settings[i].setting != muster_setting_find(key)) i++;
    REQUIRE(i < plan->setting_count);
    return plan->settings[i].value;
}

static void only_the_map_is_required(void **state) {
    (void)state;
    scenario *plan = must_load_json("{" MAP "}");
    assert_false(plan->is_bare_map || plan->expect.given);
    assert_string_equal(plan->name, "test");
    assert_string_equal(plan->description, "");
    assert_int_equal(plan->duration_ticks, 300 * 60);
    scenario_free(plan);
}

static void the_heading_and_the_units_are_read(void **state) {
    (void)state;
    scenario *plan = must_load_json(EVERYTHING);
    assert_int_equal(plan->warnings.count, 0);
    assert_string_equal(plan->name, "All of it");
    assert_string_equal(plan->description, "100%s");
    assert_int_equal(plan->duration_ticks, 1230);
    assert_true(setting_of(plan, "patience") == 5);
    assert_true(plan->types[0].speed == 100 && plan->types[1].radius == 25 &&
                plan->types[1].acceleration == 90);
    REQUIRE(plan->block_count == 3);
    const muster_block *blocks = plan->blocks;
    assert_true(blocks[0].count == 4 && blocks[0].columns == 4 && blocks[0].spacing == 0 &&
                blocks[0].heading == -90);
    assert_true(blocks[1].count == 1 && blocks[1].spacing < 0 && blocks[1].type.serial == 2 &&
                blocks[1].tag == 1);
    assert_true(blocks[2].tag == 0 && blocks[2].type.serial == 0);
    assert_true(plan->expect.in_state[MUSTER_ARRIVED] == 6 && plan->expect.in_state[MUSTER_IDLE] < 0);
    assert_true(plan->expect.within == 9 && plan->expect.orders[0].outcome.is_short == 0 &&
                plan->expect.orders[0].outcome.result < 0);
    scenario_free(plan);
}

static void the_script_is_sorted_by_tick_and_then_file_order(void **state) {
    (void)state;
    scenario *plan = must_load_json(EVERYTHING);
    REQUIRE(plan->event_count == 4);
    static const uint32_t entries[] = {3, 1, 0, 2}, ticks[] = {2, 60, 120, 120};
    for (int i = 0; i < 4; i++)
        assert_true(plan->script[i].entry == entries[i] && plan->script[i].tick == ticks[i]);
    const scenario_event *move = &plan->script[2];
    assert_true(move->command.verb == MUSTER_DO_MOVE && move->command.queue && move->command.to.y == 140);
    assert_int_equal(move->command.mode, MUSTER_MODE_ALLOCATION);
    assert_true(move->members.group_count == 2 && move->members.groups[0] == 2 &&
                move->members.groups[1] == 0);
    assert_true(plan->script[0].command.by.x == -8 && plan->script[3].command.seconds == 1.5F);
    scenario_free(plan);
}

static void surprises_get_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'units': [{'at': [9, 9], 'cuont': 4}]",
         "test.json: units[0]: unknown key \"cuont\" is ignored; the nearest known key is \"count\""},
        {"'settings': {'tolerance': 2}", "\"arrival_tolerance\""},
        {"'expect': {'arived': 2}", "\"arrived\""},
        {"'units': [{'at': [700, 9]}]", "units[0].at: [700, 9] is outside the map"},
        {SQUAD ", 'script': [{'time': 400, 'do': 'stop', 'group': 'a'}]", "script[0].time: is not before"},
        {"'script': [{'do': 'stop', 'group': 'b'}, {'do': 'spawn', 'group': 'b', 'at': [9, 9]}]",
         "only later"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scenario *plan = must_load_json(format_text("{" MAP ", %s}", cases[i][0]));
        assert_int_equal(plan->warnings.count, 1);
        assert_contains(plan->warnings.items[0].text, cases[i][1]);
        scenario_free(plan);
    }
}

static const char *refusal_with(const char *members) {
    return refusal_of(write_json("test.json", format_text("{" MAP ", %s}", members)));
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'version': 2", "test.json: version: is 2"},
        {"'name': 5", "name: must be text"},
        {"'duration': 86401", "24 hours"},
        {"'units': {}", "units: must be a list"},
        {"'units': [null]", "units[0]: must be an object"},
        {"'units': [{}]", "units[0].at: is missing"},
        {"'units': [{'at': [9, 9], 'count': 4, 'Count': 5}]", "units[0].Count: is given twice"},
        {"'units': [{'at': [9, 9], 'count': 1e999}]", "units[0].count: must be a whole number"},
        {"'units': [{'at': [9, 9], 'count': 2.5}]", "not 2.5"},
        {"'units': [{'at': [9, 9], 'count': '4'}]", "not the text \"4\""},
        {"'units': [{'at': [9, 1e300]}]", "units[0].at[1]: must be"},
        {"'units': [{'at': [9, 9], 'count': 600000}, {'at': [9, 9], 'count': 600000}]", "limit of 1000000"},
        {"'types': {'tank': {}}, 'units': [{'at': [9, 9], 'type': 'tnak'}]",
         "no type \"tnak\"; the nearest is \"tank\""},
        {"'types': {'dot': {'radius': 0}}", "types.dot.radius: must be a number from 2"},
        {"'types': {'jet': {'speed': 3001}}", "limit of 3000"},
        {"'types': {'a': {}, 'a': {}}", "types.a: the type \"a\" is given twice"},
        {"'settings': {'mode': 'swarm'}", "settings.mode: must be shared, allocation"},
        {"'settings': {'max_rings': 1.5}", "settings.max_rings: must be a whole number"},
        {SQUAD ", 'script': [{'do': 'walk', 'group': 'a'}]", "script[0].do: must be"},
        {SQUAD ", 'script': [{'do': 'stop', 'gruop': 'a'}]",
         "script[0].group: is missing; is \"gruop\" meant"},
        {SQUAD ", 'script': [{'do': 'stop', 'group': ['a', 'zulu']}]",
         "script[0].group[1]: there is no group \"zulu\""},
        {SQUAD ", 'script': [{'do': 'stop', 'group': []}]", "script[0].group: must be a name"},
        {SQUAD ", 'script': [{'do': 'move', 'group': 'a', 'to': [9]}]",
         "script[0].to: must be [x, y], not a list of 1"},
        {SQUAD ", 'script': [{'do': 'freeze', 'group': 'a'}]", "script[0].seconds: is missing"},
        {SQUAD ", 'script': [{'time': -1, 'do': 'stop', 'group': 'a'}]", "script[0].time: must be"},
        {"'expect': {'orders': [{'result': 'won'}]}", "expect.orders[0].result: must be"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) assert_contains(refusal_with(cases[i][0]), cases[i][1]);
    assert_contains(refusal_of(write_json("test.json", "{'mpa': 'x'}")), "map: is missing; is \"mpa\" meant");
    assert_contains(refusal_of(write_json("test.json", "[1]")), "test.json: must be an object");
}

static void the_limits_on_radii_are_checked_without_a_bake(void **state) {
    (void)state;
    const char *types = "'t': {'radius': 99}", *units = "{'at': [9, 9], 'type': 't'}";
    for (int i = 0; i < MUSTER_MAX_RADII; i++) {
        types = format_text("%s, 't%d': {'radius': %d}", types, i, i + 2);
        units = format_text("%s, {'at': [9, 9], 'type': 't%d'}", units, i);
    }
    assert_contains(refusal_with(format_text("'types': {%s}, 'units': [%s]", types, units)),
                    "units[16].type: a radius of 17 passes the limit of 16");
    write_json("test.json", "{'map': {'size': [65536, 9]}, 'types': {'t': {'radius': 7}},"
                            " 'units': [{'at': [9, 9], 'type': 't'}]}");
    assert_contains(refusal_of("test.json"), "limit of 1/8192");
}

static void a_setting_from_text_replaces_the_files(void **state) {
    (void)state;
    scenario *plan = must_load_json("{" MAP ", 'settings': {'patience': 5}}");
    problem error;
    assert_true(scenario_set(plan, "Patience", "1.5", &error));
    assert_true(plan->setting_count == 1 && setting_of(plan, "patience") == 1.5);
    assert_false(scenario_set(plan, "patience", "nan", &error));
    assert_contains(error.text, "patience: must be a number");
    assert_false(scenario_set(plan, "margn", "1", &error));
    assert_contains(error.text, "the nearest is \"margin\"");
    scenario_free(plan);
}

// The sanitizers are the other half of this test.
static void a_damaged_file_loads_or_is_refused_by_name(void **state) {
    (void)state;
    static const char letters[] = "{}[],:'\\/*-.0129etn \n\xFF";
    uint32_t seed = 7, refused = 0;
    for (int round = 0; round < 2000; round++) {
        char *text = format_text("%s", EVERYTHING);
        text[next_random(&seed) % strlen(text)] = letters[next_random(&seed) % sizeof letters];
        problem error;
        scenario *plan = scenario_load(write_json("test.json", text), &error);
        if (!plan) assert_contains(error.text, "test.json: ");
        if (!plan) assert_null(strstr(error.text, "out of memory"));
        refused += !plan;
        scenario_free(plan);
    }
    assert_in_range(refused, 1000, 1999);
}

static void comments_are_noticed(void **state) {
    (void)state;
    static const char *const texts[] = {"{'size': [9, 9], 'name': 'a // b # c'}", "{'size': [9, 9]} // a",
                                        "{/* a */ 'map': {'size': [9, 9]}}"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        document opened;
        problem error;
        REQUIRE(document_open(&opened, write_json("test.json", texts[i]), NULL, &error));
        assert_true(opened.has_comments == (i > 0));
        document_close(&opened);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(only_the_map_is_required),
        SCRATCH_TEST(the_heading_and_the_units_are_read),
        SCRATCH_TEST(the_script_is_sorted_by_tick_and_then_file_order),
        SCRATCH_TEST(surprises_get_a_warning),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),
        SCRATCH_TEST(the_limits_on_radii_are_checked_without_a_bake),
        SCRATCH_TEST(a_setting_from_text_replaces_the_files),
        SCRATCH_TEST(a_damaged_file_loads_or_is_refused_by_name),
        SCRATCH_TEST(comments_are_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
