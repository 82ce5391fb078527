// Formations through the built program: the report's record of them, and the messages for bad layouts.
#include "cli/results.h"

#include <math.h>

#define TRIO                                                                                                 \
    "[{'id': 'lead \\'1\\'', 'at': [0, 40]}, {'id': 'left', 'at': [-40, 0]},"                                \
    " {'id': 'aid', 'at': [40, 0], 'role': 'medic'}]"

// Units 0 and 1 are group a, and unit 2 is the medic. All three march east in `layout`. Unit 3 stays.
static const char *write_march(const char *layout, const char *walls, const char *more_script) {
    return write_json(
        "march.json",
        format_text("{'map': {'size': [1000, 400], 'walls': [%s]}, 'settings': {'mode': 'formation'},"
                    " 'layouts': {'mine': %s}, 'units': [{'group': 'a', 'at': [100, 200], 'count': 2},"
                    " {'group': 'm', 'at': [100, 150], 'role': 'medic'}, {'group': 'r', 'at': [200, 330]}],"
                    " 'script': [{'do': 'move', 'group': ['a', 'm'], 'to': [800, 200], 'layout': 'mine',"
                    " 'facing': 0}%s]}",
                    walls, layout, more_script));
}

static const char *order_of(const char *path) {
    return field(with_status(0, MUSTER("run", path, "--report", "-")).output, "orders/0");
}

static void the_report_has_the_life_cycle_and_the_counters(void **state) {
    (void)state;
    const char *order = order_of(write_march(TRIO, "", ""));
    static const char *const states[] = {"\"validating\"", "\"forming\"", "\"moving_formed\"", "\"arrived\""};
    assert_true(number_at(order, "states/#") == 4);
    for (int i = 0; i < 4; i++)
        assert_string_equal(field(order, format_text("states/%d/state", i)), states[i]);
    assert_true(number_at(order, "states/2/tick") < number_at(order, "states/3/tick"));
    assert_string_equal(field(order, "layout"), "\"mine\"");
    double writes = number_at(order, "target_writes");
    assert_true(writes >= 3 && writes * 20 < number_at(order, "member_ticks"));
    assert_true(number_at(order, "route_changes") <= writes);
}

static void the_report_has_the_evidence_for_each_slot(void **state) {
    (void)state;
    const char *order = order_of(
        write_march(TRIO, "{'circle': [800, 250, 20]}", ", {'do': 'set', 'key': 'slot_reach', 'value': 0}"));
    assert_true(number_at(order, "scattered") == 1);
    assert_true(number_at(order, "slots/#") == 3);
    assert_contains(field(order, "slots"), "\"lead \\\"1\\\"\"");
    assert_true(number_at(order, "slots/0/moved") == 0 && number_at(order, "slots/1/moved") == 0);
    const char *medic = field(order, "slots/2");
    assert_string_equal(field(medic, "slot"), "\"aid\"");
    assert_string_equal(field(medic, "wanted"), "[800,240]");
    double x = number_at(medic, "place/0"), y = number_at(medic, "place/1");
    assert_true(hypot(x - 800, y - 250) >= 30);
    assert_true(fabs(number_at(medic, "moved") - hypot(x - 800, y - 240)) < 0.01);
}

static void a_refused_formation_keeps_its_evidence(void **state) {
    (void)state;
    const char *refuse = ", {'do': 'set', 'key': 'unreachable', 'value': 'refuse'}";
    const char *order = order_of(write_march(TRIO, "{'rect': [500, 0, 20, 400]}", refuse));
    assert_true(number_at(order, "slots/#") == 3 && number_at(order, "reassignments/#") == 0);
    assert_string_equal(field(order, "slots/2/wanted"), "[800,240]");
    for (int i = 0; i < 3; i++) assert_string_equal(field(order, format_text("slots/%d/place", i)), "null");
    // Only the medic is cut off.
    order = order_of(write_march(TRIO, "{'rect': [130, 0, 10, 180]}, {'rect': [0, 170, 140, 10]}", refuse));
    assert_string_equal(field(order, "states/1/state"), "\"failed\"");
    assert_string_equal(field(order, "slots/0/place"), field(order, "slots/0/wanted"));
    assert_string_equal(field(order, "slots/2/place"), "null");
}

static void the_report_has_a_releases_trigger_and_who_is_through(void **state) {
    (void)state;
    const char *door = "{'rect': [400, 0, 20, 180]}, {'rect': [400, 220, 20, 180]}";
    const char *order = order_of(write_march(TRIO, door, ""));
    assert_string_equal(field(order, "trigger"), "\"clearance\"");
    assert_string_equal(field(order, "through"), "[0,1,2]");
    order = order_of(write_march(TRIO, door, ", {'time': 2, 'do': 'freeze', 'group': 'm', 'seconds': 99}"));
    assert_string_equal(field(order, "through"), "[0,1]");
}

