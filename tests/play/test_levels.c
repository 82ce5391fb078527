// Every lesson and challenge: its solution earns three stars, and doing nothing or one naive click earns
// fewer. The lint finds no fault in any, and no step of a lesson is met without what its text asks.
#include "files/map/shapes.h"
#include "files/scenario/bundle.h"
#include "play/goals.h"
#include "play/level_lint.h"
#include "support/playing.h"

#include <string.h>

static session *start(const scenario *plan, bool plays_solution) {
    problem error;
    session *play = session_create(plan, &(session_options){.plays_solution = plays_solution}, &error);
    if (!play) fail_msg("%s", error.text);
    return play;
}

// Past the last par, three stars are out of reach.
static uint32_t stars_of(session *play, const char *how) {
    const scenario_goals *goals = &session_scenario(play)->goals;
    while (!session_is_over(play) && goals_stars_for(goals, goals_read(play).tick, 0, 0) == GOALS_MOST_STARS)
        must_step(play, 1);
    print_message("  %s: %s\n", how, goals_summary(play).text);
    uint32_t stars = goals_read(play).stars;
    session_destroy(play);
    return stars;
}

static muster_vec last_goal(const scenario_goals *goals) {
    const goal_step *step = goals->steps + goals->step_count - 1;
    while (step > goals->steps && step->region_count == 0) step--;
    REQUIRE(step->region_count > 0);
    muster_vec low, high;
    shape_extent(&step->regions[0].shape, &low, &high);
    return (muster_vec){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

static muster_vec first_enemy(const scenario *plan) {
    uint32_t block = 0;
    while (block + 1 < plan->block_count && plan->blocks[block].team == 0) block++;
    return plan->blocks[block].at;
}

// In a battle it is an attack-move at the enemy.
static session *after_one_click(const scenario *plan, muster_mode mode) {
    session *play = start(plan, false);
    muster_unit_id *units =
        keep_until_teardown(calloc(muster_unit_count(session_world(play)) + 1, sizeof *units));
    muster_command move = {MUSTER_DO_MOVE, units, .mode = mode};
    move.purpose = scenario_is_battle(plan) ? PURPOSE_ATTACK : PURPOSE_NONE;
    move.to = move.purpose ? first_enemy(plan) : last_goal(&plan->goals);
    for (uint32_t group = 0, count; group < session_group_count(play); group++) {
        const muster_unit_id *members = session_group_units(play, group, &count);
        for (uint32_t i = 0; i < count && goals_may_command(play, group); i++)
            units[move.unit_count++] = members[i];
    }
    problem error;
    if (!session_apply(play, &move, NULL, &error)) fail_msg("%s", error.text);
    return play;
}

static void assert_needs_its_solution(const bundle_entry *level) {
    print_message("%s\n", level->path);
    scenario *plan = must_load(level->path);
    REQUIRE(plan->goals.given && *plan->description && plan->warnings.count == 0);
    level_findings found;
    problem error;
    REQUIRE(level_lint(plan, NULL, &found, &error));
    if (found.count) fail_msg("%s: %s", found.items[0].path, found.items[0].text);
    assert_int_equal(stars_of(start(plan, true), "the solution"), GOALS_MOST_STARS);
    assert_true(stars_of(start(plan, false), "nothing") < GOALS_MOST_STARS);
    for (int mode = MUSTER_MODE_DEFAULT + 1; mode < MUSTER_MODE_COUNT; mode++) {
        if (plan->goals.modes >> mode & 1)
            assert_true(stars_of(after_one_click(plan, mode), muster_mode_name(mode)) < GOALS_MOST_STARS);
    }
    scenario_free(plan);
}

static void assert_all(bool (*list_levels)(bundle_list *, problem *), size_t fewest) {
    bundle_list levels;
    problem error;
    REQUIRE(list_levels(&levels, &error) && levels.count >= fewest);
    for (size_t i = 0; i < levels.count; i++) assert_needs_its_solution(&levels.entries[i]);
    bundle_list_free(&levels);
}

static void every_lesson_needs_its_solution(void **state) {
    (void)state;
    assert_all(bundle_list_lessons, 12);
}

static void every_challenge_needs_its_solution(void **state) {
    (void)state;
    assert_all(bundle_list_challenges, 19);
}

// It asks the player only to look on.
static bool is_for_watching(const goal_step *step) {
    return !step->uses && (strstr(step->text, "Let ") || strstr(step->text, "Watch them"));
}

// The solution is played until the step begins, and then the player does nothing more.
static void assert_waits_for_the_player(scenario *plan, uint32_t step) {
    session *play = start(plan, true);
    while (goals_read(play).step < step && !session_is_over(play)) must_step(play, 1);
    uint32_t all = plan->goals.solution_count;
    plan->goals.solution_count =
        script_count_before(plan->goals.solution, all, muster_tick(session_world(play)));
    must_play_to_the_end(play);
    plan->goals.solution_count = all;
    if (goals_read(play).step != step)
        fail_msg("%s: step %u: %s", plan->path, step + 1, goals_summary(play).text);
    session_destroy(play);
}

static void no_step_of_a_lesson_is_met_by_the_earlier_ones(void **state) {
    (void)state;
    bundle_list lessons;
    problem error;
    REQUIRE(bundle_list_lessons(&lessons, &error));
    for (size_t i = 0; i < lessons.count; i++) {
        scenario *plan = must_load(lessons.entries[i].path);
        for (uint32_t step = 0; step < plan->goals.step_count; step++) {
            if (!is_for_watching(&plan->goals.steps[step])) assert_waits_for_the_player(plan, step);
        }
        scenario_free(plan);
    }
    bundle_list_free(&lessons);
}

static void drop_layout(scenario_event *solution) {
    solution[1].command.verb = MUSTER_DO_SET_SPEED;
    solution[1].command.value = 1;
}

static void drop_facing(scenario_event *solution) {
    solution[2].command.stance.has_facing = false;
}

static void a_step_is_not_met_in_another_way_than_it_asks(void **state) {
    (void)state;
    static const struct {
        const char *lesson;
        void (*spoil)(scenario_event *solution);
        const char *summary;
    } cases[] = {{"lessons/formations.json", drop_layout, "still at step 2"},
                 {"lessons/formations.json", drop_facing, "still at step 3"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        problem error;
        scenario *plan = must_load(keep_until_teardown(bundle_path(cases[i].lesson, &error)));
        cases[i].spoil(plan->goals.solution);
        session *play = start(plan, true);
        must_play_to_the_end(play);
        assert_contains(goals_summary(play).text, cases[i].summary);
        end_session(play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_lesson_needs_its_solution),
                                       SCRATCH_TEST(every_challenge_needs_its_solution),
                                       SCRATCH_TEST(no_step_of_a_lesson_is_met_by_the_earlier_ones),
                                       SCRATCH_TEST(a_step_is_not_met_in_another_way_than_it_asks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
