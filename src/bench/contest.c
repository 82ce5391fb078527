// Playing the variants of a contest on a few threads.
#include "bench/contest.h"

#include "bench/peer.h"
#include "files/scenario/settings_file.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/task.h"
#include "play/scorecard.h"

#include <stdatomic.h>

enum { WATCH_MILLISECONDS = 5 };

typedef struct umpire {
    const contest *all;
    contest_result *results;
    atomic_uint next, finished;
    atomic_bool stops;
    problem *error; // written by whoever first sets `stops`
} umpire;

typedef struct heat {
    umpire *over;
    session *play;
    peer *other;
    scorecard card;
} heat;

bool contest_change_plan(scenario *plan, const contest_variant *variant, problem *error) {
    const contest_change *changes = variant->changes;
    for (uint32_t i = 0; i < variant->change_count; i++) {
        if (!changes[i].key && !scenario_use_settings_file(plan, changes[i].value, error)) return false;
    }
    for (uint32_t i = 0; i < variant->change_count; i++) {
        if (changes[i].key && !scenario_set(plan, changes[i].key, changes[i].value, error)) return false;
    }
    return true;
}

static bool step(heat *run, problem *error) {
    double began = clock_milliseconds(CLOCK_KIND_THREAD);
    if (!session_step(run->play, error)) return false;
    double took = clock_milliseconds(CLOCK_KIND_THREAD) - began;
    if (run->other && !peer_shadow(run->other, error)) return false;
    const muster_world *world = session_world(run->play);
    muster_bodies bodies = run->other ? peer_bodies(run->other) : muster_inspect_bodies(world);
    return scorecard_observe(&run->card, &bodies, session_departed_count(run->play), muster_tick(world),
                             run->other ? peer_milliseconds(run->other) : took) ||
           FAIL_NO_MEMORY(error);
}

static bool is_over(const heat *run) {
    uint32_t tick = muster_tick(session_world(run->play));
    if (run->over->all->ticks) return tick >= run->over->all->ticks;
    return session_is_over(run->play) &&
           (!run->other || tick >= session_scenario(run->play)->duration_ticks ||
            peer_has_settled(run->other));
}

static bool goes_on(void *over, float fraction) {
    (void)fraction;
    return !atomic_load(&((umpire *)over)->stops);
}

static bool play(heat *run, const scenario *plan, const contest_variant *variant, problem *error) {
    run->play =
        session_create(plan, &(session_options){.threads = 1, .progress = {goes_on, run->over}}, error);
    if (!run->play) return false;
    if (variant->is_peer) {
        peer_style style = peer_style_rival();
        if (variant->peer_changes && !peer_style_change(&style, variant->peer_changes, error)) return false;
        run->other = peer_create(run->play, style, error);
        if (!run->other) return FAIL(error, "%s: %s", plan->path, error->text);
        peer_listen(run->other, run->play);
    }
    while (!is_over(run) && goes_on(run->over, 0)) {
        if (!step(run, error)) return false;
    }
    return true;
}

static score final_score(const heat *run) {
    score result = scorecard_read(&run->card, UINT32_MAX);
    result.battle = session_battle_score(run->play);
    return result;
}

static bool score_variant(umpire *over, uint32_t index, problem *error) {
    contest_variant variant = {0};
    over->all->describe(over->all->source, index, &variant);
    scenario *plan = scenario_load_with(variant.file, &variant.map, error);
    heat run = {.over = over};
    bool played = plan && contest_change_plan(plan, &variant, error) && play(&run, plan, &variant, error);
    if (played)
        over->results[index] = (contest_result){final_score(&run), muster_tick(session_world(run.play))};
    scorecard_free(&run.card);
    peer_destroy(run.other);
    session_destroy(run.play);
    scenario_free(plan);
    return played;
}

static void stop(umpire *over, const problem *reason) {
    if (!atomic_exchange(&over->stops, true)) *over->error = *reason;
}

static void work(void *context) {
    umpire *over = context;
    for (uint32_t index; goes_on(over, 0) && (index = atomic_fetch_add(&over->next, 1)) < over->all->count;) {
        problem error;
        if (!score_variant(over, index, &error)) stop(over, &error);
        atomic_fetch_add(&over->finished, 1);
    }
}

static uint32_t start_workers(umpire *over, task **workers) {
    uint32_t jobs = over->all->jobs ? over->all->jobs : process_core_count(), started = 0;
    while (started < jobs && started < over->all->count && started < CONTEST_MOST_JOBS)
        workers[started++] = task_start(work, over);
    return started;
}

bool contest_run(const contest *all, contest_result *results, problem *error) {
    umpire over = {.all = all, .results = results, .error = error};
    task *workers[CONTEST_MOST_JOBS];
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
