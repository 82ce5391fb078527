// The benchmark's instruments, its peer and its verdicts. Nothing here depends on how long anything takes.
#include "bench/memory_meter.h"
#include "bench/peer.h"
#include "bench/results.h"
#include "play/overlap.h"
#include "support/playing.h"

#include <math.h>

static void the_overlap_meter_agrees_with_brute_force(void **state) {
    (void)state;
    enum { COUNT = 40 };
    muster_unit_id ids[COUNT];
    muster_vec positions[COUNT];
    float radii[COUNT];
    uint8_t states[COUNT], layers[COUNT], ghosts[COUNT];
    muster_bodies bodies = {
        COUNT, ids, positions, .radius = radii, .state = states, .layer = layers, .is_ghostly = ghosts};
    overlap_meter meter = {0};
    for (uint32_t round = 1, seed = 7; round < 200; round++) {
        float deepest = 0, measured = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            ids[i].serial = i % 9; // some rows are empty
            positions[i] = (muster_vec){(float)(next_random(&seed) % 900), (float)(next_random(&seed) % 900)};
            radii[i] = (float)(2 + next_random(&seed) % 30);
            states[i] = i % 7 ? MUSTER_MOVING : MUSTER_JUMPING;
            layers[i] = i % 4 == 0;
            ghosts[i] = i % 11 == 0;
            for (uint32_t k = 0; k < i && i % 9 && i % 7 && !ghosts[i]; k++) {
                float apart = hypotf(positions[i].x - positions[k].x, positions[i].y - positions[k].y);
                if (k % 9 && k % 7 && !ghosts[k] && layers[k] == layers[i])
                    deepest = fmaxf(deepest, radii[i] + radii[k] - apart);
            }
        }
        REQUIRE(overlap_measure(&meter, &bodies, &measured));
        assert_float_equal(measured, deepest, 1e-3);
    }
    overlap_meter_free(&meter);
}

static void the_memory_meter_counts_what_is_held(void **state) {
    (void)state;
    memory_meter meter = {0};
    muster_allocator allocator = memory_meter_allocator(&meter);
    void *first = allocator.resize(&meter, NULL, 100), *second = allocator.resize(&meter, NULL, 50);
    first = allocator.resize(&meter, first, 10);
    assert_true(meter.held == 60 && meter.peak == 150);
    allocator.resize(&meter, first, 0);
    allocator.resize(&meter, second, 0);
    assert_int_equal(meter.held, 0);
}

static void the_peer_goes_round_a_thin_wall_at_musters_speed(void **state) {
    (void)state;
    scenario *plan = must_load_json("{'map': {'size': [1400, 700], 'walls': [{'rect': [700, 0, 1, 500]}]}, "
                                    "'units': [{'group': 'a', 'at': [400, 100]}],"
                                    " 'script': [{'do': 'move', 'group': 'a', 'to': [1000, 100]}]}");
    session *play = must_start(plan);
    must_step(play, 5);
    problem error;
    peer *other = peer_create(play, peer_style_demo(), &error);
    REQUIRE(other);
    float lowest = 0, fastest = 0;
    muster_bodies bodies = peer_bodies(other);
    for (int tick = 0; tick < 15 * MUSTER_TICKS_PER_SECOND; tick++) {
        peer_step(other);
        bodies = peer_bodies(other);
        lowest = fmaxf(lowest, bodies.position[0].y);
        fastest = fmaxf(fastest, hypotf(bodies.velocity[0].x, bodies.velocity[0].y));
    }
    assert_true(lowest > 500 && fastest > 90 && fastest < 100.2F);
    assert_true(hypotf(bodies.position[0].x - 1000, bodies.position[0].y - 100) < 5);
    peer_destroy(other);
    session_destroy(play);
    scenario_free(plan);
}

static bool count_states(void *counts, const trial *run, session *play, bench_row *row, problem *error) {
    (void)run, (void)row, (void)error;
    for (int i = 0; i < MUSTER_STATE_COUNT; i++)
        ((uint32_t *)counts)[i] = muster_state_count(session_world(play), i);
    return true;
}

