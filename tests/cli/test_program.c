// The built program, run as a user would: exit statuses, messages and output files.
#include "cli/results.h"
#include "files/scenario/bundle.h"
#include "muster.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *write_scenario(const char *more) {
    return write_json("play.json",
                      format_text("{'name': 'Say \\'100%%s\\'\\n\u00DC', 'map': {'size': [600, 300], "
                                  "'walls': [{'circle': [300, 150, 40]}]},"
                                  " 'units': [{'group': 'a', 'at': [100, 150], 'count': 4}],"
                                  " 'script': [{'do': 'move', 'group': 'a', 'to': [500, 150]}]%s}",
                                  more));
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    assert_contains(with_status(0, MUSTER("--help")).output, "muster check FILE...");
    assert_contains(with_status(0, MUSTER("--version")).output, "muster " MUSTER_VERSION);
    assert_contains(with_status(0, MUSTER("check", "-h")).output, "--strict");
    assert_contains(with_status(0, MUSTER("help", "run")).output, "--trace-every");
    const char *help = with_status(0, MUSTER("run", "--help")).output;
    for (int i = 0; i < muster_setting_count(); i++) assert_contains(help, muster_setting_describe(i)->key);
}

static void bad_usage_exits_2_and_says_why(void **state) {
    (void)state;
    write_scenario("");
    static const char *const cases[][8] = {
        {"name a scenario", "run"},
        {"name at least one file", "check"},
        {"the nearest command is run", "rnu", "play.json"},
        {"--only must be build, march", "bench", "--only", "stroll"},
        {"one file at a time", "play.json", "play.json"},
        {"is a second", "run", "play.json", "other.json"},
        {"the nearest is --report", "run", "play.json", "--reprot", "x"},
        {"two dashes", "run", "play.json", "-report", "x"},
        {"is the input", "run", "play.json", "--record", "play.json"},
        {"--quiet takes no value", "run", "play.json", "--quiet=1"},
        {"--ticks needs a value", "run", "play.json", "--ticks"},
        {"--ticks must be a whole number", "run", "play.json", "--ticks", "-1"},
        {"--ticks must be a whole number", "run", "play.json", "--ticks", "12x"},
        {"--trace-every must be", "run", "play.json", "--trace-every=0"},
        {"KEY=VALUE", "run", "play.json", "--set", "margin"},
        {"the nearest is \"margin\"", "run", "play.json", "--set", "margn=1"},
        {"shared, allocation", "run", "play.json", "--mode", "swarm"},
        {"needs a file name", "run", "play.json", "--report", "--quiet"},
        {"is the input", "run", "play.json", "--report", "./play.json"},
        {"two outputs", "run", "play.json", "--report", "x", "--trace", "x"},
        {"absent.json: cannot be opened", "run", "absent.json"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        program_result result = with_status(2, program_wait(program_start(cases[i] + 1)));
        assert_contains(result.errors, cases[i][0]);
        assert_string_equal(result.output, "");
    }
    assert_int_equal(count_files("."), 1);
}

static void the_report_on_standard_output_is_only_json(void **state) {
    (void)state;
    const char *report = with_status(0, MUSTER("run", write_scenario(""), "--report", "-")).output;
    assert_string_equal(field(report, "name"), "\"Say \\\"100%s\\\"\\n\u00DC\"");
    assert_string_equal(field(report, "units/total"), "4");
    assert_string_equal(field(report, "units/arrived"), "4");
    assert_string_equal(field(report, "units/jumping"), "0");
    assert_string_equal(field(report, "orders/0/mode"), "\"allocation\"");
    assert_string_equal(field(report, "orders/0/result"), "\"arrived\"");
    assert_string_equal(field(report, "orders/0/short"), "false");
    assert_int_equal(strlen(field(report, "hash")), 18);
    assert_contains(field(report, "timing/step_ms"), "\"p99\"");
    const char *again =
        with_status(0, MUSTER("run", "play.json", "--report", "/dev/stdout", "--threads", "3")).output;
    assert_string_equal(field(again, "hash"), field(report, "hash"));
}

static void options_replace_the_files_settings(void **state) {
    (void)state;
    write_scenario(", 'settings': {'mode': 'allocation', 'max_rings': 5}");
    assert_contains(with_status(0, MUSTER("run", "play.json", "--mode", "shared")).output, "stalled");
    assert_contains(with_status(0, MUSTER("run", "--set", "max_rings=0", "play.json")).output,
                    "1 arrived, 3 waiting");
    with_status(0, MUSTER("run", "play.json", "--ticks", "1000", "--report", "report.json"));
    assert_string_equal(field(read_file("report.json"), "ticks"), "1000");
}

static const char *traced_ticks(const char *ticks, const char *every) {
    const char *trace =
        with_status(0, MUSTER("run", "play.json", "--ticks", ticks, "--trace-every", every, "--trace", "-"))
            .output;
    const char *found = "";
    for (const char *line = strchr(trace, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        char *rest;
        long tick = strtol(line, &rest, 10);
        if (strncmp(rest, ",0,", 3) == 0) found = format_text("%s%ld ", found, tick);
    }
    return found;
}

static void the_trace_has_the_first_every_nth_and_the_last_tick(void **state) {
    (void)state;
    write_scenario("");
    assert_string_equal(traced_ticks("25", "10"), "0 10 20 25 ");
    assert_string_equal(traced_ticks("20", "10"), "0 10 20 ");
    assert_string_equal(traced_ticks("0", "1"), "0 ");
}

static void an_unmet_expect_exits_1_and_is_reported(void **state) {
    (void)state;
    with_status(0, MUSTER("run", write_scenario(", 'expect': {'arrived': 4}")));
    write_scenario(", 'expect': {'arrived': 3}");
    assert_contains(with_status(1, MUSTER("run", "play.json", "--report", "report.json")).errors,
                    "play.json: expect.arrived: expected 3, and found 4");
    assert_string_equal(field(read_file("report.json"), "expect/met"), "false");
    assert_string_equal(with_status(0, MUSTER("run", "play.json", "--no-expect", "-q")).output, "");
}

static void a_failed_run_changes_no_output(void **state) {
    (void)state;
    write_file("kept", "old");
    write_json(
        "late.json",
        "{'map': {'size': [99, 99]}, 'script': [{'time': 1, 'do': 'spawn', 'at': [9, 9], 'count': 99}]}");
    assert_contains(with_status(2, MUSTER("run", "late.json", "--trace", "kept", "--report", "new")).errors,
                    "script[0]");
    assert_contains(
        with_status(2, MUSTER("run", write_scenario(""), "--report", "kept", "--trace", "no/trace")).errors,
        "no/trace: cannot be written");
    assert_contains(
        with_status(2, MUSTER("run", "play.json", "--trace", "kept", "--report", "/dev/full")).errors,
        "No space left");
    assert_string_equal(read_file("kept"), "old");
    assert_int_equal(count_files("."), 3);
}

static void an_interrupted_run_leaves_nothing_behind(void **state) {
    (void)state;
    REQUIRE(mkfifo("pipe", 0600) == 0);
    int process = program_start((const char *[]){"run", write_scenario(""), "--ticks", "5000000", "--report",
                                                 "report.json", "--trace", "pipe", NULL});
    FILE *trace = fopen("pipe", "r");
    REQUIRE(trace && fgetc(trace) == 't'); // it is running, and cannot finish while the pipe is full
    REQUIRE(kill(process, SIGTERM) == 0);
    while (fgetc(trace) != EOF) continue;
    REQUIRE(fclose(trace) == 0);
    with_status(-SIGTERM, program_wait(process));
    assert_int_equal(count_files("."), 2);
}

static void a_screenshot_needs_no_display(void **state) {
    (void)state;
    with_status(0, MUSTER("run", write_scenario(""), "--ticks", "90", "--screenshot", "shot.png"));
    assert_memory_equal(read_file("shot.png"), "\x89PNG", 4);
}

static void check_goes_through_every_file(void **state) {
    (void)state;
    write_file("level", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
    write_json("full.json", "{'map': 'level', 'units': [{'at': [9, 9], 'count': 50}]}");
    program_result result = with_status(2, MUSTER("check", "full.json", "level", write_scenario("")));
    assert_contains(result.errors, "full.json: units[0]: ");
    assert_contains(result.output, "level: Moving AI map\n  map     64 x 32, 1 wall");
    assert_contains(result.output, "4 in 1 group");
    assert_contains(with_status(0, MUSTER("check", write_scenario(", 'duraton': 9"))).errors, "\"duration\"");
    with_status(2, MUSTER("check", "--strict", "play.json"));
}

static void a_follow_is_reported_with_its_target(void **state) {
    (void)state;
    write_json("play.json", "{'map': {'size': [600, 300]}, 'units': [{'group': 'a', 'at': [99, 99]}, "
                            "{'group': 'b', 'at': [300, 99]}],"
                            " 'script': [{'do': 'follow', 'group': 'a', 'target': 'b', 'range': 50}, "
                            "{'time': 1, 'do': 'remove', 'group': 'b'}],"
                            " 'expect': {'idle': 1, 'orders': [{'result': 'target_lost'}]}}");
    const char *orders = field(with_status(0, MUSTER("run", "play.json", "--report", "-")).output, "orders");
    assert_contains(orders, "\"do\":\"follow\"");
    assert_contains(orders, "\"range\":50,\"target\":1}");
}

static void a_replay_is_checked_unless_its_settings_are_changed(void **state) {
    (void)state;
    write_json("play.json",
               "{'map': {'size': [600, 300]}, 'units': [{'group': 'a', 'at': [99, 99], 'count': 4}],"
               " 'script': [{'do': 'move', 'group': 'a', 'to': [300, 99]}]}");
    with_status(0, MUSTER("run", "play.json", "--set", "margin=9", "--record", "run.replay"));
    assert_contains(with_status(0, MUSTER("run", "run.replay")).output, "4 arrived; as recorded");
    assert_contains(with_status(0, MUSTER("check", "--strict", "run.replay")).output,
                    "run.replay: replay \"play\"");
    assert_contains(with_status(0, MUSTER("run", "run.replay", "--mode", "shared")).errors,
                    "it is not checked");
    char *text = read_file("run.replay"), *goal = strstr(text, "[300, 99]");
    REQUIRE(goal);
    goal[1] = '1';
    assert_contains(with_status(1, MUSTER("run", write_file("run.replay", text))).errors,
                    "run.replay: the replay diverges at tick");
}

// With so little patience a few stall in the crowd, alone or in a ring, and it goes on without them.
static void stragglers_of_a_horde_try_again(void **state) {
    (void)state;
    problem error;
    const char *horde = keep_until_teardown(bundle_path("scenarios/horde.json", &error));
    assert_contains(with_status(0, MUSTER("run", horde, "--set", "patience=0.3")).output, "1500 arrived");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_replay_is_checked_unless_its_settings_are_changed),
        SCRATCH_TEST(stragglers_of_a_horde_try_again),
        SCRATCH_TEST(a_follow_is_reported_with_its_target),
        SCRATCH_TEST(help_and_version_go_to_standard_output),
        SCRATCH_TEST(bad_usage_exits_2_and_says_why),
        SCRATCH_TEST(the_report_on_standard_output_is_only_json),
        SCRATCH_TEST(options_replace_the_files_settings),
        SCRATCH_TEST(the_trace_has_the_first_every_nth_and_the_last_tick),
        SCRATCH_TEST(an_unmet_expect_exits_1_and_is_reported),
        SCRATCH_TEST(a_failed_run_changes_no_output),
        SCRATCH_TEST(an_interrupted_run_leaves_nothing_behind),
        SCRATCH_TEST(a_screenshot_needs_no_display),
        SCRATCH_TEST(check_goes_through_every_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
