// The table of growth, and the planner's own count of its work, which no machine changes.
#include "bench/growth.h"
#include "support/support.h"

static void planning_grows_no_faster_than_its_work(void **state) {
    (void)state;
    static const char *const names[] = {"followers", "rally", "mixed_rally", "trickle", "waypoints"};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        REQUIRE(growth_find(names[i]));
        load chosen = *growth_find(names[i]);
        chosen.count = 200;
        growth_row row;
        problem error;
        assert_true(growth_measure(&chosen, &row, &error));
        assert_in_range(row.steps[1], row.steps[0], row.steps[0] * 2 * GROWTH_FACTOR);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(planning_grows_no_faster_than_its_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
