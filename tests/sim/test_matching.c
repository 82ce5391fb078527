// The matching of members to places, against brute force.
#include "sim/orders/matching.h"
#include "support/support.h"

// Tries every place, and none, for the first member that is left.
static uint32_t most_by_brute_force(Matching *graph) {
    uint32_t kind = 0;
    while (kind < graph->kinds && !graph->members[kind]) kind++;
    if (kind == graph->kinds) return 0;
    graph->members[kind]--;
    uint32_t most = most_by_brute_force(graph);
    for (uint32_t place = 0; place < graph->kinds; place++) {
        if (!(graph->usable[kind] >> place & 1) || !graph->places[place]) continue;
        graph->places[place]--;
        uint32_t count = 1 + most_by_brute_force(graph);
        graph->places[place]++;
        if (count > most) most = count;
    }
    graph->members[kind]++;
    return most;
}

// Returns how many pairs there are, having checked that they are allowed and that all heads are counted.
static uint32_t solve_and_count(const Matching *graph) {
    Matching solved = *graph;
    matching_solve(&solved);
    uint32_t total = 0;
    for (uint32_t kind = 0; kind < graph->kinds; kind++) {
        uint64_t seated = 0, taken = 0;
        for (uint32_t other = 0; other < graph->kinds; other++) {
            assert_true(!solved.pairs[kind][other] || graph->usable[kind] >> other & 1);
            seated += solved.pairs[kind][other];
            taken += solved.pairs[other][kind];
        }
        assert_int_equal(seated + solved.members[kind], graph->members[kind]);
        assert_int_equal(taken + solved.places[kind], graph->places[kind]);
        total += (uint32_t)seated;
    }
    return total;
}

static void every_three_by_three_graph(void **state) {
    (void)state;
    for (uint32_t edges = 0; edges < 512; edges++) {
        Matching graph = {3, {1, 1, 1}, {1, 1, 1}, .usable = {edges & 7, edges >> 3 & 7, edges >> 6}};
        assert_int_equal(solve_and_count(&graph), most_by_brute_force(&graph));
    }
}

static void random_graphs_with_head_counts(void **state) {
    (void)state;
    uint32_t seed = 7;
    for (int round = 0; round < 3000; round++) {
        Matching graph = {.kinds = 2 + next_random(&seed) % 3};
        for (uint32_t kind = 0; kind < graph.kinds; kind++) {
            graph.members[kind] = next_random(&seed) % 4;
            graph.places[kind] = next_random(&seed) % 4;
            graph.usable[kind] = next_random(&seed) % (1u << graph.kinds);
        }
        assert_int_equal(solve_and_count(&graph), most_by_brute_force(&graph));
    }
}

static void a_chain_of_every_kind_moves_up_for_the_last(void **state) {
    (void)state;
    Matching graph = {.kinds = MOST_KINDS};
    for (uint32_t kind = 0; kind < MOST_KINDS; kind++) {
        graph.members[kind] = graph.places[kind] = 30000;
        graph.usable[kind] = kind + 1 < MOST_KINDS ? 3u << kind : 1;
    }
    assert_int_equal(solve_and_count(&graph), MOST_KINDS * 30000);
}

static void members_keep_their_own_kind_of_place_if_they_can(void **state) {
    (void)state;
    Matching graph = {2, {3, 2}, {3, 2}, .usable = {3, 3}};
    matching_solve(&graph);
    assert_int_equal(graph.pairs[0][0], 3);
    assert_int_equal(graph.pairs[1][1], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_three_by_three_graph),
        cmocka_unit_test(random_graphs_with_head_counts),
        cmocka_unit_test(a_chain_of_every_kind_moves_up_for_the_last),
        cmocka_unit_test(members_keep_their_own_kind_of_place_if_they_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
