// Files of each released format version, which are never edited, still open whole.
#include "cli/results.h"
#include "muster.h"

#include <cJSON.h>
#include <string.h>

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

static const char *const SIMULATION_1 = MUSTER_SOURCE_FOLDER "/tests/play/simulation_1.replay";

static void a_replay_of_simulation_1_plays_all_its_commands_and_says_where_it_differs(void **state) {
    (void)state;
    program_result result = with_status(0, MUSTER("run", SIMULATION_1, "--report", "report.json"));
    assert_contains(result.errors, "recorded by version 1 of the simulation");
    assert_contains(result.errors, "the result may differ");
    assert_contains(result.errors, format_text("warning: %s: the replay diverges at tick", SIMULATION_1));
    assert_contains(result.output, "600 ticks (10.00 s), 26 units");
    assert_true(number_at(read_file("report.json"), "orders/#") == 4);
}

// Writes the replay with one text replaced.
static const char *edited(const char *path, const char *old, const char *new) {
    const char *text = read_file(path), *at = strstr(text, old);
    REQUIRE(at);
    return write_file("edited.replay",
                      format_text("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static const char *as_of_this_version(const char *path) {
    return edited(path, "\"simulation\": 1", format_text("\"simulation\": %d", MUSTER_SIMULATION_VERSION));
}

static void the_same_divergence_fails_a_replay_of_this_version(void **state) {
    (void)state;
    const char *errors = with_status(1, MUSTER("run", as_of_this_version(SIMULATION_1))).errors;
    assert_contains(errors, "the replay diverges at tick");
    assert_null(strstr(errors, "warning"));
}

static void only_an_old_replay_goes_on_past_a_refused_command(void **state) {
    (void)state;
    const char *crowded = edited(SIMULATION_1, "\"count\": 2}", "\"count\": 9000}");
    program_result result = with_status(0, MUSTER("run", crowded, "--report", "report.json"));
    assert_contains(result.errors, "the replay goes on without it");
    assert_true(number_at(read_file("report.json"), "orders/#") == 4);
    with_status(2, MUSTER("run", as_of_this_version(crowded)));
}

// ---- Release 1.1, which added keys to version 1 of each format ----------------------------------------

static const char *release_1_1(const char *name) {
    return format_text("%s/tests/cli/release_1_1/%s", MUSTER_SOURCE_FOLDER, name);
}

static void every_key_of_release_1_1_is_known(void **state) {
    (void)state;
    static const char *const NAMES[] = {"scenario", "map",      "settings", "level",
                                        "battle",   "skirmish", "defence"};
    for (size_t i = 0; i < LENGTH_OF(NAMES); i++)
        with_status(0, MUSTER("check", "--strict", release_1_1(format_text("%s.json", NAMES[i]))));
}

static void a_map_of_release_1_1_is_written_back_whole(void **state) {
    (void)state;
    const char *map = read_file(release_1_1("map.json"));
    const char *again = with_status(0, MUSTER("convert", release_1_1("map.json"), "-")).output;
    static const char *const PARTS[] = {"size", "walls", "areas", "zones", "links"};
    for (size_t i = 0; i < LENGTH_OF(PARTS); i++)
        assert_string_equal(field(again, PARTS[i]), field(map, PARTS[i]));
}

static void scenarios_of_release_1_1_play(void **state) {
    (void)state;
    with_status(0, MUSTER("run", release_1_1("scenario.json"), "--no-expect", "--settings",
                          release_1_1("settings.json"), "--record", "run"));
    const char *replay = read_file("run");
    assert_true(number_at(replay, "settings/narrow_to") == 3 &&
                number_at(replay, "types/scout/echelon") == 2);
    assert_true(number_at(replay, "types/wisp/layer") == 1);
    program_result result = with_status(
        0, MUSTER("run", release_1_1("level.json"), "--solution", "--no-expect", "--report", "-"));
    assert_true(number_at(result.output, "goals/stars") == 3);
    static const char *const MATCHES[] = {"skirmish", "defence"};
    for (size_t i = 0; i < LENGTH_OF(MATCHES); i++) {
        result =
            with_status(0, MUSTER("run", release_1_1(format_text("%s.json", MATCHES[i])), "--report", "-"));
        assert_contains(field(result.output, "match/kind"), MATCHES[i]);
        assert_string_equal(field(result.output, "match/over"), "true");
    }
}

// While the simulation is of version 2, one that diverges fails. That pins the rules as well as the movement.
static void replays_of_simulation_2_play_to_their_ends(void **state) {
    (void)state;
    static const struct {
        const char *name, *length;
    } REPLAYS[] = {{"scenario.replay", "396 ticks"},
                   {"battle.replay", "1525 ticks"},
                   {"sandbox.replay", "600 ticks"},
                   {"skirmish.replay", "1200 ticks"},
                   {"defence.replay", "600 ticks"}};
    for (size_t i = 0; i < LENGTH_OF(REPLAYS); i++) {
        const char *summary = with_status(0, MUSTER("run", release_1_1(REPLAYS[i].name))).output;
        assert_contains(summary, REPLAYS[i].length);
        if (muster_simulation_version() == 2) assert_contains(summary, "as recorded");
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a report nests only a few levels deep
static void assert_has_all_of(const cJSON *now, const cJSON *then, bool has_same_values) {
    int index = 0;
    for (const cJSON *old = then->child; old; old = old->next, index++) {
        const cJSON *found =
            old->string ? cJSON_GetObjectItem(now, old->string) : cJSON_GetArrayItem(now, index);
        const char *name = old->string ? old->string : "an entry of a list";
        if (!found || found->type != old->type) fail_msg("%s is gone, or is of another kind", name);
        REQUIRE(found);
        if (has_same_values && !old->child && !cJSON_Compare(found, old, true))
            fail_msg("%s has changed", name);
        assert_has_all_of(found, old, has_same_values && strcmp(name, "timing") != 0);
    }
}

// Muster never reads a report, so the promise is to those who do: keys are only ever added.
static void a_report_has_all_that_it_had_in_release_1_1(void **state) {
    (void)state;
    cJSON *then = cJSON_Parse(read_file(release_1_1("report.json")));
    cJSON *now =
        cJSON_Parse(with_status(0, MUSTER("run", release_1_1("battle.replay"), "--report", "-")).output);
    REQUIRE(then && now);
    assert_has_all_of(now, then, muster_simulation_version() == 2);
    cJSON_Delete(then);
    cJSON_Delete(now);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_key_of_version_1_is_known),
        SCRATCH_TEST(a_scenario_of_version_1_plays_with_its_map_and_settings),
        SCRATCH_TEST(a_level_of_version_1_is_solved),
        SCRATCH_TEST(a_replay_of_simulation_1_plays_all_its_commands_and_says_where_it_differs),
        SCRATCH_TEST(the_same_divergence_fails_a_replay_of_this_version),
        SCRATCH_TEST(only_an_old_replay_goes_on_past_a_refused_command),
        SCRATCH_TEST(every_key_of_release_1_1_is_known),
        SCRATCH_TEST(a_map_of_release_1_1_is_written_back_whole),
        SCRATCH_TEST(scenarios_of_release_1_1_play),
        SCRATCH_TEST(replays_of_simulation_2_play_to_their_ends),
        SCRATCH_TEST(a_report_has_all_that_it_had_in_release_1_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
