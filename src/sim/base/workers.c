// A pthread pool whose threads take runs of a loop from one counter.
#include "sim/base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// A tick is several short rounds. A thread that slept between them would wake too late to help, and often on
// the caller's own processor, so it stays awake for about a millisecond.
enum { PATIENT_YIELDS = 4000 };

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    pthread_t threads[MOST_WORKERS];
    uint32_t thread_count;
    atomic_uint round, busy; // written under the lock; also watched without it
    bool open, quitting;     // a thread may join a round only while it is open
    Task task;
    void *context;
    uint32_t count, grain;
    atomic_uint next;
};

static void take_runs(Workers *workers) {
    for (;;) {
        uint32_t begin = atomic_fetch_add_explicit(&workers->next, workers->grain, memory_order_relaxed);
        if (begin >= workers->count) return;
        uint32_t end = workers->count - begin > workers->grain ? begin + workers->grain : workers->count;
        workers->task(workers->context, begin, end);
    }
}

static void *work(void *context) {
    Workers *workers = context;
    uint32_t round = 0;
    pthread_mutex_lock(&workers->lock);
    while (!workers->quitting) {
        if (!workers->open || workers->round == round) {
            pthread_cond_wait(&workers->started, &workers->lock);
            continue;
        }
        round = workers->round;
        workers->busy++;
        pthread_mutex_unlock(&workers->lock);
        take_runs(workers);
        pthread_mutex_lock(&workers->lock);
        if (--workers->busy == 0) pthread_cond_signal(&workers->finished);
        pthread_mutex_unlock(&workers->lock);
        for (int i = 0; i < PATIENT_YIELDS && workers->round == round; i++) sched_yield();
        pthread_mutex_lock(&workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_create(Memory *memory, uint32_t count) {
    Workers *workers = count > 1 ? memory_resize(memory, NULL, sizeof *workers) : NULL;
    if (!workers) return NULL;
    *workers = (Workers){.lock = PTHREAD_MUTEX_INITIALIZER,
                         .started = PTHREAD_COND_INITIALIZER,
                         .finished = PTHREAD_COND_INITIALIZER};
    while (workers->thread_count + 1 < count && workers->thread_count < MOST_WORKERS &&
           pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) == 0)
        workers->thread_count++;
    return workers;
}

void workers_destroy(Workers *workers, Memory *memory) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->quitting = true;
    workers->round++;
    pthread_cond_broadcast(&workers->started);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->thread_count; i++) pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->started);
    pthread_cond_destroy(&workers->finished);
    pthread_mutex_destroy(&workers->lock);
    memory_free(memory, workers);
}

void workers_run(Workers *workers, Task task, void *context, uint32_t count, uint32_t grain) {
    if (!workers || count <= 2 * grain) {
        if (count) task(context, 0, count);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->task = task;
    workers->context = context;
    workers->count = count;
    workers->grain = grain;
    atomic_store(&workers->next, 0);
    workers->round++;
    workers->open = true;
    pthread_cond_broadcast(&workers->started);
    pthread_mutex_unlock(&workers->lock);
    take_runs(workers);
    for (int i = 0; i < PATIENT_YIELDS && workers->busy; i++) sched_yield();
    pthread_mutex_lock(&workers->lock);
    workers->open = false;
    while (workers->busy) pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
