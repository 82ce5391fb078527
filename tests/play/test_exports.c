// What the player did loads again with no warning, and the record of an order tells the truth.
#include "play/commanding.h"

static void check_every_verb_in_every_mode(const scenario *plan) {
    for (muster_mode mode = MUSTER_MODE_SHARED; mode < MUSTER_MODE_COUNT; mode++) {
        session *play = must_record(plan, NULL);
        uint32_t seed = mode * 7919;
        must_set_mode(play, mode);
        for (uint32_t i = 0; i < 12 * MUSTER_VERB_COUNT; i++) {
            assert_true(give_any(play, i % MUSTER_VERB_COUNT, &seed));
            must_step(play, i % 2);
        }
        end_session(must_verify_replay(play));
        session *again = must_start(must_export(play, session_write_scenario));
        must_step(again, muster_tick(session_world(play)));
        for (int kind = 0; kind < MUSTER_STATE_COUNT; kind++)
            assert_int_equal(muster_state_count(session_world(again), kind),
                             muster_state_count(session_world(play), kind));
        end_session(again);
        session_destroy(play);
    }
}

static void every_verb_in_every_mode_loads_again_with_no_warning(void **state) {
    (void)state;
    scenario *plan = must_load_json(PARADE_GROUND);
    check_every_verb_in_every_mode(plan);
    plan->traits[0].combat = (combat_def){.health = 50, .weapon.damage = 1}; // a battle keeps the orders too
    check_every_verb_in_every_mode(plan);
    scenario_free(plan);
}

static void a_passed_waypoint_counts_all_who_passed(void **state) {
    (void)state;
    scenario *plan =
        must_load_json("{'map': {'size': [900, 600]}, 'units': [{'at': [99, 99], 'count': 16}]}");
    for (muster_mode mode = MUSTER_MODE_ALLOCATION; mode < MUSTER_MODE_COUNT; mode++) {
        session *play = must_record(plan, NULL);
        must_set_mode(play, mode);
        muster_command move = order_for(play, 0, MUSTER_DO_MOVE, (muster_vec){400, 150});
        must_give(play, move);
        move.to = (muster_vec){700, 400};
        move.queue = true;
        must_give(play, move);
        must_play_to_the_end(play);
        assert_true(session_order(play, 0).closed && session_order(play, 0).result == MUSTER_RESULT_ARRIVED);
        assert_int_equal(session_arrived_count(play, 0), 16);
        assert_int_equal(session_arrived_count(play, 1), 16);
        session_destroy(play);
    }
    scenario_free(plan);
}

static void one_who_arrives_twice_counts_once(void **state) {
    (void)state;
    session *play = must_start(
        must_load_json("{'map': {'size': [900, 600]},"
                       " 'units': [{'group': 'a', 'at': [99, 99]}, {'group': 'b', 'at': [300, 99]}],"
                       " 'script': [{'do': 'approach', 'group': 'a', 'target': 'b'},"
                       "            {'time': 4, 'do': 'teleport', 'group': 'b', 'to': [600, 99]}]}"));
    must_step(play, 5 * MUSTER_TICKS_PER_SECOND);
    assert_int_equal(session_arrived_count(play, 0), 0);
    must_play_to_the_end(play);
    assert_int_equal(session_endings(play, 0).of_kind[ENDING_KIND_ARRIVED], 2);
    assert_int_equal(session_arrived_count(play, 0), 1);
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_verb_in_every_mode_loads_again_with_no_warning),
        SCRATCH_TEST(a_passed_waypoint_counts_all_who_passed),
        SCRATCH_TEST(one_who_arrives_twice_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
