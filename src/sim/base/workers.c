// A pthread pool. Each thread takes runs from its own share of a loop, and then helps with the others. Its
// share is the same on every round, so it mostly finds its units in its own cache: to fetch a line from
// another core can cost more than to fetch it from memory.
#include "sim/base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// A tick is several short rounds. A thread that slept between them would wake too late to help, and often on
// the caller's own processor, so it stays awake for about a millisecond.
enum { PATIENT_YIELDS = 4000, CACHE_LINE = 64 };

typedef struct Share {
    atomic_uint next;
    uint32_t end;
    char apart[CACHE_LINE]; // from the next thread's
} Share;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    pthread_t threads[MOST_WORKERS];
    uint32_t thread_count, numbered;
    atomic_uint round, busy; // written under the lock; also watched without it
    bool open, quitting;     // a thread may join a round only while it is open
    Task task;
    void *context;
    uint32_t grain, share_count;
    Share shares[MOST_WORKERS + 1];
};

static void take_runs(Workers *workers, uint32_t own) {
    uint32_t grain = workers->grain;
    for (uint32_t i = 0; i < workers->share_count; i++) {
        Share *share = &workers->shares[(own + i) % workers->share_count];
        for (uint32_t begin;
             (begin = atomic_fetch_add_explicit(&share->next, grain, memory_order_relaxed)) < share->end;)
            workers->task(workers->context, begin, share->end - begin > grain ? begin + grain : share->end);
    }
}

// Every run begins at a multiple of the grain.
static void deal_shares(Workers *workers, uint32_t count, uint32_t grain) {
    uint64_t runs = (count - 1) / grain + 1, shares = workers->thread_count + 1;
    workers->grain = grain;
    workers->share_count = (uint32_t)shares;
    for (uint64_t i = 0; i < shares; i++) {
        uint64_t end = runs * (i + 1) / shares * grain;
        atomic_store_explicit(&workers->shares[i].next, (uint32_t)(runs * i / shares * grain),
                              memory_order_relaxed);
        workers->shares[i].end = end < count ? (uint32_t)end : count;
    }
}

static void *work(void *context) {
    Workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    uint32_t round = 0, number = ++workers->numbered;
    while (!workers->quitting) {
        if (!workers->open || workers->round == round) {
            pthread_cond_wait(&workers->started, &workers->lock);
            continue;
        }
        round = workers->round;
        workers->busy++;
        pthread_mutex_unlock(&workers->lock);
        take_runs(workers, number);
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

uint32_t workers_count(const Workers *workers) {
    return workers ? workers->thread_count + 1 : 1;
}

void workers_run(Workers *workers, Task task, void *context, uint32_t count, uint32_t grain) {
    workers_share(count > 2 * grain ? workers : NULL, task, context, count, grain);
}

void workers_share(Workers *workers, Task task, void *context, uint32_t count, uint32_t grain) {
    if (!workers || !count) {
        if (count) task(context, 0, count);
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->task = task;
    workers->context = context;
    deal_shares(workers, count, grain);
    workers->round++;
    workers->open = true;
    pthread_cond_broadcast(&workers->started);
    pthread_mutex_unlock(&workers->lock);
    take_runs(workers, 0);
    for (int i = 0; i < PATIENT_YIELDS && workers->busy; i++) sched_yield();
    pthread_mutex_lock(&workers->lock);
    workers->open = false;
    while (workers->busy) pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}
