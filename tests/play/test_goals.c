// Goals: how they are read, judged and enforced.
#include "play/goals.h"
#include "play/timeline.h"
#include "support/playing.h"

#define WORLD                                                                                                \
    "'map': {'size': [900, 400], 'walls': [{'rect': [440, 0, 20, 150]}, {'rect': [440, 250, 20, 150]}, "     \
    "{'rect': [440, 150, 20, 50], 'id': 'gate'},"                                                            \
    " {'rect': [440, 200, 20, 50], 'id': 'gate'}, {'circle': [30, 30, 9], 'id': 'well'}]},"                  \
    " 'units': [{'group': 'a', 'at': [200, 200], 'count': 4}, {'group': 'guard', 'at': [600, 50], 'team': "  \
    "1}],"                                                                                                   \
    " 'script': [{'do': 'patrol', 'group': 'guard', 'to': [800, 50]}]"
#define EAST "{'reach': [{'rect': [600, 100, 300, 300]}]}"
#define OPEN "{'do': 'remove_wall', 'id': 'gate'}"
#define GO(to) "{'time': 0.5, 'do': 'move', 'group': 'a', 'to': " to "}"
#define MARCH "'player': 'a', 'doors': ['gate'], 'solution': [" OPEN ", " GO("[750, 250]") "]"

static const char *write_goals(const char *goals) {
    return write_json("level.json", format_text("{" WORLD ", 'duration': 30, 'goals': {%s}}", goals));
}

static session *start(const char *goals, bool plays_solution) {
    problem error;
    session *play =
        session_create(must_load(write_goals(goals)),
                       &(session_options){.rewind_bytes = 1 << 26, .plays_solution = plays_solution}, &error);
    REQUIRE(play);
    return play;
}

static const char *summary_of(const char *goals) {
    session *play = start(goals, true);
    must_play_to_the_end(play);
    const char *text = format_text("%s", goals_summary(play).text);
    end_session(play);
    return text;
}

static void outcomes_and_stars_follow_the_run(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {MARCH ", 'steps': [" EAST "]", "won, 3 stars"},
        {MARCH ", 'steps': [" EAST "], 'stars': [{'time': 9}, {'time': 9, 'orders': 2}]", "won, 3 stars"},
        {MARCH ", 'steps': [" EAST "], 'stars': [{'time': 9}, {'orders': 1}]", "won, 2 stars"},
        {MARCH ", 'steps': [" EAST "], 'stars': [{'time': 2}, {}]", "won, 1 star,"},
        {MARCH ", 'steps': [" EAST "], 'time_limit': 2", "out of time at step 1 of 1"},
        {MARCH ", 'steps': [" EAST "], 'avoid': [{'group': 'guard', 'range': 60}]", "2 orders"},
        {MARCH ", 'steps': [" EAST "], 'avoid': [{'group': 'guard', 'range': 400}]", "caught by guard"},
        {MARCH ", 'steps': [" EAST "], 'avoid': [{'rect': [500, 0, 9, 400], 'name': 'thin ice'}]",
         "caught on thin ice"},
        {MARCH ", 'steps': [" EAST ", {'reach': [{'rect': [0, 0, 400, 400], 'count': 1}]}]",
         "still at step 2 of 2"},
        {MARCH ", 'steps': [{'reach': [{'rect': [500, 0, 60, 400], 'count': 1}], 'hold': 3}]",
         "still at step 1"},
        {MARCH ", 'steps': [{'order': {'mode': 'allocation', 'allocation': 'full'}}, {'states': {'arrived': "
               "4}, 'hold': 5}]",
         "won"},
        {MARCH ", 'steps': [{'order': {'allocation': 'none'}}]", "still"},
        {MARCH ", 'steps': [{'states': {'moving': 5}}]", "still"},
        {MARCH ", 'steps': [{'orders': 3}]", "still"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) assert_contains(summary_of(cases[i][0]), cases[i][1]);
}

// "" if it was accepted.
static const char *refusal(session *play, muster_verb verb, uint32_t group, muster_mode mode) {
    muster_command command = muster_command_default(verb);
    command.units = session_group_units(play, group, &command.unit_count);
    command.to = (muster_vec){300, 300};
    command.mode = mode;
    problem error;
    return session_apply(play, &command, NULL, &error) ? "" : format_text("%s", error.text);
}

