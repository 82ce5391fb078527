// Judges a session against its scenario's `expect`.
#include "play/expect.h"

#include "play/goals.h"

#include <string.h>

static void judge_counts(const session *play, const scenario_expect *expect, problem_list *failures) {
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        uint32_t count = muster_state_count(session_world(play), state);
        if (expect->in_state[state] >= 0 && count != (uint32_t)expect->in_state[state]) {
            problem_list_add(failures, "expect.%s: expected %d, and found %u", muster_state_name(state),
                             expect->in_state[state], count);
        }
    }
}

// The tick since which the expected counts have stood. Counts of zero alone would stand from the start, so
// then it is the tick since which every unit has been at rest.
static uint32_t settled_tick(const session *play, const scenario_expect *expect) {
    uint32_t latest = 0;
    bool expects_someone = false;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        if (expect->in_state[state] < 0) continue;
        expects_someone |= expect->in_state[state] > 0;
        if (session_steady_tick(play, state) > latest) latest = session_steady_tick(play, state);
    }
    return expects_someone ? latest : session_rest_tick(play);
}

static void judge_time(const session *play, const scenario_expect *expect, problem_list *failures) {
    uint32_t tick = settled_tick(play, expect);
    double seconds = (double)tick / MUSTER_TICKS_PER_SECOND;
    if (tick > muster_tick(session_world(play))) {
        problem_list_add(failures, "expect.within: units are still active when the run ends");
    } else if (seconds > expect->within) {
        problem_list_add(failures, "expect.within: expected %g s at most, and it took %.2f s", expect->within,
                         seconds);
    }
}

static void judge_word(uint32_t order, const char *key, const char *expected, const char *found,
                       problem_list *failures) {
    if (strcmp(expected, found) == 0) return;
    problem_list_add(failures, "expect.orders[%u].%s: expected %s, and found %s", order, key, expected,
                     found);
}

// Every formation begins by validating, so that is left out.
static void judge_states(const session *play, uint32_t index, const scenario_expected_order *expected,
                         problem_list *failures) {
    formation_record record = session_formation(play, index);
    problem found = {""}, wanted = {""};
    uint32_t count = 0;
    bool same = true;
    for (uint32_t i = 0; i < record.state_count; i++) {
        muster_formation_state state = record.states[i].state;
        if (state == MUSTER_FORMATION_VALIDATING) continue;
        same = same && count < expected->state_count && expected->states[count] == state;
        problem_set(&found, "%s%s%s", found.text, count++ ? ", " : "", muster_formation_state_name(state));
    }
    if (same && count == expected->state_count) return;
    for (uint32_t i = 0; i < expected->state_count; i++)
        problem_set(&wanted, "%s%s%s", wanted.text, i ? ", " : "",
                    muster_formation_state_name(expected->states[i]));
    problem_list_add(failures, "expect.orders[%u].states: expected [%s], and found [%s]", index, wanted.text,
                     found.text);
}

static void judge_order(const session *play, uint32_t index, const scenario_expected_order *expected,
                        problem_list *failures) {
    if (index >= session_order_count(play)) {
        problem_list_add(failures, "expect.orders[%u]: this order was never given", index);
        return;
    }
    muster_order_info order = session_order(play, index);
    wanted_outcome wanted = expected->outcome;
    if (wanted.result >= 0) {
        judge_word(index, "result", muster_result_name(wanted.result), muster_result_name(order.result),
                   failures);
    }
    if (wanted.allocation >= 0) {
        judge_word(index, "allocation", muster_allocation_name(wanted.allocation),
                   muster_allocation_name(order.allocation), failures);
    }
    if (expected->states) judge_states(play, index, expected, failures);
    if (wanted.is_short >= 0) {
        judge_word(index, "short", wanted.is_short ? "true" : "false", order.is_short ? "true" : "false",
                   failures);
    }
}

static void judge_battle(const session *play, const battle_expect *expect, problem_list *failures) {
    battle_score found = session_battle_score(play);
    if (expect->has_winner && !found.has_winner)
        problem_list_add(failures, "expect.winner: expected team %u, and nobody has won", expect->winner);
    else if (expect->has_winner && found.winner != expect->winner)
        problem_list_add(failures, "expect.winner: expected team %u, and found team %u", expect->winner,
                         found.winner);
    if (expect->has_losses && found.losses > expect->most_losses)
        problem_list_add(failures, "expect.losses: expected %u at most, and found %u", expect->most_losses,
                         found.losses);
    if (found.enemy_losses < expect->least_enemy_losses)
        problem_list_add(failures, "expect.enemy_losses: expected %u at least, and found %u",
                         expect->least_enemy_losses, found.enemy_losses);
}

static uint32_t total(const problem_list *list) {
    return list->count + list->omitted;
}

bool expect_judge(const session *play, problem_list *failures) {
    const scenario_expect *expect = &session_scenario(play)->expect;
    if (!expect->given) return true;
    uint32_t before = total(failures);
    judge_counts(play, expect, failures);
    judge_battle(play, &expect->battle, failures);
    if (expect->stars >= 0 && goals_read(play).stars != (uint32_t)expect->stars)
        problem_list_add(failures, "expect.stars: expected %d, and it is: %s", expect->stars,
                         goals_summary(play).text);
    // Counts that were never reached have no time.
    if (expect->within >= 0 && total(failures) == before) judge_time(play, expect, failures);
    for (uint32_t i = 0; i < expect->order_count; i++) judge_order(play, i, &expect->orders[i], failures);
    return total(failures) == before;
}

bool expect_has_limits(const scenario_expect *expect) {
    return memchr(expect->limits, true, sizeof expect->limits) != NULL;
}

void expect_judge_score(const scenario_expect *expect, const score *result, problem_list *failures) {
    for (int figure = 0; figure < SCORE_FIGURE_COUNT; figure++) {
        const char *key = SCORE_FIGURES[figure].key;
        float found = result->figures[figure];
        if (!expect->limits[figure]) continue;
        if (found < 0)
            problem_list_add(failures, "expect.%s: nobody arrived", key);
        else if (found > (float)expect->most[figure])
            problem_list_add(failures, "expect.%s: expected %g at most, and found %g", key,
                             expect->most[figure], found);
    }
}
