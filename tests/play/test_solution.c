// Recording a level's solution, and the pars that are suggested for it.
#include "level_cases.h"
#include "platform/memory_stream.h"
#include "play/goals.h"
#include "play/solution.h"
#include "play/timeline.h"

#include <string.h>

static session *win(const char *solution) {
    const level_case level = {
        .goals = format_text("'player': ['a', 'b'], 'doors': 'gate', " GO_EAST SCORED ", 'solution': %s",
                             solution),
        .walls = SHUT_DOOR ", {'rect': [20, 340, 60, 40], 'id': 'hut', 'look': 'house'}",
        .script = "{'do': 'patrol', 'group': 'guard', 'to': [800, 40]}, {'time': 1, 'do': 'spawn', 'group': "
                  "'a', 'at': [99, 99]},"
                  "{'time': 2, 'do': 'set', 'key': 'patience', 'value': 9}",
        .units = ", {'group': 'b', 'at': [200, 320], 'count': 2}"};
    problem error;
    session *play = session_create(
        load_level_case(&level), &(session_options){.rewind_bytes = 1 << 26, .plays_solution = true}, &error);
    REQUIRE(play);
    must_play_to_the_end(play);
    REQUIRE(goals_read(play).outcome == GOALS_WON);
    return play;
}

static const char *solution_of(const session *play) {
    memory_stream memory;
    problem error;
    REQUIRE(memory_stream_open(&memory));
    bool written = solution_write(play, memory.stream, &error);
    REQUIRE(memory_stream_close(&memory));
    keep_until_teardown(memory.bytes);
    return written ? memory.bytes : format_text("%s", error.text);
}

static void a_recorded_solution_goes_by_names_and_wins_the_same_way(void **state) {
    (void)state;
    session *first = win(
        "[{'time': 0.1, 'do': 'move', 'units': [[0, 3]], 'to': [300.123, 200]},"
        " {'time': 0.2, 'do': 'approach', 'units': [5, 6], 'wall': 4},"
        " {'time': 0.35, 'do': 'follow', 'units': [6, 5], 'target': 0},"
        " {'time': 0.5, 'do': 'remove_wall', 'id': 'gate'}, {'time': 0.6, 'do': 'add_wall', 'id': 'gate'},"
        " {'time': 0.7, 'do': 'remove_wall', 'id': 'gate'}, {'time': 1.5, 'do': 'hold', 'units': [[0, 3]]},"
        " {'time': 2, 'do': 'set', 'key': 'mode', 'value': 'formation'},"
        " {'time': 2, 'do': 'move', 'units': [[0, 3], 7, 5, 6], 'to': [750, 250], 'layout': 'wedge'}]");
    uint64_t hash = muster_hash(session_world(first));
    goal_standing won = goals_read(first);
    problem error;
    REQUIRE(session_door_set(first, 0, true, &error)); // after the win
    const char *text = solution_of(first);
    static const char *const parts[] = {"\"group\": \"a\"",
                                        "\"wall\": \"hut\"",
                                        "\"target\": \"a\", \"units\": [6, 5]",
                                        "\"add_wall\", \"id\": \"gate\"}",
                                        "\"hold\", \"units\": [[0, 3]]",
                                        "\"group\": [\"a\", \"b\"]"};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) assert_contains(text, parts[i]);
    assert_true(!strstr(text, "patrol") && !strstr(text, "spawn") && !strstr(text, "patience"));
    session *second = win(text);
    assert_true(muster_hash(session_world(second)) == hash && goals_read(second).orders == won.orders);
    assert_string_equal(solution_of(second), text);
    REQUIRE(timeline_seek(second, 10, &error));
    assert_string_equal(solution_of(second), "the level has not been won");
    end_session(first);
    end_session(second);
}

static void suggested_pars_are_round_rising_and_met(void **state) {
    (void)state;
    for (uint32_t ticks = 1; ticks < 100000; ticks += 1 + ticks / 50) {
        suggested_pars suggested = solution_suggest_pars(ticks, 3);
        scenario_goals goals = {.is_scored = true, .pars = {suggested.pars[0], suggested.pars[1]}};
        assert_int_equal(goals_stars_for(&goals, ticks + MUSTER_TICKS_PER_SECOND, 3, 0), 3);
        assert_int_equal(goals_stars_for(&goals, ticks, 4, 0), 2);
        assert_true(goals.pars[1].ticks < goals.pars[0].ticks &&
                    goals.pars[0].ticks < suggested.limits.ticks);
        assert_int_equal(goals.pars[0].ticks % (5 * MUSTER_TICKS_PER_SECOND), 0);
    }
    suggested_pars usual = solution_suggest_pars(1044, 2); // 17.4 s
    assert_true(usual.pars[1].ticks == 20 * 60 && usual.pars[0].ticks == 30 * 60 &&
                usual.limits.ticks == 60 * 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_recorded_solution_goes_by_names_and_wins_the_same_way),
                                       SCRATCH_TEST(suggested_pars_are_round_rising_and_met)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
