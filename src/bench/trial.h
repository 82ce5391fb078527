// One trial of the benchmark: a workload at one size, timed in Muster and then in the peer.
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "bench/workloads.h"
#include "muster_inspect.h"

typedef enum bench_engine {
    ENGINE_MUSTER,
    ENGINE_DETOUR,
    ENGINE_DETOUR_TUNED,
    ENGINE_DETOUR_20HZ,
    ENGINE_COUNT
} bench_engine;

static const char *const ENGINE_NAMES[ENGINE_COUNT] = {"muster", "detour", "detour_tuned", "detour_20hz"};

typedef struct bench_row {
    workload_kind workload;
    uint32_t units, threads;
    bench_engine engine;
    uint32_t ticks;
    double tick_ms, worst_tick_ms;
    double progress; // mean speed toward the goal's side of the map, as a share of full speed
    float overlap;   // the worst, in world units
    // The rest is Muster's alone.
    double phase_ms[MUSTER_PHASE_COUNT];
    double held_bytes, peak_bytes; // a unit, beside the map: after the last tick, and at most
    double draw_ms;                // 0 if it was not drawn
    bool uses_avx2;
} bench_row;

typedef struct trial {
    workload_kind workload;
    uint32_t units, threads;
    bool with_peer, quick, portable;
    bool cpu_time; // in place of wall-clock time
    // Called once Muster has been timed, with the session to look at or play on. It may be NULL.
    bool (*look)(void *context, const struct trial *run, session *play, bench_row *row, problem *error);
    void *context;
} trial;

// Fills a row for Muster, and with the peer one for each engine.
bool trial_run(const trial *run, bench_row rows[ENGINE_COUNT], problem *error);

double trial_milliseconds(const trial *run);        // by its clock, since some moment
double bench_row_nanoseconds(const bench_row *row); // a unit and tick

#endif
