// Levels that are won and lost by fighting, and what the lint says of them.
#include "commanding.h"
#include "play/goals.h"
#include "play/level_lint.h"

enum { SECOND = MUSTER_TICKS_PER_SECOND, MEN = 0, KING, RAIDERS };

#define CHARGE "{'do': 'attack_move', 'group': 'men', 'to': [1000, 300]}"
#define REGICIDE "{'do': 'spawn', 'group': 'giants', 'type': 'giant', 'team': 1, 'at': [60, 160]}"
#define SECOND_WAVE                                                                                          \
    "{'time': 20, 'do': 'spawn', 'group': 'late', 'type': 'foot', 'team': 1, 'at': [1100, 300]}"

// Six men and a king in the west, and two raiders in the east, out of each other's sight.
static scenario *level_of(const char *goals, const char *script) {
    problem text;
    problem_set(&text,
                "{'map': {'size': [1200, 900]}, 'types': {'foot': {'health': 30, 'weapon': {'damage': 10}},"
                " 'king': {'health': 10}, 'giant': {'health': 9000, 'sight': 600, 'weapon': {'damage': 99}}},"
                " 'units': [{'group': 'men', 'at': [300, 500], 'count': 6, 'type': 'foot'},"
                " {'group': 'king', 'at': [60, 60], 'type': 'king'},"
                " {'group': 'raiders', 'at': [900, 300], 'count': 2, 'type': 'foot', 'team': 1}],"
                " 'script': [%s], 'goals': {%s}}",
                script, goals);
    return must_load_json(text.text);
}

static void check_ending(const char *goals, const char *script, const char *summary) {
    session *play = must_record(level_of(goals, script), NULL);
    must_play_to_the_end(play);
    assert_contains(goals_summary(play).text, summary);
    end_session(play);
}

static void steps_ask_for_defeats_time_and_clear_ground(void **state) {
    (void)state;
    check_ending("'steps': [{'defeat': {}}]", CHARGE, "won");
    check_ending("'steps': [{'defeat': {'group': 'raiders', 'count': 1}}, {'defeat': {'team': 1}}]", CHARGE,
                 "won");
    check_ending("'steps': [{'defeat': {}}]", "", "still at step 1");
    check_ending("'steps': [{'until': 9}], 'order_limit': 0, 'stars': [{}, {}]", "", "won, 3 stars, 9.0 s");
    const char *all_the_map = "'steps': [{'reach': [{'rect': [0, 0, 1200, 900], 'clear': true}], 'hold': 1}]";
    check_ending(all_the_map, "", "still at step 1");
    check_ending(all_the_map, CHARGE, "won");
}

static void all_the_enemies_are_those_to_come_too_even_in_a_replay_or_a_saved_game(void **state) {
    (void)state;
    session *play = must_record(level_of("'steps': [{'defeat': {}}]", CHARGE ", " SECOND_WAVE), NULL);
    must_step(play, 19 * SECOND);
    assert_int_equal(goals_defeat_count(play, &session_scenario(play)->goals.steps[0].defeat), 2);
    session *replay = must_verify_replay(play), *resumed = must_save_and_resume(play);
    assert_true(goals_are_open(play) && goals_are_open(replay));
    must_play_to_the_end(resumed);
    assert_int_equal(goals_read(resumed).outcome, GOALS_WON);
    must_seek(play, SECOND);
    assert_int_equal(goals_read(play).defeated[0], 0);
    end_session(resumed);
    end_session(replay);
    end_session(play);
}

static void deaths_lose_a_level_or_its_stars(void **state) {
    (void)state;
    check_ending("'steps': [{'until': 60}], 'protect': [{'group': 'king'}]", REGICIDE, "king fell");
    check_ending("'steps': [{'until': 60}], 'protect': [{'group': 'men', 'count': 5}]", REGICIDE,
                 "fewer than 5 of men");
    check_ending("'steps': [{'until': 60}], 'loss_limit': 1", REGICIDE,
                 "you lost 2, and this level allows 1");
    check_ending("'steps': [{'until': 60}]", REGICIDE, "all of your units fell");
    check_ending("'steps': [{'defeat': {'group': 'king'}}], 'stars': [{'losses': 1}, {'losses': 0}]",
                 REGICIDE, "won, 2 stars");
}

static void the_early_verdict_allows_for_fights(void **state) {
    (void)state;
    check_ending("'steps': [{'defeat': {}}], 'stars': [{}, {}]",
                 "{'do': 'move', 'group': 'raiders', 'to': [1150, 50], 'within': 50, 'then': 'remove'}",
                 "too few enemies are left");
    // The king is out of reach of the region in that time, but a dead king need not get there.
    check_ending("'steps': [{'reach': [{'rect': [0, 400, 1200, 500]}]}], 'order_limit': 0, 'stars': [{}, {}]",
                 REGICIDE, "won");
}

static void the_player_commands_team_0_and_its_attacks_count(void **state) {
    (void)state;
    session *play = must_start(level_of("'steps': [{'uses': ['attack']}, {'uses': ['attack_move']}]", ""));
    problem error;
    muster_command order = order_for(play, RAIDERS, MUSTER_DO_STOP, (muster_vec){0});
    assert_false(session_apply(play, &order, NULL, &error));
    assert_true(goals_may_command(play, KING));
    for (uint32_t step = 0; step < 2; step++) {
        order = order_for(play, MEN, step ? MUSTER_DO_MOVE : MUSTER_DO_APPROACH, (muster_vec){500, 500});
        order.targets = session_group_units(play, RAIDERS, &order.target_count);
        for (order.purpose = PURPOSE_NONE; order.purpose <= PURPOSE_ATTACK; order.purpose++) {
            must_give(play, order);
            must_step(play, 1);
            assert_int_equal(goals_read(play).step, step + order.purpose);
        }
    }
    assert_int_equal(goals_read(play).orders, 4);
    end_session(play);
}

static void the_lint_knows_who_can_die(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'steps': [{'defeat': {}}], 'protect': [{'group': 'king'}], 'order_limit': 1", NULL},
        {"'steps': [{'reach': [{'circle': [900, 300, 80]}]}], 'avoid': [{'group': 'raiders', 'range': 200}]",
         NULL},
        {"'steps': [{'defeat': {'team': 2}}]", "nobody to defeat"},
        {"'steps': [{'defeat': {'count': 3}}]", "only 2 can be hurt"},
        {"'steps': [{'until': 30}], 'time_limit': 20", "The time limit is 20 s"},
        {"'steps': [{'until': 30}], 'protect': [{'count': 8}]", "there are only 7"},
        {"'player': 'king', 'steps': [{'uses': ['attack']}]", "the player has no weapon"},
        {"'steps': [{'until': 3}], 'stars': [{'losses': 1}, {'losses': 2}]", "allows more than that for 2"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scenario *plan = level_of(cases[i][0], "");
        level_findings found;
        problem error;
        REQUIRE(level_lint(plan, NULL, &found, &error));
        assert_int_equal(found.count, cases[i][1] != NULL);
        if (cases[i][1]) assert_contains(found.items[0].text, cases[i][1]);
        scenario_free(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(steps_ask_for_defeats_time_and_clear_ground),
        SCRATCH_TEST(all_the_enemies_are_those_to_come_too_even_in_a_replay_or_a_saved_game),
        SCRATCH_TEST(deaths_lose_a_level_or_its_stars),
        SCRATCH_TEST(the_early_verdict_allows_for_fights),
        SCRATCH_TEST(the_player_commands_team_0_and_its_attacks_count),
        SCRATCH_TEST(the_lint_knows_who_can_die),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
