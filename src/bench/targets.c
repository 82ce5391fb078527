// The project's targets for speed and memory, each as one figure from the rows of one run.
#include "bench/results.h"

#include <math.h>

// With no such row, every figure is NAN, and so is all that is worked out from it.
static bench_row row_of(const bench_results *results, workload_kind workload, uint32_t units,
                        bench_engine engine, uint32_t threads) {
    for (const bench_row *row = results->rows; row < results->rows + results->count; row++) {
        if (row->workload == workload && row->units == units && row->engine == engine &&
            row->threads == threads)
            return *row;
    }
    return (bench_row){
        .tick_ms = NAN, .worst_tick_ms = NAN, .held_bytes = NAN, .peak_bytes = NAN, .draw_ms = NAN};
}

static double tick_of(const bench_results *results, workload_kind workload, uint32_t units) {
    return row_of(results, workload, units, ENGINE_MUSTER, 1).tick_ms;
}

static double lead_over_peer(const bench_results *results, workload_kind workload, uint32_t units) {
    return row_of(results, workload, units, ENGINE_DETOUR, 1).tick_ms / tick_of(results, workload, units);
}

static double over_march(const bench_results *results, workload_kind workload, uint32_t units) {
    return tick_of(results, workload, units) / tick_of(results, WORKLOAD_MARCH, units);
}

static bench_row on_two_threads(const bench_results *results, workload_kind workload) {
    bench_row row = row_of(results, workload, 100000, ENGINE_MUSTER, 2);
    if (results->in_cpu_time) row.tick_ms = NAN; // it adds the threads up
    return row;
}

// The peer's tick stands in for a clock, so that the figure means the same on any machine.
static double over_peers_tick(const bench_results *results, workload_kind workload) {
    return on_two_threads(results, workload).tick_ms /
           row_of(results, WORKLOAD_MARCH, 5000, ENGINE_DETOUR, 1).tick_ms;
}

static double worst_over_mean(const bench_results *results, workload_kind workload) {
    bench_row row = on_two_threads(results, workload);
    return row.worst_tick_ms / row.tick_ms;
}

static double building_ratio(const bench_results *results, building_case one, building_case other) {
    return results->building_count ? results->building[one].ms / results->building[other].ms : NAN;
}

uint32_t bench_targets(const bench_results *results, bench_target targets[BENCH_MOST_TARGETS]) {
    bench_row one = row_of(results, WORKLOAD_MARCH, 100000, ENGINE_MUSTER, 1);
    bench_row two = on_two_threads(results, WORKLOAD_MARCH);
    bench_row order = row_of(results, WORKLOAD_ORDER, 10000, ENGINE_MUSTER, 1);
    double march = tick_of(results, WORKLOAD_MARCH, 10000);
    const bench_target all[] = {
        {"march, 1,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_MARCH, 1000), 25,
         false},
        {"cross, 1,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_CROSS, 1000), 15,
         false},
        {"gates, 1,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_GATES, 1000), 15,
         false},
        {"march, 10,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_MARCH, 10000), 60,
         false},
        {"cross, 10,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_CROSS, 10000), 35,
         false},
        {"gates, 10,000: times as fast as DetourCrowd", lead_over_peer(results, WORKLOAD_GATES, 10000), 35,
         false},
        {"march, 100,000 on two threads / DetourCrowd's 5,000", over_peers_tick(results, WORKLOAD_MARCH),
         0.27, true},
        {"cross, 100,000 on two threads / DetourCrowd's 5,000", over_peers_tick(results, WORKLOAD_CROSS),
         0.27, true},
        {"gates, 100,000 on two threads / DetourCrowd's 5,000", over_peers_tick(results, WORKLOAD_GATES),
         0.27, true},
        {"corridor, 100,000 on two threads / DetourCrowd's 5,000",
         over_peers_tick(results, WORKLOAD_CORRIDOR), 0.27, true},
        {"march, 100,000 on two threads: worst tick / mean", worst_over_mean(results, WORKLOAD_MARCH), 1.5,
         true},
        {"cross, 100,000 on two threads: worst tick / mean", worst_over_mean(results, WORKLOAD_CROSS), 1.5,
         true},
        {"gates, 100,000 on two threads: worst tick / mean", worst_over_mean(results, WORKLOAD_GATES), 1.5,
         true},
        {"corridor, 100,000 on two threads: worst tick / mean", worst_over_mean(results, WORKLOAD_CORRIDOR),
         1.5, true},
        {"melee / march, 10,000", over_march(results, WORKLOAD_MELEE, 10000), 2, true},
        {"battle / melee, 10,000",
         tick_of(results, WORKLOAD_BATTLE, 10000) / tick_of(results, WORKLOAD_MELEE, 10000), 1.5, true},
        {"streams / march, 10,000", over_march(results, WORKLOAD_STREAMS, 10000), 1.5, true},
        {"corridor / march, 100,000", over_march(results, WORKLOAD_CORRIDOR, 100000), 0.6, true},
        {"bytes a unit, 100,000 marching", one.held_bytes, 450, true},
        {"bytes a unit, at the peak of their planning", one.peak_bytes, 650, true},
        {"cost of a unit, 100,000 / 10,000", one.tick_ms / (10 * march), 1.3, true},
        {"100,000 on two threads: times as fast as on one", one.tick_ms / two.tick_ms, 1.6, false},
        {"corridor / march, 10,000", over_march(results, WORKLOAD_CORRIDOR, 10000), 0.7, true},
        {"rest / march, 100,000", over_march(results, WORKLOAD_REST, 100000), 0.02, true},
        {"worst tick of an order to 10,000 / tick of 100,000", order.worst_tick_ms / one.tick_ms, 1, true},
        {"drawing 100,000 / their tick on two threads", two.draw_ms > 0 ? two.draw_ms / two.tick_ms : NAN, 1,
         true},
        {"one wall, on a map of 8,192 / on one of 2,048",
         building_ratio(results, BUILDING_LARGE, BUILDING_SMALL), 2, true},
        {"1,000 walls on one tick / the map made with them",
         building_ratio(results, BUILDING_BATCH, BUILDING_IN_MAP), 1.5, true},
    };
    _Static_assert(sizeof all / sizeof *all <= BENCH_MOST_TARGETS, "the caller's array holds them all");
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (isfinite(all[i].measured)) targets[count++] = all[i];
    }
    return count;
}

bool bench_target_is_met(const bench_target *target) {
    return target->is_upper_bound ? target->measured <= target->bound : target->measured >= target->bound;
}
