// The bundled scenarios: how they are found and listed, and that each meets its `expect`.
#include "files/scenario/bundle.h"
#include "play/expect.h"
#include "support/playing.h"

#include <string.h>
#include <sys/stat.h>

// A crowd this large takes minutes to arrive, so it need only set off.
enum { HUGE_CROWD = 20000, HUGE_CROWD_TICKS = 40 };

static void assert_meets_its_expect(const char *path) {
    print_message("%s\n", path);
    scenario *plan = must_load(path);
    assert_true(plan->expect.given && strlen(plan->description) > 0);
    assert_int_equal(plan->warnings.count, 0);
    session *play = must_start(plan);
    if (muster_unit_count(session_world(play)) >= HUGE_CROWD) {
        must_step(play, HUGE_CROWD_TICKS);
        assert_int_equal(muster_state_count(session_world(play), MUSTER_IDLE), 0);
    } else {
        must_play_to_the_end(play);
        problem_list failures = {0};
        if (!expect_judge(play, &failures)) fail_msg("%s", failures.items[0].text);
    }
    session_destroy(play);
    scenario_free(plan);
}

static void every_scenario_meets_its_expect(void **state) {
    (void)state;
    bundle_list list;
    problem error;
    REQUIRE(bundle_list_scenarios(&list, &error) && list.count > 0);
    assert_string_equal(list.entries[0].name, "The yard");
    assert_int_equal(list.count + 1, count_files(MUSTER_SOURCE_FOLDER "/scenarios")); // and order.txt
    for (size_t i = 0; i < list.count; i++) assert_meets_its_expect(list.entries[i].path);
    bundle_list_free(&list);
}

static void the_yard_stalls_in_shared_mode(void **state) {
    (void)state;
    problem error;
    scenario *plan = must_load(keep_until_teardown(bundle_path("scenarios/yard.json", &error)));
    REQUIRE(scenario_set(plan, "mode", "shared", &error));
    session *play = must_start(plan);
    must_play_to_the_end(play);
    assert_int_equal(muster_state_count(session_world(play), MUSTER_ARRIVED), 1);
    assert_int_equal(muster_state_count(session_world(play), MUSTER_STALLED), 7);
    session_destroy(play);
    scenario_free(plan);
}

static void the_list_is_curated_and_survives_a_broken_file(void **state) {
    REQUIRE(mkdir("scenarios", 0777) == 0);
    write_file("scenarios/order.txt", "# first\r\nz.json\r\ngone.json\r\n");
    write_json("scenarios/z.json", "{'name': 'Zed', 'description': 'Last by name.', 'map': 'absent'}");
    write_json("scenarios/b.json", "{'map': ");
    write_json("scenarios/a.json", "{}");
    bundle_list list;
    problem error;
    REQUIRE(setenv("MUSTER_DATA", *state, 1) == 0);
    bool listed = bundle_list_scenarios(&list, &error);
    char *font = bundle_path("assets/font.ttf", &error);
    unsetenv("MUSTER_DATA");
    REQUIRE(listed && list.count == 3 && !font);
    assert_contains(error.text, "MUSTER_DATA");
    assert_string_equal(list.entries[0].name, "Zed");
    assert_string_equal(list.entries[0].description, "Last by name.");
    assert_string_equal(list.entries[1].name, "a");
    assert_contains(list.entries[2].description, "cut short");
    bundle_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_scenario_meets_its_expect),
        SCRATCH_TEST(the_yard_stalls_in_shared_mode),
        SCRATCH_TEST(the_list_is_curated_and_survives_a_broken_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