static void workloads_do_what_they_say_while_timed(void **state) {
    (void)state;
    enum { UNITS = 301 };
    for (int workload = 0; workload < WORKLOAD_ORDER; workload++) {
        uint32_t counts[MUSTER_STATE_COUNT];
        if (workload == WORKLOAD_MELEE || workload == WORKLOAD_BATTLE) continue;
        bool is_jam = workload == WORKLOAD_GATES || workload == WORKLOAD_TWO_WAY;
        trial run = {workload,         UNITS, 1, .with_peer = true, .quick = true, .look = count_states,
                     .context = counts};
        bench_row rows[ENGINE_COUNT];
        problem error;
        if (!trial_run(&run, rows, &error)) fail_msg("%s", error.text);
        bool rests = workload == WORKLOAD_REST;
        assert_int_equal(rests ? counts[MUSTER_IDLE] : counts[MUSTER_MOVING] + counts[MUSTER_QUEUED], UNITS);
        assert_true(!is_jam || counts[MUSTER_QUEUED] > 0);
        assert_true(rows[ENGINE_MUSTER].overlap < 0.1F && rows[ENGINE_MUSTER].held_bytes > 0);
        assert_int_equal(rows[ENGINE_DETOUR_20HZ].ticks % 3, 0);
        for (const bench_row *row = rows; row < rows + ENGINE_COUNT; row++)
            assert_true(rests ? row->progress == 0
                              : row->progress > (is_jam ? 0.02 : 0.1) && row->progress < 1.01);
    }
}

static void melee_is_timed_in_contact_while_its_rear_closes_up(void **state) {
    (void)state;
    uint32_t counts[MUSTER_STATE_COUNT];
    trial run = {WORKLOAD_MELEE, 1000, 1, .quick = true, .look = count_states, .context = counts};
    bench_row rows[ENGINE_COUNT];
    problem error;
    if (!trial_run(&run, rows, &error)) fail_msg("%s", error.text);
    assert_true(counts[MUSTER_ARRIVED] >= 40 && counts[MUSTER_WAITING] > 0 && counts[MUSTER_MOVING] > 300);
    assert_true(rows[ENGINE_MUSTER].overlap < 0.1F);
}

static bool count_strikers(void *count, const trial *run, session *play, bench_row *row, problem *error) {
    (void)row, (void)error;
    fighter_info unit;
    for (muster_unit_id id = {1}; id.serial <= run->units; id.serial++)
        *(uint32_t *)count += battle_unit_read(session_battle(play), id, &unit) && unit.struck_tick;
    return true;
}

static void battle_is_timed_while_its_fronts_trade_blows(void **state) {
    (void)state;
    uint32_t strikers = 0;
    trial run = {WORKLOAD_BATTLE, 1000, 1, .quick = true, .look = count_strikers, .context = &strikers};
    bench_row rows[ENGINE_COUNT];
    problem error;
    if (!trial_run(&run, rows, &error)) fail_msg("%s", error.text);
    assert_true(strikers >= 40 && rows[ENGINE_MUSTER].overlap < 0.1F);
}

static bool count_orders(void *count, const trial *run, session *play, bench_row *row, problem *error) {
    (void)run, (void)row, (void)error;
    *(uint32_t *)count = session_order_count(play);
    return true;
}

static void streams_has_an_order_for_each_unit(void **state) {
    (void)state;
    uint32_t orders = 0;
    trial run = {WORKLOAD_STREAMS, 100, 1, .quick = true, .look = count_orders, .context = &orders};
    bench_row rows[ENGINE_COUNT];
    problem error;
    if (!trial_run(&run, rows, &error)) fail_msg("%s", error.text);
    assert_int_equal(orders, 100);
}

