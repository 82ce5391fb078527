// One job reads the file in the background, makes its stage, and swaps that in. What follows depends on why.
#include "game/shell/opening.h"

#include "files/user/saved_list.h"
#include "game/session/saves.h"
#include "game/session/stage_loader.h"
#include "game/shell/preferences.h"
#include "game/shell/restarting.h"
#include "platform/clock.h"
#include "platform/task.h"

#include <stdlib.h>
#include <string.h>

typedef enum purpose {
    TO_PLAY,
    TO_RESUME,
    TO_RELOAD,
    TO_RETRY_RELOAD,
    TO_TRY_DRAFT,
    TO_WATCH_DRAFT,
    TO_CONTRAST
} purpose;

typedef struct opening {
    purpose why;
    char *path;   // to read; NULL if the plan was given
    task *reader; // while it runs, it alone touches the next three
    scenario *plan;
    saved_game saved;
    problem error; // the saved game borrows it
    double began;
    float unreadable_after; // seconds, if the file could not be read
    uint64_t old_stamp;     // of the open plan's files, before a reload
    bool is_stale;          // they changed again while they were read
    file_watch sources;
    stage_loader loader;
    stage made;
} opening;

static void read_file(void *context) {
    opening *work = context;
    if (work->why != TO_RESUME)
        work->plan = scenario_load(work->path, &work->error);
    else if (saved_game_open(&work->saved, work->path, &work->error))
        work->plan = work->saved.plan;
}

static bool is_reload(const opening *work) {
    return work->why == TO_RELOAD || work->why == TO_RETRY_RELOAD;
}

static bool begin_loading(const app *game, opening *work) {
    if (!work->plan) {
        work->unreadable_after = (float)(seconds_now() - work->began);
        return false;
    }
    work->is_stale = is_reload(work) && work->old_stamp != file_watch_stamp(game->runs.plan);
    work->sources = file_watch_begin(work->plan); // before the bake, during which they may be saved again
    if (work->why == TO_RESUME) return stage_loader_begin_saved(&work->loader, &work->saved, &work->error);
    if (work->why == TO_CONTRAST && !scenario_set(work->plan, "mode", "shared", &work->error)) return false;
    return stage_loader_begin(&work->loader, work->plan, NULL, false, &work->error);
}

static job_status load(const app *game, job *self, double deadline) {
    opening *work = self->work;
    if ((!work->loader.pieces && !begin_loading(game, work)) ||
        !stage_loader_advance(&work->loader, deadline, &work->error))
        return JOB_FAILED;
    self->title = BAKING_TITLE;
    self->fraction = stage_loader_fraction(&work->loader);
    if (!stage_loader_is_done(&work->loader)) return JOB_RUNNING;
    return stage_loader_end(&work->loader, &work->made, &work->error) ? JOB_DONE : JOB_FAILED;
}

static job_status advance(app *game, job *self, double deadline) {
    opening *work = self->work;
    while (!task_is_done(work->reader) && seconds_now() < deadline) clock_sleep(1);
    self->cannot_stop = !task_is_done(work->reader);
    if (self->cannot_stop) return JOB_RUNNING;
    if (self->is_unwanted) return JOB_CANCELLED;
    job_status status = load(game, self, deadline);
    if (status == JOB_FAILED) self->error = work->error;
    return status;
}

static void finish_resuming(app *game, opening *work) {
    feedback_state *feedback = &game->feedback;
    game->runs.clock.paused = true;
    if (!saves_restore_view(&game->commander, &game->viewport.lens, &work->saved))
        feedback_tell(feedback, NOTICE_WARNING, "%s", work->error.text);
    if (work->loader.info.planned_again)
        feedback_tell(feedback, NOTICE_WARNING,
                      "Another version saved this game, so its orders are planned again.");
    feedback_tell(feedback, NOTICE_NEWS, "Resumed, and paused. Space goes on.");
    feedback_log(feedback, "resumed at tick %u", stage_tick(runs_shown(&game->runs)));
}

static void finish_reloading(app *game, const opening *work, const camera *lens, const pace *clock) {
    run_state *runs = &game->runs;
    if (work->is_stale) runs->sources.known = work->old_stamp;
    if (!runs->level.waits_for_order)
        runs->clock = (pace){.paused = clock->paused, .doublings = clock->doublings};
    if (vec_distance(lens->map_size, runs->plan->map.size) == 0) game->viewport.lens = *lens;
    feedback_tell(&game->feedback, NOTICE_NEWS, "Reloaded, since the file changed.");
}

