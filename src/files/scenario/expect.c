// Reading what a scenario expects of its run.
#include "files/scenario/scenario_reader.h"

static const double LARGEST_LIMIT = 1e9;

static bool read_states(const json_node *node, scenario_expected_order *order) {
    if (!node->item) return true;
    if (!json_list(node)) return false;
    order->states = json_allocate_entries(node, sizeof *order->states);
    if (!order->states) return false;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        int state = 0;
        if (!scenario_read_formation_state(&entry, &state)) return false;
        if (state != MUSTER_FORMATION_VALIDATING) order->states[order->state_count++] = state;
    }
    return true;
}

static bool read_order(const json_node *node, scenario_expected_order *order) {
    static const char *const keys[] = {OUTCOME_KEYS, "states"};
    return json_object(node, WORDS(keys)) && scenario_read_outcome(node, &order->outcome) &&
           read_states(MEMBER(node, "states"), order);
}

static bool read_orders(const json_node *node, scenario_expect *expect) {
    if (!json_list(node)) return false;
    expect->orders = json_allocate_entries(node, sizeof *expect->orders);
    if (!expect->orders) return false;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_order(&entry, &expect->orders[expect->order_count++])) return false;
    }
    return true;
}

static bool read_battle(const json_node *node, battle_expect *expect) {
    expect->has_winner = json_has(node, "winner");
    expect->has_losses = json_has(node, "losses");
    return json_count(MEMBER(node, "winner"), 0, MUSTER_MAX_TEAM, &expect->winner) &&
           json_count(MEMBER(node, "losses"), 0, INT32_MAX, &expect->most_losses) &&
           json_count(MEMBER(node, "enemy_losses"), 0, INT32_MAX, &expect->least_enemy_losses);
}

bool scenario_read_expect(scenario *plan, const json_node *node) {
    enum { FIRST_LIMIT = MUSTER_STATE_COUNT + 6, LIMITS = SCORE_FIGURE_COUNT - SCORE_FIRST_MEASURE };
    const char *keys[FIRST_LIMIT + LIMITS] = {
        [MUSTER_STATE_COUNT] = "within", "orders", "stars", "winner", "losses", "enemy_losses"};
    for (int i = 0; i < LIMITS; i++) keys[FIRST_LIMIT + i] = SCORE_FIGURES[SCORE_FIRST_MEASURE + i].key;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) keys[state] = muster_state_name(state);
    if (!json_object(node, WORDS(keys))) return false;
    scenario_expect *expect = &plan->expect;
    expect->given = node->item != NULL;
    for (int state = 0; state < MUSTER_STATE_COUNT; state++) {
        double count = -1;
        if (!json_whole(MEMBER(node, keys[state]), 0, MUSTER_MAX_UNITS, &count)) return false;
        expect->in_state[state] = (int32_t)count;
    }
    for (int figure = SCORE_FIRST_MEASURE; figure < SCORE_FIGURE_COUNT; figure++) {
        expect->limits[figure] = json_has(node, SCORE_FIGURES[figure].key);
        if (!json_number(MEMBER(node, SCORE_FIGURES[figure].key), 0, LARGEST_LIMIT, &expect->most[figure]))
            return false;
    }
    double stars = -1;
    if (!json_whole(MEMBER(node, "stars"), 0, GOALS_MOST_STARS, &stars)) return false;
    expect->stars = (int32_t)stars;
    expect->within = -1;
    return json_number(MEMBER(node, "within"), 0, SCENARIO_MAX_SECONDS, &expect->within) &&
           read_battle(node, &expect->battle) && read_orders(MEMBER(node, "orders"), expect);
}
