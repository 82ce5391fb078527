// The player's orders, played again under another mode or tuning.
#include "play/commanding.h"
#include "play/goals.h"
#include "play/timeline.h"
#include "play/what_if.h"

static const muster_vec EAST = {350, 150}, SOUTH = {250, 450};

static void step_to(session *play, uint32_t tick) {
    must_step(play, tick - muster_tick(session_world(play)));
}

static double setting_of(const session *play, const char *key) {
    return muster_setting_value(session_world(play), muster_setting_find(key));
}

static void check_counts(const session *play, track_counts wanted) {
    track_counts counts = session_track_counts(play);
    assert_int_equal(counts.to_come, wanted.to_come);
    assert_int_equal(counts.given, wanted.given);
    assert_int_equal(counts.skipped, wanted.skipped);
}

// Every verb comes up, and the run is 240 ticks long.
static session *play_at_random(const scenario *plan, uint32_t seed) {
    session *play = must_record(plan, NULL);
    for (uint32_t i = 0, random = seed * 7919; i < 40; i++) {
        step_to(play, i / 2 * 10);
        (void)give_any(play, (i + seed) * 5 % MUSTER_VERB_COUNT, &random);
    }
    step_to(play, 240);
    return play;
}

static void the_same_track_under_the_same_tuning_gives_the_same_hash(void **state) {
    (void)state;
    scenario *plan = must_load_json(PARADE_GROUND);
    for (Seeds seeds = seeds_to_try(5); seeds.first <= seeds.last; seeds.first++) {
        session *play = play_at_random(plan, seeds.first);
        uint32_t orders = session_track_counts(play).given;
        must_seek(play, seeds.first * 35 % 200);
        session *resumed = must_save_and_resume(play), *twin = must_record(plan, play);
        session *twin_of_resumed = must_record(session_scenario(resumed), resumed);
        must_seek(play, 240);
        session *others[] = {twin, twin_of_resumed, resumed, NULL};
        for (size_t i = 0; others[i]; i++) {
            step_to(others[i], 240);
            assert_true(have_same_hash(play, others[i]));
            check_counts(others[i], (track_counts){.given = orders});
            assert_int_equal(session_group_count(others[i]), session_group_count(play));
            assert_int_equal(session_type_count(others[i]), session_type_count(play));
        }
        session_destroy(twin);
        session_destroy(twin_of_resumed);
        end_session(resumed);
        session_destroy(play);
    }
    scenario_free(plan);
}

static void an_experiment_can_be_rewound_saved_and_exported(void **state) {
    (void)state;
    scenario *plan = must_load_json(PARADE_GROUND);
    for (Seeds seeds = seeds_to_try(4); seeds.first <= seeds.last; seeds.first++) {
        session *play = play_at_random(plan, seeds.first), *other = must_record(plan, play);
        must_set_mode(other, 1 + seeds.first % 4);
        step_to(other, 150);
        must_seek(other, 40);
        must_set(other, "margin", 9);
        step_to(other, 100);
        session *resumed = must_save_and_resume(other);
        step_to(other, 240);
        must_seek(other, 70);
        step_to(other, 240);
        step_to(resumed, 240);
        assert_true(have_same_hash(other, resumed) && !have_same_hash(other, play));
        track_counts counts = session_track_counts(other);
        assert_int_equal(counts.given + counts.skipped, session_track_counts(play).given);
        check_counts(resumed, counts);
        end_session(must_verify_replay(other));
        end_session(resumed);
        session_destroy(other);
        session_destroy(play);
    }
    scenario_free(plan);
}

// Orders at ticks 10 and 50, the second with a mode of its own, and tuning at tick 30.
static session *play_two_orders(const scenario *plan) {
    session *play = must_record(plan, NULL);
    step_to(play, 10);
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, EAST));
    step_to(play, 30);
    must_set_mode(play, MUSTER_MODE_CORRIDOR);
    must_set(play, "patience", 7);
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    change.type.speed = 70;
    change.type.acceleration = 300;
    must_give(play, change);
    step_to(play, 50);
    muster_command order = order_for(play, 1, MUSTER_DO_MOVE, SOUTH);
    order.mode = MUSTER_MODE_FORMATION;
    must_give(play, order);
    step_to(play, 58);
    return play;
}

static void tuning_in_the_past_keeps_the_orders_and_is_not_undone(void **state) {
    (void)state;
    session *play = play_two_orders(must_load_json(PARADE_GROUND));
    must_seek(play, 5);
    must_set_mode(play, MUSTER_MODE_SHARED);
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    change.type.speed = 200;
    must_give(play, change);
    assert_int_equal(timeline_read(play).last, 5);
    uint32_t ticks[2];
    assert_int_equal(session_track_ticks(play, ticks, 2), 2);
    assert_true(ticks[0] == 10 && ticks[1] == 50);
    step_to(play, 58);
    assert_int_equal(session_order_count(play), 2);
    for (uint32_t i = 0; i < 2; i++)
        assert_true(session_order(play, i).mode == MUSTER_MODE_SHARED &&
                    session_order(play, i).tick == ticks[i]);
    REQUIRE(muster_type_read(session_world(play), (muster_type_id){0}, &change.type) == MUSTER_OK);
    assert_true(change.type.speed == 200 && change.type.acceleration == 300 &&
                setting_of(play, "patience") == 7);
    end_session(play);
}