static void the_report_has_every_reassignment(void **state) {
    (void)state;
    const char *order = order_of(write_march(TRIO, "",
                                             ", {'time': 2, 'do': 'layout', 'group': 'a', 'layout': 'line'},"
                                             " {'time': 3, 'do': 'join', 'group': 'r', 'with': 'a'},"
                                             " {'time': 4, 'do': 'remove', 'group': 'm'}"));
    const char *changes = field(order, "reassignments");
    assert_contains(changes, "\"revision\":1,\"cause\":\"order\",\"unit\":2,\"slot\":\"aid\"");
    assert_contains(changes, "{\"tick\":121,\"revision\":2,\"cause\":\"layout\",\"unit\":2,\"slot\":\"");
    assert_contains(changes, "\"revision\":3,\"cause\":\"member_joined\",\"unit\":3,\"slot\":\"");
    assert_contains(changes, "\"revision\":4,\"cause\":\"member_lost\",\"unit\":2,\"slot\":null");
    assert_true(number_at(order, "revision") == 4 && number_at(order, "slots/#") == 3);
    assert_string_equal(field(order, "layout"), "\"line\"");
}

static void check_and_run_name_the_bad_slot(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[{'id': 'a', 'at': [0, 0]}, {'id': 'b', 'at': [9, 0]}, {'id': 'c', 'at': [90, 0]}]",
         "slot \"b\" is too close to \"a\""},
        {"[{'id': 'a', 'at': [0, 0]}, {'id': 'b', 'at': [40, 0]}]", "only 2 slots, the last being \"b\""},
        {"[{'id': 'a', 'at': [0, 0]}, {'id': 'b', 'at': [40, 0], 'role': 'cook'}, {'id': 'c', 'at': [80, "
         "0]}]",
         "slot \"b\" has a role that no member has"},
    };
    with_status(0, MUSTER("check", "--strict", write_march(TRIO, "", "")));
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const char *path = write_march(cases[i][0], "", "");
        const char *warning = with_status(0, MUSTER("check", path)).errors;
        assert_contains(warning, "march.json: script[0].layout: \"mine\": ");
        assert_contains(warning, cases[i][1]);
        assert_string_equal(with_status(0, MUSTER("run", path, "--ticks", "1")).errors, warning);
        with_status(2, MUSTER("check", "--strict", path));
    }
}

static void a_member_with_no_slot_waits(void **state) {
    (void)state;
    const char *path = write_march("[{'id': 'a', 'at': [0, 0]}, {'id': 'b', 'at': [40, 0]}]", "", "");
    const char *report = with_status(0, MUSTER("run", path, "--report", "-")).output;
    assert_string_equal(field(report, "orders/0/allocation"), "\"partial\"");
    assert_true(number_at(report, "units/waiting") == 1 && number_at(report, "units/arrived") == 2);
}

static void joining_a_group_in_no_formation_gets_a_warning(void **state) {
    (void)state;
    const char *path = write_march(TRIO, "", ", {'do': 'join', 'group': 'a', 'with': 'r'}");
    assert_contains(with_status(0, MUSTER("run", path, "--ticks", "1")).errors,
                    "script[1].with: \"r\": that group is in no formation");
}

static void expected_states_can_fail(void **state) {
    (void)state;
    const char *path = write_json(
        "test.json", "{'map': {'size': [600, 300]}, 'units': [{'group': 'a', 'at': [99, 99]}],"
                     " 'script': [{'do': 'move', 'group': 'a', 'to': [500, 99], 'mode': 'formation'}],"
                     " 'expect': {'orders': [{'states': ['forming']}]}}");
    assert_contains(with_status(1, MUSTER("run", path)).errors,
                    "states: expected [forming], and found [forming, moving_formed, arrived]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_report_has_the_life_cycle_and_the_counters),
        SCRATCH_TEST(the_report_has_the_evidence_for_each_slot),
        SCRATCH_TEST(a_refused_formation_keeps_its_evidence),
        SCRATCH_TEST(the_report_has_a_releases_trigger_and_who_is_through),
        SCRATCH_TEST(the_report_has_every_reassignment),
        SCRATCH_TEST(check_and_run_name_the_bad_slot),
        SCRATCH_TEST(a_member_with_no_slot_waits),
        SCRATCH_TEST(joining_a_group_in_no_formation_gets_a_warning),
        SCRATCH_TEST(expected_states_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
