// Playing a level's solution to see that it still wins, and the pars that suit a win.
#include "play/level_survey.h"
#include "play/region_ground.h"
#include "play/solution.h"

#include <math.h>

// Times the designer's own: a player needs a moment more to match it, and may fumble for the second star.
static const double THIRD_STAR_FACTOR = 1.1, SECOND_STAR_FACTOR = 1.5, LIMIT_FACTOR = 2;

static uint32_t round_up(double seconds) {
    static const struct { double below, step; } scale[] = {{30, 1}, {120, 5}, {300, 15}, {INFINITY, 60}};
    int row = 0;
    while (seconds >= scale[row].below) row++;
    double rounded = fmin(ceil(seconds / scale[row].step) * scale[row].step, SCENARIO_MAX_SECONDS);
    return (uint32_t)rounded * MUSTER_TICKS_PER_SECOND;
}

static double next_multiple(double value, double step) {
    return ceil(value / step) * step;
}

suggested_pars solution_suggest_pars(uint32_t ticks, uint32_t orders) {
    uint32_t third = round_up(fmax(THIRD_STAR_FACTOR * seconds_of(ticks), seconds_of(ticks) + 1));
    uint32_t second = round_up(next_multiple(SECOND_STAR_FACTOR * seconds_of(third), 5));
    uint32_t limit = round_up(next_multiple(LIMIT_FACTOR * seconds_of(second), 30));
    return (suggested_pars){{{second, GOALS_NO_LIMIT}, {third, orders}},
                            {limit, 2 * orders + 2},
                            {GOALS_NO_LIMIT, GOALS_NO_LIMIT},
                            GOALS_NO_LIMIT};
}

// No two fights go quite alike, so the third star has a fifth to spare.
void solution_suggest_losses(suggested_pars *suggested, uint32_t losses) {
    uint32_t third = losses + (losses + 4) / 5, second = third + third / 2 + 2;
    suggested->loss_pars[0] = second;
    suggested->loss_pars[1] = third;
    suggested->loss_limit = 2 * second;
}

bool solution_trial_start(solution_trial *trial, const scenario *plan, const session_options *options,
                          problem *error) {
    session_options own = options ? *options : (session_options){0};
    own.plays_solution = true;
    *trial = (solution_trial){.play = session_create(plan, &own, error)};
    return trial->play != NULL;
}

static level_finding place_of_loss(const session *play, level_finding about) {
    const scenario_goals *goals = &session_scenario(play)->goals;
    goal_standing standing = goals_read(play);
    muster_unit_info unit;
    if (muster_unit_read(session_world(play), standing.caught, &unit) == MUSTER_OK)
        return finding_placed(about, unit.position);
    const goal_region *region = goals_lost_region(play);
    if (!region && goals->steps[standing.step].region_count) region = goals->steps[standing.step].regions;
    return region ? finding_placed(about, shape_anchor(&region->shape)) : about;
}

static void report(const session *play, level_findings *found) {
    goal_standing standing = goals_read(play);
    if (standing.outcome != GOALS_WON)
        level_findings_add(
            found, place_of_loss(play, finding_at(FAULT_SOLUTION_LOSES, true, "goals.solution")),
            "The solution does not win: %s. Play the level to record it again.", goals_summary(play).text);
    else if (standing.stars < GOALS_MOST_STARS)
        level_findings_add(
            found, finding_at(FAULT_SOLUTION_MISSES_STARS, true, "goals.stars[%u]", standing.stars - 1),
            "The solution misses the par for %u stars: %s. Raise the par, or record a better solution.",
            standing.stars + 1, goals_summary(play).text);
}

bool solution_trial_advance(solution_trial *trial, uint32_t ticks, level_findings *found) {
    for (; !trial->is_done && ticks; ticks--) {
        problem refusal;
        bool stepped = session_step(trial->play, &refusal);
        trial->is_done = !stepped || session_is_over(trial->play);
        if (!stepped)
            level_findings_add(found, finding_at(FAULT_SOLUTION_LOSES, true, "goals.solution"),
                               "The solution cannot be played: %.300s. Play the level to record it again.",
                               problem_without_prefix(&refusal, session_scenario(trial->play)->path));
        else if (trial->is_done)
            report(trial->play, found);
    }
    return trial->is_done;
}

void solution_trial_free(solution_trial *trial) {
    session_destroy(trial->play);
    *trial = (solution_trial){0};
}
