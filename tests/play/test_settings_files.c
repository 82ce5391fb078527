// Settings files: over a scenario, into a live session, and out of one.
#include "files/scenario/bundle.h"
#include "play/tuning_files.h"
#include "support/playing.h"

#include <sys/stat.h>

#define WORLD                                                                                                \
    "'map': {'size': [900, 400]}, 'settings': {'margin': 9, 'patience': 5}, 'types': {'tank': {'radius': "   \
    "20, 'speed': 60}},"                                                                                     \
    " 'units': [{'group': 'a', 'at': [99, 200], 'count': 4}, {'group': 'a', 'at': [200, 200], 'type': "      \
    "'tank'}]"
#define TUNED                                                                                                \
    "{'settings': {'margin': 4}, 'types': {'Tank': {'speed': 33}, '*': {'speed': 120, 'turn_rate': 90}, "    \
    "'ox': {}}}"

static muster_type_def type_at(const session *play, uint32_t index) {
    muster_type_def def;
    REQUIRE(muster_type_read(session_world(play), session_type_id(play, index), &def) == MUSTER_OK);
    return def;
}

static double setting(const session *play, const char *key) {
    return muster_setting_value(session_world(play), muster_setting_find(key));
}

static void assert_is_tuned(const session *play) {
    muster_type_def plain = type_at(play, 0), tank = type_at(play, 1);
    assert_true(setting(play, "margin") == 4 && setting(play, "patience") == 5);
    assert_true(plain.speed == 120 && plain.turn_rate == 90 && tank.speed == 33 && tank.turn_rate == 90 &&
                tank.radius == 20);
}

static session *start(const char *path) {
    problem error;
    session *play = session_create(must_load(path), &(session_options){.records = true}, &error);
    REQUIRE(play);
    return play;
}

static void assert_replay_is_tuned(session *play) {
    must_step(play, 5);
    FILE *stream = fopen("run.replay", "w");
    problem error;
    REQUIRE(stream && session_write_replay(play, stream, &error) && fclose(stream) == 0);
    session *again = start("run.replay");
    must_play_to_the_end(again);
    assert_null(session_divergence(again));
    assert_is_tuned(again);
    end_session(again);
}

static void a_scenario_names_its_file(void **state) {
    (void)state;
    REQUIRE(mkdir("levels", 0777) == 0);
    write_json("levels/tuned", TUNED);
    session *play = start(write_json("levels/play.json", "{" WORLD ", 'settings_file': 'tuned'}"));
    assert_is_tuned(play);
    const scenario *plan = session_scenario(play);
    assert_contains(plan->warnings.items[0].text, "levels/tuned: types.ox: is ignored");
    assert_string_equal(scenario_source(plan, 1), "levels/tuned");
    assert_replay_is_tuned(play);
    end_session(play);
}

static void a_live_session_is_tuned_and_saved(void **state) {
    (void)state;
    session *play = start(write_json("play.json", "{" WORLD "}"));
    must_step(play, 3);
    settings_file file;
    problem error;
    REQUIRE(settings_file_load(&file, write_json("tuned.json", TUNED), &(problem_list){0}, &error) &&
            session_use_settings_file(play, &file, &error));
    settings_file_free(&file);
    assert_is_tuned(play);
    assert_replay_is_tuned(play);
    FILE *stream = fopen("saved.json", "w");
    REQUIRE(stream);
    session_write_settings_file(play, stream);
    REQUIRE(fclose(stream) == 0);
    end_session(play);
    play = start(write_json("play.json", "{" WORLD ", 'settings_file': 'saved.json'}"));
    assert_int_equal(session_scenario(play)->warnings.count, 0);
    assert_is_tuned(play);
    end_session(play);
}

static void a_script_changes_only_the_keys_that_it_gives(void **state) {
    (void)state;
    session *play = start(write_json(
        "play.json",
        "{" WORLD ", 'default_type': {'speed': 70}, 'script': [{'do': 'change_type', 'looseness': 1},"
        " {'do': 'change_type', 'type': 'tank', 'priority': -3}, {'time': 1, 'do': 'change_type', 'radius': "
        "9}]}"));
    must_step(play, 60);
    assert_true(type_at(play, 0).speed == 70 && type_at(play, 0).looseness == 1 &&
                type_at(play, 1).speed == 60 && type_at(play, 1).priority == -3);
    problem error;
    assert_false(session_step(play, &error));
    assert_contains(error.text, "script[2]: a type's radius cannot change");
    end_session(play);
}

static void everyone_arrives_under_every_preset(void **state) {
    (void)state;
    bundle_list presets;
    problem error;
    REQUIRE(bundle_list_presets(&presets, &error) && presets.count == 3);
    for (size_t i = 0; i < presets.count; i++) {
        scenario *plan = must_load(MUSTER_SOURCE_FOLDER "/scenarios/yard.json");
        REQUIRE(scenario_use_settings_file(plan, presets.entries[i].path, &error) &&
                plan->warnings.count == 0);
        session *play = must_start(plan);
        must_play_to_the_end(play);
        assert_int_equal(muster_state_count(session_world(play), MUSTER_ARRIVED), 8);
        end_session(play);
    }
    bundle_list_free(&presets);
}

static void a_mistake_names_both_files(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{'settings': {'margin': -1}}", "play.json: settings_file: tuned.json: settings.margin: must be"},
        {"{'types': {'*': {'speed': 0}}}", "types.*.speed: must be"},
        {"{'types': {'a': {}, 'a': {}}}", "types.a: is given twice"},
        {"{'margin': 4}", "is no settings file"},
        {"{" WORLD "}", "is no settings file"},
    };
    write_json("play.json", "{" WORLD ", 'settings_file': 'tuned.json'}");
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        write_json("tuned.json", cases[i][0]);
        assert_contains(refusal_of("play.json"), cases[i][1]);
    }
}

static void the_command_line_takes_a_preset_and_then_single_settings(void **state) {
    (void)state;
    write_json("play.json", "{" WORLD "}");
    assert_int_equal(MUSTER("run", "play.json", "--set", "margin=7", "--settings", "heavy_column", "--record",
                            "run.replay")
                         .status,
                     0);
    session *play = start("run.replay");
    assert_true(setting(play, "margin") == 7 && type_at(play, 1).turn_rate > 0);
    end_session(play);
    assert_contains(MUSTER("run", "play.json", "--settings", "heavy").errors,
                    "heavy: is no file, and no preset: those are \"snappy_swarm\"");
    assert_contains(MUSTER("check", write_json("tuned.json", TUNED)).output, "tuned.json: settings file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_scenario_names_its_file),
        SCRATCH_TEST(a_live_session_is_tuned_and_saved),
        SCRATCH_TEST(a_script_changes_only_the_keys_that_it_gives),
        SCRATCH_TEST(everyone_arrives_under_every_preset),
        SCRATCH_TEST(a_mistake_names_both_files),
        SCRATCH_TEST(the_command_line_takes_a_preset_and_then_single_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
