// Handing out the heats to workers, and watching their progress.
#include "bench/heats.h"

#include "platform/clock.h"
#include "platform/process.h"
#include "platform/task.h"

#include <stdatomic.h>

enum { WATCH_MILLISECONDS = 5 };

typedef struct umpire {
    const heats *all;
    atomic_uint next, finished;
    atomic_bool stops;
    problem *error; // written by whoever first sets `stops`
} umpire;

static bool goes_on(void *over, float fraction) {
    (void)fraction;
    return !atomic_load(&((umpire *)over)->stops);
}

static void stop(umpire *over, const problem *reason) {
    if (!atomic_exchange(&over->stops, true)) *over->error = *reason;
}

static void work(void *context) {
    umpire *over = context;
    for (uint32_t index; goes_on(over, 0) && (index = atomic_fetch_add(&over->next, 1)) < over->all->count;) {
        problem error;
        if (!over->all->run(over->all->context, index, (muster_progress){goes_on, over}, &error))
            stop(over, &error);
        atomic_fetch_add(&over->finished, 1);
    }
}

static uint32_t start_workers(umpire *over, task **workers) {
    uint32_t jobs = over->all->jobs ? over->all->jobs : process_core_count(), started = 0;
    while (started < jobs && started < over->all->count && started < HEATS_MOST_JOBS)
        workers[started++] = task_start(work, over);
    return started;
}

bool heats_run(const heats *all, problem *error) {
    umpire over = {.all = all, .error = error};
    task *workers[HEATS_MOST_JOBS];
    uint32_t started = start_workers(&over, workers);
    for (uint32_t done; goes_on(&over, 0) && (done = atomic_load(&over.finished)) < all->count;) {
        if (all->progress.report &&
            !all->progress.report(all->progress.context, (float)done / (float)all->count))
            stop(&over, &(problem){"interrupted"});
        clock_sleep(WATCH_MILLISECONDS);
    }
    for (uint32_t i = 0; i < started; i++) task_finish(workers[i]);
    return goes_on(&over, 0);
}
