// Files of each released format version, which are never edited, still open whole.
#include "cli/results.h"

static const char *format_1(const char *name) {
    return format_text("%s/tests/cli/format_1/%s", MUSTER_SOURCE_FOLDER, name);
}

// A key that is no longer known would be a warning, and so fail a strict check.
static void every_key_of_version_1_is_known(void **state) {
    (void)state;
    with_status(0, MUSTER("check", "--strict", format_1("scenario.json"), format_1("map.json"),
                          format_1("settings.json"), format_1("level.json")));
}

static void a_scenario_of_version_1_plays_with_its_map_and_settings(void **state) {
    (void)state;
    const char *report = with_status(0, MUSTER("run", format_1("scenario.json"), "--no-expect", "--report",
                                               "-", "--record", "run"))
                             .output;
    assert_true(number_at(report, "orders/#") == 5 && number_at(report, "units/arrived") == 2);
    const char *replay = read_file("run");
    assert_true(number_at(replay, "settings/gate_turn") == 21 &&
                number_at(replay, "types/scout/speed") == 110);
    assert_true(number_at(replay, "map/walls/#") == 3 && number_at(replay, "map/areas/#") == 1);
    assert_true(number_at(replay, "map/zones/#") == 1 && number_at(replay, "map/links/#") == 1);
}

static void a_level_of_version_1_is_solved(void **state) {
    (void)state;
    const char *report =
        with_status(0, MUSTER("run", format_1("level.json"), "--solution", "--no-expect", "--report", "-"))
            .output;
    assert_true(number_at(report, "goals/stars") == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_key_of_version_1_is_known),
        SCRATCH_TEST(a_scenario_of_version_1_plays_with_its_map_and_settings),
        SCRATCH_TEST(a_level_of_version_1_is_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
