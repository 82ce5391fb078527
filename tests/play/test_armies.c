// Teams, vehicles, ranges, lines and following, from the file to the world.
#include "support/playing.h"

#include <math.h>

// The east of it is walled off.
#define MAP "'map': {'size': [900, 400], 'walls': [{'rect': [700, 0, 20, 400]}]}"
#define UNITS                                                                                                \
    "'units': [{'group': 'a', 'at': [100, 200], 'count': 3}, {'group': 'b', 'at': [300, 200], 'count': 2}, " \
    "{'group': 'none', 'at': [9, 9], 'count': 0}]"
#define SCRIPT(entries) UNITS ", 'script': [" entries "]"
#define MOVE(keys) "{'do': 'move', 'group': 'a', " keys "}"
#define FOLLOW(keys) "{'do': 'follow', 'group': 'a', " keys "}"

static const char *write_with(const char *members) {
    return write_json("test.json", format_text("{" MAP ", %s}", members));
}

static session *start_with(const char *members) {
    return must_start(must_load(write_with(members)));
}

static muster_unit_info unit_numbered(const session *play, uint32_t number) {
    muster_unit_info unit;
    REQUIRE(muster_unit_read(session_world(play), (muster_unit_id){number + 1}, &unit) == MUSTER_OK);
    return unit;
}

static void types_and_teams_reach_the_world(void **state) {
    (void)state;
    session *play = start_with("'types': {'cart': {'turn_rate': 45.5, 'priority': -2}}, 'units': [{'at': "
                               "[99, 99], 'type': 'cart', 'team': 7}],"
                               " 'script': [{'do': 'spawn', 'at': [199, 99], 'team': 65535}]");
    must_step(play, 1);
    muster_type_def cart;
    REQUIRE(muster_type_read(session_world(play), unit_numbered(play, 0).type, &cart) == MUSTER_OK);
    assert_true(cart.turn_rate == 45.5F && cart.priority == -2);
    assert_true(unit_numbered(play, 0).team == 7 && unit_numbered(play, 1).team == 65535);
    end_session(play);
}

static void a_line_and_a_facing_say_where_and_how_units_stand(void **state) {
    (void)state;
    session *play =
        start_with(SCRIPT(MOVE("'line': [[500, 50], [500, 350]], 'facing': 270, 'match_speed': true")));
    assert_int_equal(session_scenario(play)->warnings.count, 0);
    must_play_to_the_end(play);
    for (uint32_t i = 0; i < 3; i++) {
        muster_unit_info unit = unit_numbered(play, i);
        assert_true(unit.state == MUSTER_ARRIVED && fabsf(unit.position.x - 500) < 4 &&
                    fabsf(unit.heading - 270) < 1);
    }
    assert_true(session_order(play, 0).matched_speed == 100);
    end_session(play);
}

static void the_first_living_unit_is_followed_until_it_is_removed(void **state) {
    (void)state;
    session *play = start_with(SCRIPT(
        "{'do': 'remove', 'group': 'b'}, {'do': 'spawn', 'group': 'b', 'at': [400, 99], 'count': 2}, " FOLLOW(
            "'target': 'B', 'range': 70") ", {'time': 9, 'do': 'remove', 'group': 'b'}"));
    must_play_to_the_end(play);
    muster_order_info order = session_order(play, 0);
    assert_true(order.target.serial == 6 && order.range == 70 && order.result == MUSTER_RESULT_TARGET_LOST);
    assert_int_equal(session_warnings(play)->count, 0);
    end_session(play);
}

static void following_nobody_ends_the_order_and_not_the_run(void **state) {
    (void)state;
    session *play = start_with(SCRIPT(MOVE("'to': [600, 99]") ", " FOLLOW("'time': 1, 'target': 'none'")));
    must_play_to_the_end(play);
    REQUIRE(session_order_count(play) == 2);
    assert_int_equal(session_order(play, 1).result, MUSTER_RESULT_TARGET_LOST);
    assert_int_equal(unit_numbered(play, 0).state, MUSTER_IDLE);
    assert_contains(session_warnings(play)->items[0].text, "script[1].target: \"none\": it has no units");
    end_session(play);
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'types': {'t': {'turn_rate': -1}}", "types.t.turn_rate: must be a number from 0"},
        {"'types': {'t': {'priority': 'high'}}", "types.t.priority: must be a whole number"},
        {"'units': [{'at': [9, 9], 'team': 65536}]",
         "units[0].team: must be a whole number from 0 to the limit of 65535"},
        {SCRIPT(MOVE("'to': [9, 9], 'range': -5")), "script[0].range: must be a number from 0"},
        {SCRIPT(MOVE("'line': [9, 9]")), "script[0].line: must be a list of points"},
        {SCRIPT(MOVE("'line': []")), "script[0].line: must be a list of points"},
        {SCRIPT(MOVE("'line': [[9, 9], [9]]")), "script[0].line[1]: must be [x, y]"},
        {SCRIPT(MOVE("'line': [[9, 9]], 'range': 9")), "script[0]: has a \"line\" and a \"range\""},
        {SCRIPT(FOLLOW("'traget': 'b'")), "script[0].target: is missing; is \"traget\" meant for it?"},
        {SCRIPT(FOLLOW("'target': 'bb'")),
         "script[0].target: there is no group \"bb\"; the nearest is \"b\""},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_with(cases[i][0])), cases[i][1]);
}

// The first warning of the reader or else of foresight, or "".
static const char *warning_with(const char *members) {
    session *play = start_with(members);
    problem error;
    REQUIRE(session_lint(play, &error));
    const problem_list *read = &session_scenario(play)->warnings;
    const char *warning = format_text("%s", (read->count ? read : session_warnings(play))->items[0].text);
    end_session(play);
    return warning;
}

static void surprises_get_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {SCRIPT(MOVE("'line': [[9, 9]], 'to': [9, 9]")), "script[0].to: is ignored"},
        {SCRIPT(MOVE("'to': [9, 9], 'range': 50, 'layout': 'wedge'")),
         "layout: is ignored, because the places lie on a ring"},
        {SCRIPT(MOVE("'line': [[99, 99], [800, 99]]")), "script[0].line: [800, 99] is out of reach"},
        {SCRIPT(MOVE("'to': [800, 200], 'range': 50")), "script[0].to: [800, 200] is out of reach"},
        {SCRIPT(FOLLOW("'target': 'none'")), "nobody to follow"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) assert_contains(warning_with(cases[i][0]), cases[i][1]);
    assert_string_equal(warning_with(SCRIPT(MOVE("'to': [800, 200], 'range': 150"))), "");
    assert_string_equal(warning_with(SCRIPT(FOLLOW("'target': 'b'"))), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(types_and_teams_reach_the_world),
        SCRATCH_TEST(a_line_and_a_facing_say_where_and_how_units_stand),
        SCRATCH_TEST(the_first_living_unit_is_followed_until_it_is_removed),
        SCRATCH_TEST(following_nobody_ends_the_order_and_not_the_run),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),
        SCRATCH_TEST(surprises_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
