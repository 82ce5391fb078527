// The level lint: each way to make a level unwinnable is found, and its near miss is not.
#include "level_cases.h"
#include "play/solution.h"

#include <string.h>

#define A "'player': 'a', "
#define REACH(region) A "'steps': [{'reach': [{" region "}]}]"
#define WINDING "{'rect': [440, 40, 20, 360]}, {'rect': [520, 0, 20, 360]}"

// Each finding as "path! text" if it is certain, or else "path? text".
static const char *findings_of(const level_case *level) {
    scenario *plan = load_level_case(level);
    level_findings found;
    solution_trial trial;
    problem error;
    REQUIRE(level_lint(plan, NULL, &found, &error));
    if (plan->goals.solution_count) {
        REQUIRE(solution_trial_start(&trial, plan, NULL, &error));
        while (!solution_trial_advance(&trial, 7, &found)) continue;
        solution_trial_free(&trial);
    }
    const char *text = "";
    for (const level_finding *finding = found.items; finding < found.items + found.count; finding++)
        text =
            format_text("%s%s%s %s\n", text, finding->path, finding->is_certain ? "!" : "?", finding->text);
    scenario_free(plan);
    return text;
}

static void assert_findings(const level_case *cases, size_t count) {
    for (const level_case *level = cases; level < cases + count; level++) {
        const char *text = findings_of(level);
        if (!*level->expected) assert_string_equal(text, "");
        assert_contains(text, level->expected);
        assert_true(strchr(text, '\n') == strrchr(text, '\n')); // one fault gives one finding
    }
}

static void units_that_are_lacking(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"", .goals = A GO_EAST},
        {"goals.player! The player has no units", "'player': 'c', " GO_EAST,
         .units = ", {'group': 'c', 'at': [99, 99], 'count': 0}"},
        {"reach[0]! The count of \"East\" is 5", .goals = REACH(EAST_REGION ", 'count': 5")},
        {"", REACH(EAST_REGION ", 'count': 5"),
         .script = "{'time': 3, 'do': 'spawn', 'group': 'a', 'at': [99, 99]}"},
        {"reach[0]? The units for \"East\" are not the player's",
         .goals = REACH(EAST_REGION ", 'group': 'guard'")},
        {"", REACH(EAST_REGION ", 'group': 'guard'"),
         .script = "{'do': 'move', 'group': 'guard', 'to': [700, 200]}"},
        {"reach[0]! The script removes", A GO_EAST, .script = "{'time': 1, 'do': 'remove', 'group': 'a'}"},
        {"", A GO_EAST, .script = "{'time': 30, 'do': 'remove', 'group': 'a'}"},
        {"reach[1]! Step 1 needs 8 units", .goals = REACH(EAST_REGION "}, {'circle': [99, 99, 60]")},
        {"states! Step 1 counts the states of 5",
         .goals = A "'steps': [{'states': {'arrived': 3, 'idle': 2}}]"},
    };
    assert_findings(cases, LENGTH_OF(cases));
}

static void ground_that_is_lacking(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"reach[0]! The map ends", .goals = REACH("'circle': [2000, 99, 50]")},
        {"reach[0]! Walls leave no ground", REACH("'circle': [700, 250, 50]"),
         .walls = "{'circle': [700, 250, 90]}"},
        {"reach[0]! There is room", .goals = REACH("'circle': [700, 250, 8]")},
        {"reach[0]? There is room", REACH("'circle': [700, 250, 80], 'count': 4"),
         .walls = "{'rect': [600, 150, 200, 164]}"},
        {"reach[0]! No way leads to \"East\" for \"a\"", A GO_EAST SCORED, .walls = SHUT_DOOR},
        {"", A GO_EAST SCORED ", 'doors': 'gate'", .walls = SHUT_DOOR},
        {"", A GO_EAST SCORED, SHUT_DOOR, .script = "{'time': 9, 'do': 'remove_wall', 'id': 'gate'}"},
        {"", A GO_EAST SCORED, SHUT_DOOR, .map = ", 'links': [{'from': [400, 99], 'to': [500, 99]}]"},
        {"No way", A GO_EAST SCORED, SHUT_DOOR,
         .map = ", 'links': [{'from': [500, 99], 'to': [400, 99], 'both_ways': false}]"},
        {"for \"c\", whose units are 70 wide", "'player': ['a', 'c'], " GO_EAST,
         .units = ", {'group': 'c', 'type': 'ox', 'at': [99, 99]}"},
        {"", "'player': 'c', " GO_EAST SCORED, SHUT_DOOR,
         .units = ", {'group': 'c', 'type': 'bird', 'at': [99, 99]}"},
    };
    assert_findings(cases, LENGTH_OF(cases));
}

