// The user's preferences, recent files and scores.
#include "files/user/user_store.h"
#include "support/support.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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
    assert_string_equal(user_store_text(store, "scale", "usual"), "usual");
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

static bool offer(user_store *store, const char *level, uint32_t ticks, const char *replay) {
    problem error;
    bool is_best;
    REQUIRE(user_store_offer_score(store, level, (best_score){1, ticks, 1}, write_text, replay, &is_best,
                                   &error));
    return is_best;
}

static void two_windows_keep_each_others_scores(void **state) {
    (void)state;
    problem_list messages;
    user_store *first = open_in("user", &messages), *second = open_in("user", &messages);
    assert_true(offer(first, "a", 100, "quick") && offer(first, "b", 100, "b"));
    assert_false(offer(second, "a", 200, "slow"));
    assert_int_equal(user_store_best(second, "a").ticks, 100);
    assert_true(offer(second, "c", 100, "c") && offer(first, "b", 50, "b"));
    user_store_close(first);
    user_store_close(second);
    user_store *store = open_in("user", &messages);
    assert_true(user_store_best(store, "a").ticks == 100 && user_store_best(store, "b").ticks == 50 &&
                user_store_best(store, "c").ticks == 100);
    assert_string_equal(read_file(keep_until_teardown(user_store_best_replay(store, "a"))), "quick");
    user_store_close(store);
}

static void a_name_that_is_cut_inside_a_character_suits_windows(void **state) {
    (void)state;
    problem_list messages;
    user_store *store = open_in("user", &messages);
    const char *level = "地図地図地図地図地図地図地図地図地図地図地図地図地図地図.json";
    REQUIRE(offer(store, level, 100, "quick"));
    char *path = keep_until_teardown(user_store_best_replay(store, level));
    char *mark = strstr(path, "__-");
    REQUIRE(mark && !strchr(path, '?'));
    // As release 1.0 named it.
    const char *old = format_text("%.*s?%s", (int)(mark - path), path, format_text("?%s", mark + 2));
    REQUIRE(rename(path, old) == 0);
    assert_string_equal(keep_until_teardown(user_store_best_replay(store, level)), old);
    user_store_close(store);
}

static void processes_that_save_at_once_lose_nothing(void **state) {
    (void)state;
    enum { WINDOWS = 4, LEVELS = 10 };
    problem_list messages;
    user_store *store = open_in("user", &messages);
    for (int window = 0; window < WINDOWS; window++) {
        if (fork() != 0) continue;
        problem error;
        bool is_best, saved = true;
        for (int i = 0; i < LEVELS; i++)
            saved &= user_store_offer_score(store, format_text("%d-%d", window, i), (best_score){1, 1, 1},
                                            NULL, NULL, &is_best, &error);
        _exit(!saved);
    }
    for (int status; wait(&status) > 0;) assert_int_equal(status, 0);
    user_store_close(store);
    store = open_in("user", &messages);
    for (int i = 0; i < WINDOWS * LEVELS; i++)
        assert_int_equal(user_store_best(store, format_text("%d-%d", i / LEVELS, i % LEVELS)).stars, 1);
    user_store_close(store);
}

// As the game does it: every preference is read at the start, and every one is set at the end.
static void two_windows_keep_each_others_preferences(void **state) {
    (void)state;
    problem_list messages;
    problem error;
    write_json("preferences.json",
               "{'version': 1, 'numbers': {'scale': 2}, 'texts': {'stop': 'S'}, 'recent': ['/old']}");
    user_store *first = open_in(".", &messages), *second = open_in(".", &messages);
    REQUIRE(user_store_number(second, "muted", 0, 1, 0) == 0);
    REQUIRE(user_store_set_number(first, "muted", 1) && user_store_set_number(first, "scale", 3) &&
            user_store_set_text(first, "stop", NULL) && user_store_set_text(first, "hold", "Ctrl+\"é") &&
            user_store_note_recent_file(first, write_file("one", "")) && user_store_save(first, &error));
    REQUIRE(user_store_set_number(second, "muted", 0) && user_store_set_number(second, "scale", 2) &&
            user_store_set_text(second, "stop", "S") && user_store_set_number(second, "width", 900) &&
            user_store_note_recent_file(second, write_file("two", "")) && user_store_save(second, &error));
    REQUIRE(user_store_save(first, &error));
    user_store_close(first);
    user_store_close(second);
    user_store *store = open_in(".", &messages);
    assert_true(user_store_number(store, "muted", 0, 1, 0) == 1 &&
                user_store_number(store, "scale", 1, 3, 1) == 3 &&
                user_store_number(store, "width", 1, 999, 1) == 900);
    assert_string_equal(user_store_text(store, "stop", "usual"), "usual");
    assert_string_equal(user_store_text(store, "hold", NULL), "Ctrl+\"é");
    word_list recent = user_store_recent_files(store);
    REQUIRE(recent.count == 3);
    assert_contains(recent.words[0], "/two");
    assert_contains(recent.words[1], "/one");
    assert_string_equal(recent.words[2], "/old");
    user_store_close(store);
}

static void a_bad_entry_costs_only_itself(void **state) {
    (void)state;
    static const char *const endings[] = {"'b': {'stars': 9, 'ticks': 1}}}", "'b': null}}",
                                          "'b': {'stars': two}\n}}", "'b': {'sta"};
    for (size_t i = 0; i < LENGTH_OF(endings); i++) {
        const char *text =
            format_text("{\r\n'version': 1,\n'levels': {\n'a': {'stars': 2, 'ticks': 7},\n%s", endings[i]);
        const char *before = read_file(write_json("scores.json", text));
        for (int opening = 0; opening < 2; opening++) {
            problem_list messages;
            user_store *store = open_in(".", &messages);
            assert_int_equal(messages.count, opening == 0);
            assert_true(user_store_best(store, "a").ticks == 7 && user_store_best(store, "b").stars == 0);
            user_store_close(store);
        }
        assert_string_equal(read_file(format_text("scores.json.damaged-%zu", i + 1)), before);
    }
}

static void a_bad_recent_file_costs_no_preference(void **state) {
    (void)state;
    problem_list messages;
    write_json("preferences.json",
               "{'version': 1, 'numbers': {'scale': 2}, 'texts': 5, 'recent': [7, null, '/a']}");
    user_store *store = open_in(".", &messages);
    assert_contains(messages.items[0].text, "The rest is kept");
    assert_true(user_store_number(store, "scale", 1, 3, 1) == 2 && user_store_recent_files(store).count == 1);
    user_store_close(store);
}

static void what_befalls_the_file_while_a_window_is_open_is_not_overwritten(void **state) {
    (void)state;
    problem_list messages;
    problem error;
    user_store *store = open_in(".", &messages);
    assert_true(offer(store, "a", 5, "a"));
    write_file("scores.json", "scribble");
    assert_true(offer(store, "b", 5, "b"));
    assert_string_equal(read_file("scores.json.damaged-1"), "scribble");
    assert_contains(read_file("scores.json"), "\"a\"");
    const char *newer = read_file(write_json("preferences.json", "{'version': 2}"));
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
        SCRATCH_TEST(two_windows_keep_each_others_scores),
        SCRATCH_TEST(a_name_that_is_cut_inside_a_character_suits_windows),
        SCRATCH_TEST(processes_that_save_at_once_lose_nothing),
        SCRATCH_TEST(two_windows_keep_each_others_preferences),
        SCRATCH_TEST(a_bad_entry_costs_only_itself),
        SCRATCH_TEST(a_bad_recent_file_costs_no_preference),
        SCRATCH_TEST(what_befalls_the_file_while_a_window_is_open_is_not_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
