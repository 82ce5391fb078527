// The user's preferences, recent files and scores.
#include "files/user/user_store.h"
#include "support/support.h"

#include <sys/stat.h>

#define YARD MUSTER_SOURCE_FOLDER "/scenarios/yard.json"

static user_store *open_in(const char *folder, problem_list *messages) {
    *messages = (problem_list){0};
    REQUIRE(setenv("MUSTER_USER", folder, 1) == 0);
    user_store *store = user_store_open(messages);
    REQUIRE(store);
    return store;
}

// These files stay as they are, so that what earlier versions saved stays readable.
static void the_first_version_is_read(void **state) {
    (void)state;
    problem_list messages;
    user_store *store = open_in(MUSTER_SOURCE_FOLDER "/tests/files/user_1", &messages);
    assert_true(messages.count == 0 && user_store_number(store, "scale", 1, 3, 1) == 1.5 &&
                user_store_number(store, "scale", 2, 3, 2) == 2);
    assert_string_equal(user_store_recent_files(store).words[1], "/home/ada/ford.tmx");
    assert_int_equal(user_store_best(store, YARD).ticks, 900);
    assert_null(user_store_best_replay(store, YARD));
    user_store_close(store);
}

static void preferences_and_recent_files_come_back(void **state) {
    (void)state;
    problem_list messages;
    problem error;
    user_store *store = open_in("new/folder", &messages);
    assert_int_equal(count_files("."), 0);
    REQUIRE(user_store_save(store, &error) && user_store_set_number(store, "scale", 3) &&
            user_store_set_number(store, "scale", 0.1 + 0.2));
    for (int i = 0; i < 20; i++)
        assert_true(user_store_note_recent_file(store, write_file(format_text("%d \"é\"", i), "x")));
    assert_true(user_store_note_recent_file(store, "./15 \"é\"") &&
                !user_store_note_recent_file(store, "absent") && user_store_save(store, &error));
    user_store_close(store);
    store = open_in("new/folder", &messages);
    word_list recent = user_store_recent_files(store);
    REQUIRE(recent.count == 12 && messages.count == 0 &&
            user_store_number(store, "scale", 0, 9, 1) == 0.1 + 0.2);
    assert_contains(recent.words[0], "/15 \"é\"");
    assert_contains(recent.words[5], "/14 ");
    assert_contains(recent.words[11], "/8 ");
    user_store_close(store);
}

static bool write_text(const void *text, FILE *stream, problem *error) {
    return text ? fputs(text, stream) >= 0 : FAIL(error, "no replay");
}

static void only_a_better_score_replaces_the_best(void **state) {
    (void)state;
    static const struct {
        best_score result;
        bool is_best;
    } offers[] = {{{0, 1, 1}, false},   {{1, 500, 5}, true}, {{2, 900, 5}, true}, {{1, 100, 1}, false},
                  {{2, 900, 5}, false}, {{2, 800, 9}, true}, {{2, 800, 8}, true}, {{2, 801, 1}, false}};
    problem_list messages;
    problem error;
    bool is_best;
    for (size_t i = 0; i < LENGTH_OF(offers); i++) {
        user_store *store = open_in("user", &messages);
        REQUIRE(user_store_offer_score(store, YARD, offers[i].result, write_text, format_text("run %zu", i),
                                       &is_best, &error));
        assert_true(is_best == offers[i].is_best);
        user_store_close(store);
    }
    user_store *store = open_in("user", &messages);
    assert_int_equal(user_store_best(store, write_file("yard.json", "{}")).stars, 0);
    assert_false(
        user_store_offer_score(store, YARD, (best_score){3, 1, 1}, write_text, NULL, &is_best, &error));
    assert_string_equal(read_file(keep_until_teardown(user_store_best_replay(store, YARD))), "run 6");
    assert_contains(read_file("user/scores.json"),
                    "\"scenarios/yard.json\": {\"stars\": 2, \"ticks\": 800, \"orders\": 8}");
    user_store_close(store);
}

static void a_damaged_file_is_set_aside(void **state) {
    (void)state;
    static const char *const texts[] = {
        "",           "{'version': 1, 'lev", "[]", "{}", "{'version': 1, 'levels': {'a': {'stars': 9}}}",
        "type octile"};
    REQUIRE(mkdir("user", 0777) == 0);
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        const char *before = read_file(write_json("user/scores.json", texts[i])),
                   *aside = format_text("scores.json.damaged-%zu", i + 1);
        problem_list messages;
        user_store_close(open_in("user", &messages));
        assert_int_equal(messages.count, 1);
        assert_contains(messages.items[0].text, aside);
        assert_string_equal(read_file(format_text("user/%s", aside)), before);
    }
}

static void what_this_version_does_not_know_is_kept(void **state) {
    (void)state;
    problem_list messages;
    problem error;
    write_json("preferences.json", "{'version': 1, 'theme': 'dusk'}");
    user_store *store = open_in(".", &messages);
    assert_true(user_store_save(store, &error));
    assert_contains(read_file("preferences.json"), "\"theme\": \"dusk\"");
    user_store_close(store);
    const char *newer = read_file(write_json("preferences.json", "{'version': 2, 'numbers': 7}"));
    store = open_in(".", &messages);
    assert_contains(messages.items[0].text, "newer Muster");
    assert_false(user_store_save(store, &error));
    assert_string_equal(read_file("preferences.json"), newer);
    user_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_first_version_is_read),
        SCRATCH_TEST(preferences_and_recent_files_come_back),
        SCRATCH_TEST(only_a_better_score_replaces_the_best),
        SCRATCH_TEST(a_damaged_file_is_set_aside),
        SCRATCH_TEST(what_this_version_does_not_know_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