static void time_and_orders_that_are_lacking(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"goals.time_limit! ", .goals = A GO_EAST ", 'time_limit': 2"},
        {"", .goals = A GO_EAST ", 'time_limit': 5.5"},
        {"goals.time_limit? ", A GO_EAST ", 'time_limit': 5.5", .walls = WINDING},
        {"goals.time_limit! ", .goals = A "'time_limit': 6, 'steps': [{'reach': [{" EAST_REGION
                                          "}]}, {'reach': [{'circle': [200, 200, 60]}]}]"},
        {"goals.time_limit! ", .goals = A "'time_limit': 6, 'steps': [{'hold': 7}]"},
        {"script[0].time! The last way", A GO_EAST, .script = SHUT_AT(1)},
        {"", A GO_EAST, .script = SHUT_AT(6)},
        {"script[0].time? The way to \"East\" opens at 9 s", A GO_EAST SCORED ", 'time_limit': 8", SHUT_DOOR,
         .script = "{'time': 9, 'do': 'remove_wall', 'id': 'gate'}"},
        {"goals.order_limit! ", .goals = A GO_EAST ", 'order_limit': 0"},
        {"goals.order_limit! ", A GO_EAST ", 'order_limit': 1", .walls = SHUT_DOOR},
        {"", A GO_EAST ", 'order_limit': 2", .walls = SHUT_DOOR},
        {"goals.stars[1].time! ", .goals = A GO_EAST ", 'stars': [{'time': 20}, {'time': 2}]"},
        {"goals.stars[1].orders! ", .goals = A GO_EAST ", 'stars': [{}, {'orders': 0}]"},
        {"goals.stars[1]! The par for 3 stars allows more",
         .goals = A GO_EAST ", 'stars': [{'time': 10}, {'time': 20}]"},
    };
    assert_findings(cases, LENGTH_OF(cases));
}

static void hazards_rules_and_solutions(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"goals.avoid[0]! A unit", .goals = A GO_EAST ", 'avoid': [{'circle': [200, 200, 50]}]"},
        {"goals.avoid[0]! A unit", .goals = A GO_EAST ", 'avoid': [{'group': 'guard', 'range': 500}]"},
        {"goals.avoid[0]? Every way", .goals = A GO_EAST ", 'avoid': [{'rect': [500, 0, 9, 400]}]"},
        {"goals.avoid[1]? Every way",
         .goals = A GO_EAST ", 'avoid': [{'rect': [500, 0, 40, 220]}, {'rect': [500, 180, 40, 220]}]"},
        {"", .goals = A GO_EAST ", 'avoid': [{'rect': [500, 0, 40, 340]}]"},
        {"goals.avoid[0]? Every way", .goals = A GO_EAST ", 'avoid': [{'group': 'guard', 'range': 300}]"},
        {"", A GO_EAST ", 'avoid': [{'group': 'guard', 'range': 300}]",
         .script = "{'do': 'patrol', 'group': 'guard', 'to': [880, 40]}"},
        {"order! Step 1 needs formation mode",
         .goals = A "'modes': ['shared'], 'steps': [{'order': {'formation': 'arrived'}}]"},
        {"uses! Step 1 asks the player to work a door", .goals = A "'steps': [{'uses': ['door']}]"},
        {"", .goals = A GO_EAST ", 'solution': [" MARCH_EAST "]"},
        {"goals.solution! The solution does not win",
         .goals = REACH("'circle': [99, 99, 60]") ", 'solution': [" MARCH_EAST "]"},
        {"goals.solution! The solution cannot be played",
         .goals = A GO_EAST ", 'modes': ['shared'], 'solution': [" MARCH_EAST "]"},
        {"goals.stars[1]! The solution misses",
         .goals = A GO_EAST ", 'stars': [{}, {'orders': 1}], 'solution': [" MARCH_EAST ", " MARCH_EAST "]"},
    };
    assert_findings(cases, LENGTH_OF(cases));
}

static void check_prints_the_findings(void **state) {
    (void)state;
    scenario_free(
        load_level_case(&(level_case){.goals = A GO_EAST ", 'time_limit': 2, 'solution': [" MARCH_EAST "]"}));
    program_result result = MUSTER("check", "test.json");
    assert_int_equal(result.status, 0);
    assert_contains(result.errors, "test.json: goals.time_limit: The time limit is 2 s");
    assert_contains(result.errors, "test.json: goals.solution: The solution does not win");
    assert_int_equal(MUSTER("check", "--strict", "test.json").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(units_that_are_lacking), SCRATCH_TEST(ground_that_is_lacking),
        SCRATCH_TEST(time_and_orders_that_are_lacking), SCRATCH_TEST(hazards_rules_and_solutions),
        SCRATCH_TEST(check_prints_the_findings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
