// The scorecard, on bodies that are moved by hand.
#include "play/scorecard.h"
#include "support/support.h"

typedef struct field {
    muster_unit_id id[3];
    muster_vec position[3], velocity[3];
    float radius[3];
    uint8_t has_goal[3], state[3];
    scorecard card;
    uint32_t tick;
} field;

// Two units with goals, and a bystander.
static field new_field(bool remembers) {
    return (field){.id = {{1}, {2}, {3}},
                   .position = {{0, 0}, {100, 0}, {200, 0}},
                   .radius = {10, 10, 10},
                   .has_goal = {1, 1, 0},
                   .state = {MUSTER_MOVING, MUSTER_MOVING, MUSTER_IDLE},
                   .card = {.remembers = remembers}};
}

static void pass(field *at, uint32_t ticks, float speed) {
    at->velocity[0] = at->velocity[2] = (muster_vec){0, speed};
    muster_bodies bodies = {.count = 3,
                            .id = at->id,
                            .position = at->position,
                            .velocity = at->velocity,
                            .radius = at->radius,
                            .has_goal = at->has_goal,
                            .state = at->state,
                            .layer = (uint8_t[3]){0},
                            .is_ghostly = (uint8_t[3]){0}};
    while (ticks--) assert_true(scorecard_observe(&at->card, &bodies, 0, ++at->tick, speed != 0 ? 3 : 1));
}

static float figure_at(const field *at, uint32_t tick, score_figure figure) {
    return scorecard_read(&at->card, tick).figures[figure];
}

static void it_measures_those_who_were_sent(void **state) {
    (void)state;
    field at = new_field(false);
    pass(&at, 30, 120);
    assert_true(figure_at(&at, at.tick, SCORE_LAST_ARRIVAL) < 0);
    at.position[1].x = 16;
    pass(&at, 30, -120);
    at.position[1].x = 100;
    at.state[0] = MUSTER_ARRIVED;
    at.state[1] = MUSTER_STALLED;
    pass(&at, 60, 0);
    score result = scorecard_read(&at.card, at.tick);
    const float expected[SCORE_FIGURE_COUNT] = {1, 1, 61.0F / 60, 60, 0.5F, 4, 2};
    assert_int_equal(result.sent, 2);
    for (int figure = 0; figure < SCORE_FIGURE_COUNT; figure++)
        assert_float_equal(result.figures[figure], expected[figure], 1e-4);
    scorecard_free(&at.card);
}

static void a_tremor_too_small_to_see_is_no_reversal(void **state) {
    (void)state;
    field at = new_field(false);
    for (int tick = 0; tick < 60; tick++) pass(&at, 1, tick % 2 ? 20 : -20);
    assert_float_equal(figure_at(&at, at.tick, SCORE_REVERSALS), 0, 0);
    scorecard_free(&at.card);
}

static void a_rewind_counts_nothing_twice_and_a_branch_forgets(void **state) {
    (void)state;
    field at = new_field(true);
    pass(&at, 60, 120);
    assert_float_equal(figure_at(&at, 20, SCORE_WALKED), 20, 1e-4);
    at.tick = 20;
    pass(&at, 50, 120);
    assert_float_equal(figure_at(&at, 70, SCORE_WALKED), 70, 1e-4);
    scorecard_forget_after(&at.card, at.tick = 10);
    pass(&at, 20, 60);
    assert_float_equal(figure_at(&at, 70, SCORE_WALKED), 20, 1e-4);
    scorecard_free(&at.card);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_measures_those_who_were_sent),
        cmocka_unit_test(a_tremor_too_small_to_see_is_no_reversal),
        cmocka_unit_test(a_rewind_counts_nothing_twice_and_a_branch_forgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