static void a_new_order_drops_the_rest_but_a_refused_one_does_not(void **state) {
    (void)state;
    session *play = play_two_orders(must_load_json(PARADE_GROUND));
    session *other = must_record(session_scenario(play), play);
    step_to(other, 20);
    problem error;
    muster_command bad = order_for(other, 0, MUSTER_DO_MOVE, EAST);
    bad.range = -1;
    assert_false(session_apply(other, &bad, NULL, &error));
    check_counts(other, (track_counts){.to_come = 1, .given = 1});
    must_give(other, order_for(other, 0, MUSTER_DO_STOP, EAST));
    step_to(other, 58);
    check_counts(other, (track_counts){.given = 2});
    assert_true(session_order_count(other) == 1 && setting_of(other, "patience") != 7);
    session_destroy(other);
    end_session(play);
}

static void a_replay_goes_on_under_another_mode(void **state) {
    (void)state;
    session *play = play_two_orders(must_load_json(PARADE_GROUND)), *replay = must_verify_replay(play);
    must_seek(replay, 5);
    must_set_mode(replay, MUSTER_MODE_SHARED);
    session *resumed = must_save_and_resume(replay), *twin = must_record(session_scenario(replay), replay);
    step_to(replay, 58);
    step_to(resumed, 58);
    step_to(twin, 58);
    assert_true(session_order(replay, 1).mode == MUSTER_MODE_SHARED && !session_divergence(replay));
    assert_true(have_same_hash(replay, resumed) && have_same_hash(replay, twin) && !session_divergence(twin));
    must_seek(replay, 20);
    must_give(replay, order_for(replay, 0, MUSTER_DO_STOP, EAST));
    step_to(replay, 58);
    assert_int_equal(session_order_count(replay), 1);
    session_destroy(twin);
    end_session(resumed);
    end_session(replay);
    end_session(play);
}

static void set_speed(session *play, float speed) {
    muster_command change = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    change.type.speed = speed;
    must_give(play, change);
}

static void orders_for_those_who_have_left_are_skipped_and_tried_again(void **state) {
    (void)state;
    session *play = must_record(must_load_json(PARADE_GROUND), NULL);
    set_speed(play, 10);
    muster_command command = order_for(play, 0, MUSTER_DO_MOVE, EAST);
    command.within = 150;
    command.then = MUSTER_THEN_REMOVE;
    must_give(play, command);
    step_to(play, 90);
    command = order_for(play, 1, MUSTER_DO_FOLLOW, EAST);
    command.with.serial = 1;
    must_give(play, command);
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, SOUTH));
    must_give(play, (muster_command){MUSTER_DO_HOLD, (const muster_unit_id[]){{6}, {7}}, .unit_count = 2});
    must_seek(play, 1);
    set_speed(play, 200);
    step_to(play, 91);
    check_counts(play, (track_counts){.given = 2, .skipped = 2});
    assert_contains(session_warnings(play)->items[1].text,
                    "move at 1.5 s is skipped: its units are not there");
    must_seek(play, 1);
    set_speed(play, 10);
    step_to(play, 91);
    check_counts(play, (track_counts){.given = 4});
    end_session(play);
}

// The sandbox's powers are refused until it is won, which takes two seconds.
static const char *const CHALLENGE =
    "{'map': {'size': [900, 400]}, 'units': [{'group': 'a', 'at': [100, 200]}],"
    " 'script': [{'time': 99, 'do': 'add_wall', 'id': 'late', 'rect': [0, 0, 9, 9]}],"
    " 'goals': {'steps': [{'order': {'mode': 'allocation'}, 'reach': [{'circle': [300, 200, 50]}]}],"
    "           'doors': 'late', 'stars': [{'orders': 2}, {'orders': 1}],"
    "           'solution': [{'do': 'move', 'group': 'a', 'to': [300, 200]}]}}";

static session *win_with_two_orders(void) {
    session *play = must_record(must_load_json(CHALLENGE), NULL);
    must_give(play, order_for(play, 0, MUSTER_DO_HOLD, EAST));
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, (muster_vec){300, 200}));
    step_to(play, 150);
    assert_true(goals_read(play).outcome == GOALS_WON && goals_read(play).stars == 2);
    return play;
}

static void check_same_standing(const session *a, const session *b) {
    goal_standing standings[] = {goals_read(a), goals_read(b)};
    assert_memory_equal(&standings[0], &standings[1], sizeof *standings);
}

static void check_practice(const session *play, practice_cause cause) {
    session *resumed = must_save_and_resume(play);
    assert_int_equal(session_practice(play), cause);
    assert_int_equal(session_practice(resumed), cause);
    end_session(resumed);
}

