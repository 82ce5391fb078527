// Runs numbered pieces of work on a few threads.
#ifndef BENCH_HEATS_H
#define BENCH_HEATS_H

#include "files/text/problem.h"
#include "muster.h"

enum { HEATS_MOST_JOBS = 256 };

typedef struct heats {
    uint32_t count;
    // From any thread. It should give up once `goes_on` reports false.
    bool (*run)(void *context, uint32_t index, muster_progress goes_on, problem *error);
    void *context;
    uint32_t jobs;            // 0: one for each core
    muster_progress progress; // on the calling thread
} heats;

// Stops at the first that fails.
bool heats_run(const heats *all, problem *error);

#endif