static void building_is_timed_and_held_to_its_targets(void **state) {
    (void)state;
    bench_results results = {.building_count = BUILDING_COUNT};
    problem error;
    building_row *small = &results.building[BUILDING_SMALL];
    if (!building_run(&(trial){.quick = true}, BUILDING_SMALL, small, &error)) fail_msg("%s", error.text);
    assert_true(small->map_side == 2048 && small->map_walls == 100 && small->added == 1 && small->ms > 0);
    results.building[BUILDING_LARGE].ms = 4 * small->ms;
    results.building[BUILDING_BATCH].ms = results.building[BUILDING_IN_MAP].ms = 1;
    bench_target targets[BENCH_MOST_TARGETS];
    REQUIRE(bench_targets(&results, targets) == 2);
    assert_true(targets[0].measured == 4 && !bench_target_is_met(&targets[0]) &&
                bench_target_is_met(&targets[1]));
}

static void a_target_needs_its_rows(void **state) {
    (void)state;
    bench_results results = {{{WORKLOAD_MARCH, 10000, 1, ENGINE_MUSTER, .tick_ms = 2},
                              {WORKLOAD_MARCH, 10000, 1, ENGINE_DETOUR, .tick_ms = 128},
                              {WORKLOAD_GATES, 10000, 1, ENGINE_MUSTER, .tick_ms = 4},
                              {WORKLOAD_GATES, 10000, 1, ENGINE_DETOUR, .tick_ms = 32},
                              {WORKLOAD_CROSS, 10000, 1, ENGINE_MUSTER, .tick_ms = 1}},
                             .count = 5};
    bench_target targets[BENCH_MOST_TARGETS];
    REQUIRE(bench_targets(&results, targets) == 2);
    assert_true(targets[0].measured == 64 && bench_target_is_met(&targets[0]));
    assert_true(targets[1].measured == 8 && !bench_target_is_met(&targets[1]));
}

static void the_largest_crowds_are_held_to_a_frame_and_to_an_even_pace(void **state) {
    (void)state;
    bench_results results = {{{WORKLOAD_MARCH, 5000, 1, ENGINE_DETOUR, .tick_ms = 40},
                              {WORKLOAD_GATES, 100000, 2, ENGINE_MUSTER, .tick_ms = 10, .worst_tick_ms = 20}},
                             .count = 2};
    bench_target targets[BENCH_MOST_TARGETS];
    REQUIRE(bench_targets(&results, targets) == 2);
    assert_true(targets[0].measured == 0.25 && bench_target_is_met(&targets[0]));
    assert_true(targets[1].measured == 2 && !bench_target_is_met(&targets[1]));
    results.in_cpu_time = true;
    assert_int_equal(bench_targets(&results, targets), 0);
}

static void the_command_writes_a_row_for_each_engine(void **state) {
    (void)state;
    program_result result = MUSTER("bench", "--quick", "--only", "gates", "--units", "100", "--json", "-");
    assert_true(result.status == 0 && result.output[0] == '{');
    for (int engine = 0; engine < ENGINE_COUNT; engine++) {
        assert_contains(result.output, format_text("{\"workload\": \"gates\", \"units\": 100, \"engine\": "
                                                   "\"%s\", \"threads\": 1, \"ns_per_unit_tick\": ",
                                                   ENGINE_NAMES[engine]));
    }
    assert_contains(result.errors, "progress");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlap_meter_agrees_with_brute_force),
        cmocka_unit_test(the_memory_meter_counts_what_is_held),
        SCRATCH_TEST(the_peer_goes_round_a_thin_wall_at_musters_speed),
        cmocka_unit_test(workloads_do_what_they_say_while_timed),
        cmocka_unit_test(melee_is_timed_in_contact_while_its_rear_closes_up),
        cmocka_unit_test(battle_is_timed_while_its_fronts_trade_blows),
        cmocka_unit_test(streams_has_an_order_for_each_unit),
        cmocka_unit_test(building_is_timed_and_held_to_its_targets),
        cmocka_unit_test(a_target_needs_its_rows),
        cmocka_unit_test(the_largest_crowds_are_held_to_a_frame_and_to_an_even_pace),
        SCRATCH_TEST(the_command_writes_a_row_for_each_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
