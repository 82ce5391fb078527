// Sessions: when commands act, when a run ends, what is remembered, and how `expect` is judged.
#include "play/expect.h"
#include "play/step_timer.h"
#include "support/playing.h"

#define MOVE_A "{'do': 'move', 'group': 'a', 'to': [400, 100]}"

// Groups a and b have two units each.
static session *start_with(const char *members) {
    return must_start(must_load_json(
        format_text("{'map': {'size': [600, 300]}, 'types': {'tank': {'radius': 20}}, 'units': ["
                    "{'group': 'a', 'at': [100, 100], 'count': 2}, {'group': 'b', 'at': [100, 220], 'count': "
                    "2, 'type': 'tank'}], %s}",
                    members)));
}

static uint32_t in_state(const session *play, muster_state state) {
    return muster_state_count(session_world(play), state);
}

static void commands_act_in_the_step_from_their_tick_in_file_order(void **state) {
    (void)state;
    session *play = start_with("'script': [{'time': 1, 'do': 'stop', 'group': ['a', 'b']},"
                               " {'time': 1, 'do': 'hold', 'group': 'b'}]");
    must_step(play, 60);
    assert_int_equal(in_state(play, MUSTER_HOLDING), 0);
    must_step(play, 1);
    assert_int_equal(in_state(play, MUSTER_HOLDING), 2);
    end_session(play);
}

static uint32_t last_tick_with(const char *members) {
    session *play = start_with(members);
    must_play_to_the_end(play);
    uint32_t tick = muster_tick(session_world(play));
    end_session(play);
    return tick;
}

static void a_run_ends_two_seconds_after_the_last_command_or_activity(void **state) {
    (void)state;
    assert_int_equal(last_tick_with("'script': []"), 120);
    assert_int_equal(last_tick_with("'script': [{'time': 10, 'do': 'hold', 'group': 'a'}]"), 720);
    assert_int_equal(last_tick_with("'duration': 1, 'script': [" MOVE_A "]"), 60);
    assert_int_equal(
        last_tick_with("'duration': 20, 'script': [{'do': 'patrol', 'group': 'a', 'to': [300, 100]}]"), 1200);
    session *play = start_with("'script': [" MOVE_A "]");
    while (in_state(play, MUSTER_ARRIVED) < 2 && !session_is_over(play)) must_step(play, 1);
    uint32_t arrival = muster_tick(session_world(play));
    must_play_to_the_end(play);
    assert_int_equal(session_rest_tick(play), arrival);
    assert_int_equal(muster_tick(session_world(play)), arrival - 1 + 120);
    end_session(play);
}

static void closed_orders_are_remembered(void **state) {
    (void)state;
    session *play = start_with("'script': [" MOVE_A
                               ", {'time': 1, 'do': 'move', 'group': ['a', 'b', 'a'], 'to': [300, 150]},"
                               " {'time': 9, 'do': 'stop', 'group': ['a', 'b']}]");
    must_play_to_the_end(play);
    REQUIRE(session_order_count(play) == 2);
    muster_order_info first = session_order(play, 0), second = session_order(play, 1);
    assert_true(first.closed && first.result == MUSTER_RESULT_CANCELLED && first.assigned == 2);
    assert_true(second.closed && second.tick == 60 && second.members == 4 && second.member_ticks > 0);
    end_session(play);
}

static void removed_units_are_skipped(void **state) {
    (void)state;
    session *play = start_with("'script': [{'do': 'remove', 'group': 'a'}, " MOVE_A ","
                               " {'time': 1, 'do': 'spawn', 'group': 'a', 'at': [300, 50]},"
                               " {'time': 1, 'do': 'move', 'group': ['a', 'b'], 'to': [400, 150]}]");
    must_play_to_the_end(play);
    uint32_t count;
    const muster_unit_id *units = session_group_units(play, 0, &count);
    assert_true(count == 1 && units[0].serial == 5);
    REQUIRE(session_order_count(play) == 2);
    assert_int_equal(session_order(play, 0).members, 0);
    assert_int_equal(in_state(play, MUSTER_ARRIVED), 3);
    end_session(play);
}

static void outside_commands_add_groups_and_types(void **state) {
    (void)state;
    session *play = start_with("'script': []");
    problem error;
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.at = (muster_vec){400, 150};
    spawn.block.count = 3;
    spawn.block.tag = 2;
    assert_false(session_apply(play, &spawn, NULL, &error));
    muster_type_def scout = {.radius = 6, .speed = 150, .acceleration = 600};
    REQUIRE(session_group_add(play, "c", &spawn.block.tag, &error));
    REQUIRE(session_type_add(play, "scout", &scout, &(type_traits){0}, &spawn.block.type, &error));
    REQUIRE(session_apply(play, &spawn, NULL, &error));
    uint32_t count;
    muster_unit_info unit;
    REQUIRE(muster_unit_read(session_world(play), session_group_units(play, 2, &count)[0], &unit) ==
            MUSTER_OK);
    assert_true(count == 3 && unit.radius == 6);
    assert_string_equal(session_group_name(play, unit.tag), "c");
    assert_string_equal(session_type_name_of(play, unit.type), "scout");
    assert_string_equal(session_type_name(play, 1), "tank");
    end_session(play);
}

