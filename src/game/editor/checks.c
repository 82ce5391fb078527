// One job at a time works on its own copy of the draft. An edit asks it to stop, and the next starts once it
// has.
#include "game/editor/checks.h"

#include "game/model/timings.h"
#include "platform/task.h"
#include "play/solution.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SLICE_SECONDS 0.006 // of a frame, where there is no other thread

struct check_job {
    task *worker;
    atomic_bool is_unwanted;
    bool is_trial; // the lint is done
    char *text, *path;
    scenario *plan;
    level_findings found;
    solution_trial trial;
    double trial_deadline;
    goal_standing standing;
};

static bool goes_on(void *context, float fraction) {
    (void)fraction;
    return !atomic_load(&((check_job *)context)->is_unwanted);
}

static session_options options_of(check_job *job) {
    return (session_options){.threads = 1, .progress = {goes_on, job}};
}

static void lint(void *context) {
    check_job *job = context;
    session_options options = options_of(job);
    problem error;
    job->plan = scenario_load_text(job->text, job->path, &error);
    if (job->plan && level_lint(job->plan, &options, &job->found, &error)) return;
    level_findings_add(&job->found, (level_finding){FAULT_NO_ROOM, true, .path = "units"},
                       "The level cannot start: %.300s.", problem_without_prefix(&error, job->path));
}

static void try_solution(void *context) {
    check_job *job = context;
    session_options options = options_of(job);
    problem error; // the lint has met it too, and told of it
    if (!job->trial.play && !solution_trial_start(&job->trial, job->plan, &options, &error)) return;
    while (goes_on(job, 0) && !solution_trial_advance(&job->trial, 1, &job->found))
        if (seconds_now() > job->trial_deadline) return;
    job->standing = goals_read(job->trial.play);
    solution_trial_free(&job->trial);
}

static void end_job(level_checks *checks) {
    check_job *job = checks->job;
    if (!job) return;
    task_finish(job->worker);
    solution_trial_free(&job->trial);
    scenario_free(job->plan);
    free(job->text);
    free(job->path);
    free(job);
    checks->job = NULL;
}

// For want of memory it starts none, and is called again.
static void start_job(level_checks *checks, const draft *work) {
    check_job *job = checks->job = calloc(1, sizeof *job);
    if (!job) return;
    job->text = strdup(work->text);
    job->path = strdup(work->path);
    if (job->text && job->path)
        job->worker = task_start(lint, job);
    else
        end_job(checks);
}

// What was found of the solution stays until its trial ends, so that the list does not flicker.
static void show_lint(level_checks *checks, const check_job *job) {
    level_findings shown = job->found;
    for (uint32_t i = 0; i < checks->found.count; i++) {
        const level_finding *old = &checks->found.items[i];
        if (old->fault == FAULT_SOLUTION_LOSES || old->fault == FAULT_SOLUTION_MISSES_STARS)
            level_findings_add(&shown, *old, "%s", old->text);
    }
    checks->found = shown;
}

static void collect(level_checks *checks) {
    check_job *job = checks->job;
    bool has_solution = job->plan && job->plan->goals.solution_count > 0;
    if (!job->trial.play) checks->changes++;
    if (has_solution && (!job->is_trial || job->trial.play)) {
        if (!job->is_trial) show_lint(checks, job);
        job->trial_deadline = job->worker ? HUGE_VAL : seconds_now() + SLICE_SECONDS;
        task_finish(job->worker);
        job->is_trial = true;
        job->worker = task_start(try_solution, job);
        return;
    }
    checks->found = job->found;
    checks->standing = job->standing;
    checks->verdict = job->standing.outcome == GOALS_WON ? SOLUTION_WINS : SOLUTION_LOSES;
    if (!has_solution) checks->verdict = SOLUTION_NONE;
    checks->is_busy = false;
    end_job(checks);
}

void checks_forget(level_checks *checks) {
    if (checks->job) atomic_store(&checks->job->is_unwanted, true);
    free(checks->text);
    *checks = (level_checks){checks->job, .changes = checks->changes + 1};
}

static void note_edit(level_checks *checks, const draft *work) {
    checks->revision = work->revision;
    if (!work->plan->goals.given) {
        checks_forget(checks);
        checks->revision = work->revision;
    } else if (!checks->text || strcmp(checks->text, work->text) != 0) {
        if (checks->job) atomic_store(&checks->job->is_unwanted, true);
        free(checks->text);
        checks->text = strdup(work->text);
        checks->is_busy = true;
        checks->changes++;
    }
}

bool checks_follow(level_checks *checks, const draft *work) {
    if (checks->revision != work->revision) note_edit(checks, work);
    bool was_busy = checks->is_busy;
    if (checks->job && task_is_done(checks->job->worker)) {
        if (goes_on(checks->job, 0))
            collect(checks);
        else
            end_job(checks);
    }
    if (checks->is_busy && !checks->job) start_job(checks, work);
    return was_busy && !checks->is_busy;
}

void checks_free(level_checks *checks) {
    checks_forget(checks);
    end_job(checks);
}