static void the_player_is_held_to_the_rules_until_the_end(void **state) {
    (void)state;
    session *play =
        start(MARCH ", 'steps': [" EAST
                    "], 'modes': ['allocation'], 'order_limit': 2, 'time_limit': 1, 'stars': [{}, {}]",
              false);
    problem error;
    assert_contains(refusal(play, MUSTER_DO_MOVE, 1, MUSTER_MODE_DEFAULT), "\"guard\" are not yours");
    assert_contains(refusal(play, MUSTER_DO_MOVE, 0, MUSTER_MODE_FORMATION), "does not allow formation");
    assert_contains(refusal(play, MUSTER_DO_TELEPORT, 0, MUSTER_MODE_DEFAULT), "with orders alone");
    assert_false(session_door_set(play, 1, false, &error));
    assert_true(session_door_set(play, 0, false, &error) && session_door_set(play, 0, false, &error));
    assert_string_equal(refusal(play, MUSTER_DO_MOVE, 0, MUSTER_MODE_DEFAULT), "");
    assert_contains(refusal(play, MUSTER_DO_STOP, 0, MUSTER_MODE_DEFAULT), "no orders are left");
    must_step(play, 60);
    assert_true(goals_read(play).outcome == GOALS_OUT_OF_TIME && goals_read(play).orders == 2);
    assert_string_equal(refusal(play, MUSTER_DO_TELEPORT, 1, MUSTER_MODE_DEFAULT), "");
    end_session(play);
}

static void the_standing_goes_back_with_the_run(void **state) {
    (void)state;
    session *play = start(MARCH ", 'steps': [" EAST "]", true);
    must_play_to_the_end(play);
    goal_standing won = goals_read(play);
    problem error;
    REQUIRE(timeline_seek(play, 10, &error));
    assert_true(goals_read(play).outcome == GOALS_OPEN && goals_read(play).orders == 1);
    assert_contains(refusal(play, MUSTER_DO_MOVE, 1, MUSTER_MODE_DEFAULT), "not yours");
    must_play_to_the_end(play);
    assert_true(goals_read(play).tick == won.tick && goals_read(play).orders == 2 &&
                goals_read(play).stars == 3);
    end_session(play);
}

static void a_mistake_is_named_by_its_path(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "goals.steps: is missing"},
        {"'steps': [{'text': 'Go'}]", "goals.steps[0]: asks for nothing"},
        {"'steps': [{'reach': [{'circle': [9, 9, 9], 'group': 'b'}]}]",
         "goals.steps[0].reach[0].group: there is no group"},
        {"'steps': [" EAST "], 'stars': [{}]", "goals.stars: must be a list of two pars"},
        {"'steps': [" EAST "], 'avoid': [{'group': 'guard', 'range': 9}]",
         "goals.avoid[0].group: is the player's own"},
        {"'steps': [" EAST "], 'doors': 'gaet'", "goals.doors: there is no wall"},
        {"'steps': [" EAST "], 'solution': [{'do': 'move', 'group': 'a'}]",
         "goals.solution[0].to: is missing"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        assert_contains(refusal_of(write_goals(cases[i][0])), cases[i][1]);
}

static void run_plays_and_scores_a_solution(void **state) {
    (void)state;
    program_result result =
        MUSTER("run", write_goals(MARCH ", 'steps': [" EAST "]"), "--solution", "--report", "-");
    assert_int_equal(result.status, 0);
    assert_contains(result.output,
                    "\"goals\": {\"outcome\": \"won\", \"stars\": 3, \"steps_met\": 1, \"orders\": 2");
    result =
        MUSTER("run", write_goals(MARCH ", 'steps': [" EAST "], 'stars': [{}, {'time': 1}]"), "--solution");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "expect.stars: expected 3, and it is: won, 2 stars");
    result = MUSTER("run", write_goals("'steps': [" EAST "], 'stars': [{}, {}], 'solution': [" OPEN "]"),
                    "--solution");
    assert_contains(result.errors, "goals.solution[0]: that door is not yours");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(outcomes_and_stars_follow_the_run),
        SCRATCH_TEST(the_player_is_held_to_the_rules_until_the_end),
        SCRATCH_TEST(the_standing_goes_back_with_the_run),
        SCRATCH_TEST(a_mistake_is_named_by_its_path),
        SCRATCH_TEST(run_plays_and_scores_a_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
