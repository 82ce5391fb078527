// Writing a scenario for an editor: every bundled file comes back as the same run.
#include "files/bundle.h"
#include "files/scenario_writer.h"
#include "support/playing.h"

enum { TICKS = 45, MOST_UNITS = 500 };

static char *text_of(const scenario *plan) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    problem error;
    REQUIRE(stream && scenario_write_authored(stream, plan, &error) && fclose(stream) == 0);
    return keep_until_teardown(text);
}

static uint64_t hash_of(const scenario *plan) {
    uint32_t units = 0;
    for (uint32_t i = 0; i < plan->block_count; i++) units += plan->blocks[i].count;
    if (units > MOST_UNITS) return units;
    session *play = must_start(plan);
    must_step(play, TICKS);
    uint64_t hash = muster_hash(session_world(play));
    session_destroy(play);
    return hash;
}

static void assert_survives(const char *path) {
    scenario *plan = must_load(path);
    problem error;
    scenario *again = scenario_load_text(text_of(plan), path, &error);
    if (!again) fail_msg("%s", error.text);
    REQUIRE(again && again->warnings.count == plan->warnings.count &&
            again->is_bare_map == plan->is_bare_map);
    assert_string_equal(text_of(again), text_of(plan));
    assert_int_equal(hash_of(again), hash_of(plan));
    assert_true(again->event_count == plan->event_count && again->duration_ticks == plan->duration_ticks);
    assert_true(again->expect.within == plan->expect.within &&
                again->goals.solution_count == plan->goals.solution_count);
    scenario_free(again);
    scenario_free(plan);
}

static void every_bundled_file_survives(void **state) {
    (void)state;
    bool (*const lists[])(bundle_list *, problem *) = {bundle_list_scenarios, bundle_list_lessons,
                                                       bundle_list_challenges};
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        bundle_list list;
        problem error;
        REQUIRE(lists[i](&list, &error));
        for (size_t k = 0; k < list.count; k++) assert_survives(list.entries[k].path);
        bundle_list_free(&list);
    }
    assert_survives(MUSTER_SOURCE_FOLDER "/tests/schemas/every_key.json");
    assert_survives(MUSTER_SOURCE_FOLDER "/tests/files/tiled/objects.tmx");
    assert_survives(write_json("odd.json", "{'map': {'size': [99, 99]}, 'settings_file': 'heavy_column', "
                                           "'expect': {'odd': [1e999, null, {}]}}"));
}

static void comments_are_noticed(void **state) {
    (void)state;
    static const char *const texts[] = {"{'size': [9, 9], 'name': 'a // b # c'}", "{'size': [9, 9]} // a",
                                        "{/* a */ 'map': {'size': [9, 9]}}"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        scenario *plan = must_load_json(texts[i]);
        assert_true(plan->has_comments == (i > 0));
        scenario_free(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_bundled_file_survives),
                                       SCRATCH_TEST(comments_are_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