static void swap_in(app *game, opening *work) {
    camera lens = game->viewport.lens;
    pace clock = game->runs.clock;
    runs_open(&game->runs, &work->made, work->sources);
    work->plan = work->saved.plan = NULL;
    app_spread_news(game);
    switch (work->why) {
    case TO_PLAY: preferences_note_file(game); break;
    case TO_RESUME: finish_resuming(game, work); break;
    case TO_RELOAD:
    case TO_RETRY_RELOAD: finish_reloading(game, work, &lens, &clock); break;
    case TO_TRY_DRAFT: editor_leave(game->editing, &game->viewport.lens); break;
    case TO_WATCH_DRAFT:
        editor_leave(game->editing, &game->viewport.lens);
        restarting_begin(game, RESTART_WITH_SOLUTION);
        break;
    case TO_CONTRAST: restarting_begin(game, RESTART_FOR_CONTRAST); break;
    }
}

static void tell_failure(app *game, purpose why, const problem *error) {
    static const char *const HEADS[] = {[TO_PLAY] = "",
                                        [TO_RESUME] = "Not resumed: ",
                                        [TO_RELOAD] = "Not reloaded: ",
                                        [TO_RETRY_RELOAD] = "Not reloaded: ",
                                        [TO_TRY_DRAFT] = "Cannot play: ",
                                        [TO_WATCH_DRAFT] = "Cannot play: ",
                                        [TO_CONTRAST] = ""};
    feedback_tell(&game->feedback, NOTICE_ERROR, "%s%s", HEADS[why], error->text);
}

static void tell_reload_failure(app *game, const opening *work, const problem *error) {
    file_watch *sources = &game->runs.sources;
    if (!work->plan) file_watch_note_failure(sources, work->unreadable_after);
    if (work->why == TO_RETRY_RELOAD && strcmp(error->text, sources->last_error.text) == 0) return;
    sources->last_error = *error;
    tell_failure(game, work->why, error);
    notices_pin_newest(
        &game->feedback.messages); // its reader is in an editor, and needs it until it is mended
}

static void end(app *game, job *self) {
    opening *work = self->work;
    task_finish(work->reader);
    stage_loader_abandon(&work->loader);
    if (self->status == JOB_CANCELLED && work->path) problem_prefix(&self->error, work->path);
    if (self->status == JOB_DONE)
        swap_in(game, work);
    else if (is_reload(work))
        tell_reload_failure(game, work, &self->error);
    else
        tell_failure(game, work->why, &self->error);
    if (work->why == TO_RESUME)
        saved_game_close(&work->saved);
    else
        scenario_free(work->plan);
    free(work->path);
    free(work);
}

// It reads `path`, or if that is NULL takes over `plan`.
static void begin(app *game, purpose why, const char *path, scenario *plan) {
    static const job_kind OPENING = {advance, end, JOB_CURTAINED};
    opening *work = malloc(sizeof *work);
    char *copy = path ? strdup(path) : NULL;
    if (!work || (path && !copy)) {
        feedback_check_memory(&game->feedback, false);
        scenario_free(plan);
        free(copy);
        free(work);
        return;
    }
    *work = (opening){why, copy, .plan = plan, .began = seconds_now()};
    if (is_reload(work)) work->old_stamp = file_watch_stamp(game->runs.plan);
    if (path) work->reader = task_start(read_file, work);
    job_begin(&game->work, &OPENING, work, "Reading the map");
    game->work.cannot_stop = path != NULL;
}

void opening_begin_file(app *game, const char *path) {
    begin(game, saved_game_is_at(path) ? TO_RESUME : TO_PLAY, path, NULL);
}

void opening_begin_plan(app *game, scenario *plan) {
    begin(game, TO_PLAY, NULL, plan);
}

void opening_begin_latest_save(app *game) {
    problem error;
    bundle_list list = {0};
    if (game->store && !saved_list_read(&list, game->store, &error))
        tell_failure(game, TO_RESUME, &error);
    else if (list.count > 0)
        begin(game, TO_RESUME, list.entries[0].path, NULL);
    else
        feedback_tell(&game->feedback, NOTICE_NEWS, "There is no saved game yet. Shift+F5 makes one.");
    bundle_list_free(&list);
}

void opening_begin_draft(app *game, bool plays_solution) {
    problem error;
    scenario *plan = editor_make_plan(game->editing, &error);
    if (plan)
        begin(game, plays_solution ? TO_WATCH_DRAFT : TO_TRY_DRAFT, NULL, plan);
    else
        tell_failure(game, TO_TRY_DRAFT, &error);
}

void opening_begin_contrast(app *game) {
    problem error;
    char *path = bundle_path("scenarios/yard.json", &error);
    if (path)
        begin(game, TO_CONTRAST, path, NULL);
    else
        tell_failure(game, TO_CONTRAST, &error);
    free(path);
}

void opening_watch_files(app *game, float seconds) {
    run_state *runs = &game->runs;
    bool was_saved = file_watch_poll(&runs->sources, runs->plan, seconds);
    if (was_saved || file_watch_retry_is_due(&runs->sources, seconds))
        begin(game, was_saved ? TO_RELOAD : TO_RETRY_RELOAD, runs->plan->path, NULL);
}
