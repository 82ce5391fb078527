// Fits each owner's stepwise work to the interface of a job.
#include "game/shell/owner_jobs.h"

#include "game/shell/opening.h"

static job_status advance_seek(app *game, job *self, double deadline) {
    (void)self;
    return seek_advance(&game->runs, deadline) ? JOB_DONE : JOB_RUNNING;
}

static void end_seek(app *game, job *self) {
    if (self->status == JOB_CANCELLED)
        seek_cut_short(&game->runs);
    else
        feedback_log(&game->feedback, "at tick %u", seek_tick(&game->runs));
}

static job_status advance_spawn(app *game, job *self, double deadline) {
    do self->fraction = game->tools.active->prepare(&game->tools);
    while (self->fraction < 1 && seconds_now() < deadline);
    return self->fraction < 1 ? JOB_RUNNING : JOB_DONE;
}

static void end_spawn(app *game, job *self) {
    game->tools.spawn_is_due = false;
    if (self->status == JOB_DONE)
        game->tools.active->carry_out(&game->tools);
    else
        feedback_tell(&game->feedback, NOTICE_ERROR, "Cannot spawn: %s", self->error.text);
}

static job_status advance_preview(app *game, job *self, double deadline) {
    do self->fraction = editor_bake(game->editing);
    while (editor_needs_baking(game->editing) && seconds_now() < deadline);
    return editor_needs_baking(game->editing) ? JOB_RUNNING : JOB_DONE;
}

static void end_preview(app *game, job *self) {
    (void)self;
    editor_stop_baking(game->editing);
}

void owner_jobs_begin(app *game) {
    static const job_kind SEEK = {advance_seek, end_seek, JOB_IN_SIGHT};
    static const job_kind SPAWN = {advance_spawn, end_spawn, JOB_CURTAINED};
    static const job_kind PREVIEW = {advance_preview, end_preview, JOB_CURTAINED};
    if (game->work.kind) return;
    if (game->runs.seek.is_on)
        job_begin(&game->work, &SEEK, NULL, "Rewinding");
    else if (game->tools.spawn_is_due)
        job_begin(&game->work, &SPAWN, NULL, BAKING_TITLE);
    else if (editor_needs_baking(game->editing))
        job_begin(&game->work, &PREVIEW, NULL, BAKING_TITLE);
    else
        opening_begin_edit(game);
}
