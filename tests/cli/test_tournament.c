// `muster tournament`, and a few of the games by which the computer's strengths are judged.
#include "cli/results.h"

#include <string.h>

enum { MAPS, FIRST_WINS, SECOND_WINS, DRAWS, ON_TIME, LEAST, MEAN, MOST, ORDERS, COLUMN_COUNT };

static void read_row(const char *table, const char *pairing, double *figures) {
    const char *row = strstr(table, pairing);
    REQUIRE(row);
    row += strlen(pairing);
    for (int i = 0; i < COLUMN_COUNT; i++) {
        char *end = NULL;
        figures[i] = strtod(row, &end);
        REQUIRE(end != row);
        row = end;
    }
}

static void the_stronger_side_wins(void **state) {
    (void)state;
    static const char *const ROWS[] = {"\ncaptain  recruit", "\ngeneral  captain", "\ngeneral  rusher"};
    const char *table = with_status(0, MUSTER("tournament", "captain:recruit", "general:captain",
                                              "general:rusher", "--seeds", "1", "--from", "4", "--once"))
                            .output;
    for (size_t i = 0; i < LENGTH_OF(ROWS); i++) {
        double figures[COLUMN_COUNT];
        read_row(table, ROWS[i], figures);
        assert_true(figures[MAPS] == 1 && figures[FIRST_WINS] == 1 && figures[SECOND_WINS] == 0);
        assert_true(figures[MOST] <= 10 && figures[ORDERS] > 5 && figures[ORDERS] < 65);
    }
}

static void it_plays_a_map_of_ones_own_from_both_starts(void **state) {
    (void)state;
    write_json("field.json", "{'map': {'size': [2400, 1600], 'walls': [{'rect': [1160, 500, 80, 600]}]}}");
    const char *listing = with_status(0, MUSTER("tournament", "rusher:general", "--map", "field.json",
                                                "--from", "9", "--seeds", "1", "--games"))
                              .output;
    double figures[COLUMN_COUNT];
    assert_contains(listing, "\n    9  rusher   general  second");
    assert_contains(listing, "\n    9  general  rusher   first");
    read_row(listing, "\nrusher   general", figures);
    assert_true(figures[MAPS] == 1 && figures[FIRST_WINS] + figures[SECOND_WINS] + figures[DRAWS] == 0);
}

static void bad_arguments_are_explained(void **state) {
    (void)state;
    assert_contains(with_status(2, MUSTER("tournament", "general")).errors, "a pairing is A:B");
    assert_contains(with_status(2, MUSTER("tournament", "general:major")).errors, "not \"major\"");
    assert_contains(with_status(2, MUSTER("tournament", "--seeds", "0")).errors, "--seeds");
    assert_contains(with_status(2, MUSTER("tournament", "--map", "absent.json")).errors, "absent.json");
    assert_contains(with_status(2, MUSTER("tournament", "--cell", "8")).errors, "need --map");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_stronger_side_wins),
        SCRATCH_TEST(it_plays_a_map_of_ones_own_from_both_starts),
        SCRATCH_TEST(bad_arguments_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
