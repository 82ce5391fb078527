// The benchmark's rows, how they stand against the project's targets, and both as text and JSON.
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include "bench/building.h"

#include <stdio.h>

enum { BENCH_MOST_ROWS = 96, BENCH_MOST_TARGETS = 32 };

typedef struct bench_results {
    bench_row rows[BENCH_MOST_ROWS];
    uint32_t count;
    building_row building[BUILDING_COUNT];
    uint32_t building_count; // all or none
    bool in_cpu_time;
} bench_results;

typedef struct bench_target {
    const char *measure;
    double measured, bound;
    bool is_upper_bound;
} bench_target;

// The targets whose rows were measured. Returns how many.
uint32_t bench_targets(const bench_results *results, bench_target targets[BENCH_MOST_TARGETS]);
bool bench_target_is_met(const bench_target *target);

void bench_print_heading(FILE *stream);
void bench_print_row(FILE *stream, const bench_row *row);
void bench_print_building(FILE *stream, const bench_results *results);
void bench_print_targets(FILE *stream, const bench_results *results);

// `manner` says how all the trials were run.
void bench_write_json(FILE *stream, const bench_results *results, const trial *manner);

#endif
