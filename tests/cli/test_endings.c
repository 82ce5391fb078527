// How each order's journeys ended, and the limit on a route, through the built program.
#include "cli/results.h"

#include <stdio.h>
#include <string.h>

#define MOVE(keys) "{'do': 'move', 'group': 'a', 'to': [900, 150]" keys "}"

static const char *write_script(const char *script) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{'map': {'size': [1000, 300]}, 'units': [{'group': 'a', 'at': [99, 150], 'count': 3}],"
                   " 'script': [%s]}",
                   script);
    return write_json("play.json", text);
}

static const char *report_of(const char *path) {
    return with_status(0, MUSTER("run", path, "--report", "-")).output;
}

static void the_report_counts_each_way_that_a_journey_ended(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {MOVE(""), "{\"arrived\":3}"},
        {MOVE(", 'route_limit': 1200"), "{\"arrived\":3}"},
        {MOVE(", 'route_limit': 300"), "{\"too_far\":3}"},
        {MOVE(", 'route_limit': 300, 'mode': 'formation'"), "{\"too_far\":3}"},
        {MOVE("") ", {'time': 1, 'do': 'stop', 'group': 'a'}", "{\"cancelled\":3}"},
        {MOVE("") ", {'time': 1, 'do': 'remove', 'units': [0]}", "{\"arrived\":2,\"gone\":1}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(field(report_of(write_script(cases[i][0])), "orders/0/endings"), cases[i][1]);
}

static void those_who_leave_count_as_arrived_and_their_rows_end(void **state) {
    (void)state;
    const char *path = write_script(MOVE(", 'within': 40, 'then': 'remove'")), *report = report_of(path);
    assert_string_equal(field(report, "orders/0/endings"), "{\"arrived\":3}");
    assert_true(number_at(report, "units/total") == 0 && number_at(report, "orders/0/within") == 40);
    assert_true(number_at(report, "score/arrived") == 3 && number_at(report, "score/sent") == 3);
    const char *trace = with_status(0, MUSTER("run", path, "--trace", "-")).output;
    assert_true(strstr(trace, "\n300,2,") && !strstr(trace, "\n540,"));
}

static void an_approach_is_among_the_orders(void **state) {
    (void)state;
    const char *report =
        report_of(write_script("{'do': 'approach', 'units': [0], 'target': [2], 'reach': 5}"));
    assert_string_equal(field(report, "orders/0/do"), "\"approach\"");
    assert_true(number_at(report, "orders/0/reach") == 5 &&
                number_at(report, "orders/0/endings/arrived") == 1);
}

static void a_replay_keeps_the_route_limit(void **state) {
    (void)state;
    with_status(0, MUSTER("run", write_script(MOVE(", 'route_limit': 300")), "--record", "run.replay"));
    assert_string_equal(field(report_of("run.replay"), "orders/0/endings"), "{\"too_far\":3}");
}

static void a_negative_route_limit_is_refused(void **state) {
    (void)state;
    assert_contains(with_status(2, MUSTER("check", write_script(MOVE(", 'route_limit': -1")))).errors,
                    "script[0].route_limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_report_counts_each_way_that_a_journey_ended),
        SCRATCH_TEST(those_who_leave_count_as_arrived_and_their_rows_end),
        SCRATCH_TEST(an_approach_is_among_the_orders),
        SCRATCH_TEST(a_replay_keeps_the_route_limit),
        SCRATCH_TEST(a_negative_route_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