static void a_refused_command_is_named_and_then_passed_over(void **state) {
    (void)state;
    session *play = start_with("'script': [" MOVE_A ", {'do': 'spawn', 'at': [9, 9], 'count': 5000}]");
    problem error;
    assert_false(session_step(play, &error));
    assert_contains(error.text, "test.json: script[1]: ");
    must_step(play, 1);
    assert_true(muster_tick(session_world(play)) == 1 && session_order_count(play) == 1);
    end_session(play);
}

static uint64_t hash_with(const char *members) {
    session *play = must_start(must_load_json(
        format_text("{'map': {'size': [600, 300]}, 'units': [{'at': [99, 99], 'type': 'b'}], %s}", members)));
    uint64_t hash = muster_hash(session_world(play));
    end_session(play);
    return hash;
}

static void the_order_of_keys_does_not_reach_the_hash(void **state) {
    (void)state;
    uint64_t hash =
        hash_with("'types': {'a': {'speed': 50}, 'b': {}}, 'settings': {'margin': 1, 'patience': 2}");
    assert_true(
        hash ==
        hash_with("'settings': {'patience': 2, 'margin': 1}, 'types': {'b': {}, 'a': {'speed': 50}}"));
    assert_true(
        hash !=
        hash_with("'settings': {'patience': 2, 'margin': 1}, 'types': {'a': {}, 'b': {'speed': 50}}"));
}

static bool refuse_progress(void *calls, float fraction) {
    (void)fraction;
    ++*(int *)calls;
    return false;
}

static void a_bake_can_be_cancelled(void **state) {
    (void)state;
    scenario *plan = must_load_json("{'map': {'size': [600, 300]}, 'units': [{'at': [99, 99]}]}");
    int calls = 0;
    problem error;
    assert_null(session_create(plan, &(session_options){.progress = {refuse_progress, &calls}}, &error));
    assert_true(calls > 0);
    scenario_free(plan);
}

// The first failure, or "". Group a arrives after about 3.5 s, and b stays idle.
static const char *verdict_on(const char *expect, const char *more_script) {
    session *play =
        start_with(format_text("'duration': 9, 'script': [" MOVE_A "%s], 'expect': %s", more_script, expect));
    must_play_to_the_end(play);
    problem_list failures = {0};
    bool met = expect_judge(play, &failures);
    assert_int_equal(met, failures.count == 0);
    end_session(play);
    return format_text("%s", failures.items[0].text);
}

static void each_part_of_an_expect_can_fail(void **state) {
    (void)state;
    assert_string_equal(
        verdict_on("{'arrived': 2, 'idle': 2, 'within': 6, 'orders': [{'result': 'arrived'}]}", ""), "");
    assert_string_equal(verdict_on("{'arrived': 1}", ""), "expect.arrived: expected 1, and found 2");
    assert_contains(verdict_on("{'arrived': 2, 'within': 2}", ""), "expect.within: expected 2 s at most");
    assert_contains(verdict_on("{'stalled': 0, 'within': 2}", ""), "expect.within");
    assert_contains(verdict_on("{'orders': [{'result': 'cancelled'}]}", ""), "orders[0].result");
    assert_contains(verdict_on("{'orders': [{'allocation': 'none'}]}", ""), "orders[0].allocation");
    assert_contains(verdict_on("{'orders': [{'short': true}]}", ""), "orders[0].short");
    assert_contains(verdict_on("{'orders': [{}, {}]}", ""), "orders[1]: this order was never given");
    const char *patrol = ", {'do': 'patrol', 'group': 'b', 'to': [250, 220]}";
    assert_string_equal(verdict_on("{'arrived': 2, 'within': 6}", patrol), "");
    assert_contains(verdict_on("{'within': 60}", patrol), "still active");
}

static void step_times_are_summarised(void **state) {
    (void)state;
    step_timer timer = {0};
    assert_true(step_timer_summarise(&timer).max == 0);
    for (int i = 200; i > 0; i--) REQUIRE(step_timer_add(&timer, i));
    step_times times = step_timer_summarise(&timer);
    assert_true(times.mean == 100.5 && times.p99 == 198 && times.max == 200);
    step_timer_free(&timer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(commands_act_in_the_step_from_their_tick_in_file_order),
        SCRATCH_TEST(a_run_ends_two_seconds_after_the_last_command_or_activity),
        SCRATCH_TEST(closed_orders_are_remembered),
        SCRATCH_TEST(removed_units_are_skipped),
        SCRATCH_TEST(outside_commands_add_groups_and_types),
        SCRATCH_TEST(a_refused_command_is_named_and_then_passed_over),
        SCRATCH_TEST(the_order_of_keys_does_not_reach_the_hash),
        SCRATCH_TEST(a_bake_can_be_cancelled),
        SCRATCH_TEST(each_part_of_an_expect_can_fail),
        SCRATCH_TEST(step_times_are_summarised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
