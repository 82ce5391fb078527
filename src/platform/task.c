// Each task is a POSIX thread, which MinGW has too.
#include "platform/task.h"

#include "platform/clock.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct task {
    void (*work)(void *context);
    void *context;
    pthread_t thread;
    atomic_bool is_done;
};

static void *run(void *argument) {
    task *started = argument;
    started->work(started->context);
    atomic_store(&started->is_done, true);
    return NULL;
}

task *task_start(void (*work)(void *context), void *context) {
    task *started = malloc(sizeof *started);
    if (started) {
        *started = (task){.work = work, .context = context};
        if (pthread_create(&started->thread, NULL, run, started) == 0) return started;
    }
    free(started);
    work(context);
    return NULL;
}

bool task_is_done(const task *started) {
    return !started || atomic_load(&started->is_done);
}

bool task_wait(const task *started, double seconds) {
    double deadline = clock_milliseconds(CLOCK_KIND_WALL) + seconds * 1000;
    while (!task_is_done(started) && clock_milliseconds(CLOCK_KIND_WALL) < deadline) clock_sleep(1);
    return task_is_done(started);
}

void task_finish(task *started) {
    if (started) pthread_join(started->thread, NULL);
    free(started);
}
