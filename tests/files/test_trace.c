// The trace's numbers and rows.
#include "files/output/trace.h"
#include "support/playing.h"

#include <string.h>

static void assert_formats_like_printf(float value) {
    char ours[32], theirs[32];
    *trace_format_decimal(ours, value) = '\0';
    REQUIRE(snprintf(theirs, sizeof theirs, "%.3f", value) > 0);
    assert_string_equal(ours, strcmp(theirs, "-0.000") == 0 ? "0.000" : theirs);
}

static void numbers_round_as_printf_does(void **state) {
    (void)state;
    static const float edges[] = {0, -0.0004F, 0.0625F, 0.1875F, 9.9996F, -12.5F, 65536, 1e14F};
    for (size_t i = 0; i < LENGTH_OF(edges); i++) assert_formats_like_printf(edges[i]);
    uint32_t seed = 3;
    for (int i = 0; i < 100000; i++) {
        assert_formats_like_printf((float)(int32_t)next_random(&seed) / (float)(1U << (12 + i % 20)));
    }
}

static const char *trace_of(const session *play) {
    output_file output;
    problem error;
    REQUIRE(output_open(&output, "trace.csv", &error));
    trace_writer *trace = trace_create(&output, &error);
    REQUIRE(trace && trace_write(trace, session_world(play), &error) && output_commit(&output, &error));
    trace_destroy(trace);
    return read_file("trace.csv");
}

static void rows_are_of_living_units_in_order(void **state) {
    (void)state;
    scenario *plan = must_load_json(
        "{'map': {'size': [600, 300]}, 'units': [{'group': 'a', 'at': [500.25, 250], 'heading': -90},"
        " {'group': 'b', 'at': [300, 150]}, {'group': 'c', 'at': [50, 50]}],"
        " 'script': [{'do': 'remove', 'group': 'b'}, {'do': 'move', 'group': 'c', 'to': [200, 50]}]}");
    session *play = must_start(plan);
    assert_string_equal(trace_of(play), "tick,unit,x,y,state,goal_x,goal_y,heading\n"
                                        "0,0,500.250,250.000,idle,,,270.000\n"
                                        "0,1,300.000,150.000,idle,,,0.000\n"
                                        "0,2,50.000,50.000,idle,,,0.000\n");
    must_step(play, 30);
    assert_contains(trace_of(play), "heading\n30,0,500.250,250.000,idle,,,270.000\n30,2,");
    assert_contains(trace_of(play), ",moving,200.000,50.000,");
    session_destroy(play);
    scenario_free(plan);
}

static void a_crowd_is_longer_than_the_buffer(void **state) {
    (void)state;
    scenario *plan =
        must_load_json("{'map': {'size': [2400, 2400]}, 'units': [{'at': [1200, 1200], 'count': 5000}]}");
    session *play = must_start(plan);
    unsigned long rows = 0;
    for (const char *line = strchr(trace_of(play), '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        assert_int_equal(strtoul(line + strlen("0,"), NULL, 10), rows++);
    }
    assert_int_equal(rows, 5000);
    session_destroy(play);
    scenario_free(plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(numbers_round_as_printf_does),
        SCRATCH_TEST(rows_are_of_living_units_in_order),
        SCRATCH_TEST(a_crowd_is_longer_than_the_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