static void replays_and_tracks_come_to_the_same_outcome_as_practice(void **state) {
    (void)state;
    session *play = win_with_two_orders(), *replay = must_verify_replay(play);
    session *twin = must_record(session_scenario(play), play), *second = must_verify_replay(replay);
    check_practice(twin, PRACTICE_TRACK);
    step_to(twin, 150);
    check_same_standing(play, twin);
    check_same_standing(play, replay);
    check_same_standing(play, second);
    assert_int_equal(session_scenario(replay)->goals.solution_count, 0);
    check_practice(twin, PRACTICE_TRACK);
    check_practice(replay, PRACTICE_REPLAY);
    must_seek(play, 150);
    check_practice(play, PRACTICE_NONE);
    must_seek(play, 20);
    must_seek(play, 150);
    check_practice(play, PRACTICE_REWOUND);
    session_destroy(twin);
    end_session(second);
    end_session(replay);
    end_session(play);
}

static muster_command spawn_at(float x) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = (muster_vec){x, 100};
    spawn.block.count = 2;
    return spawn;
}

static void a_refused_spawn_does_not_hand_its_orders_to_other_units(void **state) {
    (void)state;
    session *play = must_record(
        must_load_json("{'map': {'size': [900, 400]}, 'units': [{'group': 'a', 'at': [100, 200]}],"
                       " 'script': [{'time': 1, 'do': 'spawn', 'group': 'b', 'at': [700, 300]}],"
                       " 'goals': {'steps': [{'order': {'mode': 'allocation'}}], 'stars': [{}, {}]}}"),
        NULL);
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, EAST));
    step_to(play, 10);
    muster_unit_id early = must_give(play, spawn_at(500)).first_unit;
    step_to(play, 70);
    must_give(play, (muster_command){MUSTER_DO_MOVE, &early, 1, .to = EAST});
    must_give(play, order_for(play, 1, MUSTER_DO_HOLD, EAST));

    session *other = must_record(session_scenario(play), play);
    must_set_mode(other, MUSTER_MODE_SHARED); // so the challenge stays open, and refuses the spawn
    step_to(other, 71);
    check_counts(other, (track_counts){.given = 2, .skipped = 2});
    muster_unit_info unit;
    REQUIRE(muster_unit_read(session_world(other), early, &unit) == MUSTER_OK);
    assert_true(unit.tag == 1 && unit.state == MUSTER_HOLDING && session_order_count(other) == 1);
    session_destroy(other);
    end_session(play);
}

static void what_was_spawned_at_the_start_is_there_at_once(void **state) {
    (void)state;
    session *play = must_record(must_load_json("{'map': {'size': [900, 400]}}"), NULL);
    problem error;
    muster_command spawn = spawn_at(100);
    REQUIRE(session_group_add(play, "Squad", &spawn.block.tag, &error));
    must_give(play, spawn);
    must_give(play, order_for(play, 0, MUSTER_DO_MOVE, EAST));
    session *other = must_record(session_scenario(play), play), *plain = must_start(session_scenario(play));
    assert_int_equal(muster_unit_count(session_world(other)), 2);
    assert_string_equal(session_group_name(other, 0), "Squad");
    check_counts(other, (track_counts){.to_come = 1, .given = 1});
    assert_null(session_create(session_scenario(play), &(session_options){.repeats = plain}, &error));
    assert_contains(error.text, "not recorded");
    session_destroy(plain);
    session_destroy(other);
    end_session(play);
}

static void a_film_is_no_rewind_unless_the_run_stays_in_the_past(void **state) {
    (void)state;
    session *play = must_record(must_load_json(PARADE_GROUND), NULL);
    must_step(play, 100);
    timeline_set_filming(play, true);
    must_seek(play, 10);
    timeline_set_filming(play, false);
    must_seek(play, 70);
    assert_int_equal(session_practice(play), PRACTICE_NONE);
    session *resumed = must_save_and_resume(play);
    assert_int_equal(session_practice(resumed), PRACTICE_REWOUND);
    must_give(play, order_for(play, 0, MUSTER_DO_STOP, (muster_vec){0, 0}));
    assert_int_equal(session_practice(play), PRACTICE_REWOUND);
    end_session(resumed);
    end_session(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_same_track_under_the_same_tuning_gives_the_same_hash),
        SCRATCH_TEST(an_experiment_can_be_rewound_saved_and_exported),
        SCRATCH_TEST(tuning_in_the_past_keeps_the_orders_and_is_not_undone),
        SCRATCH_TEST(a_new_order_drops_the_rest_but_a_refused_one_does_not),
        SCRATCH_TEST(a_replay_goes_on_under_another_mode),
        SCRATCH_TEST(orders_for_those_who_have_left_are_skipped_and_tried_again),
        SCRATCH_TEST(replays_and_tracks_come_to_the_same_outcome_as_practice),
        SCRATCH_TEST(a_refused_spawn_does_not_hand_its_orders_to_other_units),
        SCRATCH_TEST(what_was_spawned_at_the_start_is_there_at_once),
        SCRATCH_TEST(a_film_is_no_rewind_unless_the_run_stays_in_the_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
