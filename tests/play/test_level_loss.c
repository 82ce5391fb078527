// A level that can no longer be won ends at once, and one that can never does.
#include "level_cases.h"
#include "play/goals.h"
#include "play/saved_session.h"
#include "play/timeline.h"

#define A "'player': 'a', "
#define CHALLENGE A GO_EAST SCORED
#define ONLY(order) ", 'order_limit': 1, 'solution': [" order "]"
#define FALL_SHORT ONLY("{'do': 'move', 'group': 'a', 'to': [300, 200]}")
#define MARCH_LATE "{'time': 8, 'do': 'move', 'group': 'a', 'to': [750, 250]}"
#define PATROL "{'do': 'patrol', 'group': 'guard', 'to': [800, 40]}"

static session *play_out(const scenario *plan, size_t rewind_bytes) {
    problem error;
    session *play = session_create(
        plan, &(session_options){.rewind_bytes = rewind_bytes, .plays_solution = true}, &error);
    REQUIRE(play);
    while (goals_are_open(play) && muster_tick(session_world(play)) < 20 * MUSTER_TICKS_PER_SECOND)
        must_step(play, 1);
    return play;
}

static void assert_resumes_to(const session *play, uint32_t ticks, const goal_standing *expected) {
    problem error;
    saved_game saved;
    REQUIRE(session_save(play, "level.save", NULL, NULL, &error) &&
            saved_game_open(&saved, "level.save", &error));
    session *resumed = session_resume(&saved, &(session_options){0}, NULL);
    REQUIRE(resumed);
    must_step(resumed, ticks);
    goal_standing standing = goals_read(resumed);
    assert_memory_equal(&standing, expected, sizeof standing);
    session_destroy(resumed);
    saved_game_close(&saved);
}

static void each_loss_is_told_early_and_survives_rewinding_and_saving(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"no orders are left for East", .goals = CHALLENGE FALL_SHORT},
        {"no orders are left for East", CHALLENGE FALL_SHORT, .script = PATROL},
        {"no orders are left for the goal",
         .goals = A "'steps': [{'states': {'holding': 1}}]" SCORED FALL_SHORT},
        {"no orders are left for the goal", .goals = A "'steps': [{'uses': ['patrol']}]" FALL_SHORT},
        {"no way is left to East", CHALLENGE, .script = SHUT_AT(2)},
        {"too few units are left for East", CHALLENGE, .script = "{'time': 2, 'do': 'remove', 'group': 'a'}"},
        {"too little time is left to reach East", .goals = CHALLENGE ", 'time_limit': 7"},
        {"too little time is left to hold East",
         .goals = A "'time_limit': 30, 'steps': [{'reach': [{" EAST_REGION "}], 'hold': 27}]"},
    };
    for (const level_case *level = cases; level < cases + LENGTH_OF(cases); level++) {
        session *play = play_out(load_level_case(level), 1 << 26);
        goal_standing lost = goals_read(play);
        assert_string_equal(goals_summary(play).text, level->expected);
        assert_in_range(lost.tick, 1, 4 * MUSTER_TICKS_PER_SECOND);
        problem error;
        REQUIRE(timeline_seek(play, 5, &error) && goals_are_open(play));
        assert_resumes_to(play, lost.tick - 5, &lost);
        must_step(play, lost.tick - 5);
        goal_standing again = goals_read(play);
        assert_memory_equal(&again, &lost, sizeof lost);
        assert_resumes_to(play, 0, &lost);
        end_session(play);
    }
}

static void a_level_that_is_saved_late_is_not_given_up(void **state) {
    (void)state;
    static const level_case cases[] = {
        {"a door opens", CHALLENGE ONLY(MARCH_LATE), SHUT_DOOR,
         .script = "{'time': 9, 'do': 'remove_wall', 'id': 'gate'}"},
        {"the player opens it",
         CHALLENGE ", 'doors': 'gate', 'order_limit': 2, 'solution': [" MARCH_LATE
                   ", {'time': 9, 'do': 'remove_wall', 'id': 'gate'}]",
         .walls = SHUT_DOOR},
        {"they are through", CHALLENGE ONLY(MARCH_EAST), .script = SHUT_AT(4.5)},
        {"they thaw", CHALLENGE ONLY(MARCH_EAST),
         .script = "{'time': 1, 'do': 'freeze', 'group': 'a', 'seconds': 9}"},
        {"they are carried", CHALLENGE FALL_SHORT ", 'time_limit': 9.1", SHUT_DOOR,
         .script = "{'time': 9, 'do': 'teleport', 'group': 'a', 'to': [750, 250]}"},
        {"others come", CHALLENGE,
         .script = "{'time': 1, 'do': 'remove', 'group': 'a'}, {'time': 9, 'do': 'spawn', 'group': 'a', "
                   "'at': [750, 250]}"},
        {"the straggler goes", "'player': ['a', 'c'], " GO_EAST SCORED ONLY(MARCH_EAST),
         .script = "{'time': 9, 'do': 'remove', 'group': 'c'}",
         .units = ", {'group': 'c', 'type': 'ox', 'at': [99, 99]}"},
        {"they follow", CHALLENGE ONLY("{'do': 'follow', 'group': 'a', 'target': 'guard'}"),
         .script = "{'time': 9, 'do': 'move', 'group': 'guard', 'to': [750, 250]}"},
        {"they jump", CHALLENGE ONLY(MARCH_EAST), SHUT_DOOR,
         .map = ", 'links': [{'from': [400, 99], 'to': [500, 99]}]"},
        {"a lesson has the sandbox",
         A GO_EAST ", 'solution': [{'time': 9, 'do': 'teleport', 'group': 'a', 'to': [750, 250]}]",
         .script = SHUT_AT(1)},
    };
    for (const level_case *level = cases; level < cases + LENGTH_OF(cases); level++) {
        session *play = play_out(load_level_case(level), 0);
        if (goals_read(play).outcome != GOALS_WON)
            fail_msg("%s: %s", level->expected, goals_summary(play).text);
        end_session(play);
    }
}

// Whatever wins on some tick must still win when that tick is the limit.
static void a_win_on_the_last_tick_stands(void **state) {
    (void)state;
    for (int start = 0; start < 15; start++) {
        const char *goals = format_text(
            A "'steps': [{'reach': [{" EAST_REGION ", 'count': 1}], 'hold': %g}, {'hold': %g}]" SCORED
              ", 'solution': [{'time': %g, 'do': 'move', 'group': 'a', 'to': [880, 200]}]",
            start % 2 * 0.5, 0.25, start / 60.0);
        scenario *plan = load_level_case(&(level_case){.goals = goals});
        session *free_run = play_out(plan, 0);
        plan->goals.limits.ticks = goals_read(free_run).tick;
        session *timed = play_out(plan, 0);
        assert_int_equal(goals_read(timed).outcome, GOALS_WON);
        session_destroy(free_run);
        end_session(timed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_loss_is_told_early_and_survives_rewinding_and_saving),
        SCRATCH_TEST(a_level_that_is_saved_late_is_not_given_up),
        SCRATCH_TEST(a_win_on_the_last_tick_stands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
