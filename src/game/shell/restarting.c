// Makes a new stage for each side in turn, and swaps them all in at the end.
#include "game/shell/restarting.h"

#include "game/session/split.h"
#include "game/session/stage_loader.h"

#include <stdlib.h>

#define CONTRAST_REACH 300.0F // of the yard, around the place that its units are sent to

typedef struct restarting {
    restart_purpose why;
    int wanted, made_count;
    stage made[MOST_SIDES];
    stage_loader loader;
} restarting;

// The side that it takes the place of, or for a new side the one that is there.
static const stage *model_of(const run_state *runs, int side) {
    return &runs->sides[side < runs->side_count ? side : 0];
}

static bool finish_side(restarting *work, const stage *before, problem *error) {
    stage *fresh = &work->made[work->made_count];
    if (!stage_loader_end(&work->loader, fresh, error)) return false;
    work->made_count++;
    fresh->score.remembers = before->score.remembers;
    return !before->rival || stage_add_peer(fresh, error);
}

static job_status advance(app *game, job *self, double deadline) {
    restarting *work = self->work;
    stage_loader *loader = &work->loader;
    while (work->made_count < work->wanted) {
        const stage *before = model_of(&game->runs, work->made_count);
        if (!loader->pieces && !stage_loader_begin(loader, game->runs.plan, before,
                                                   work->why == RESTART_WITH_SOLUTION, &self->error))
            return JOB_FAILED;
        if (!stage_loader_advance(loader, deadline, &self->error)) return JOB_FAILED;
        self->fraction = ((float)work->made_count + stage_loader_fraction(loader)) / (float)work->wanted;
        if (!stage_loader_is_done(loader)) return JOB_RUNNING;
        if (!finish_side(work, before, &self->error)) return JOB_FAILED;
    }
    return JOB_DONE;
}

static void show_contrast(app *game, const stage *second) {
    const scenario *plan = game->runs.plan;
    split_begin(&game->runs, second, MUSTER_MODE_ALLOCATION);
    app_spread_news(game);
    if (plan->event_count > 0)
        camera_frame(&game->viewport.lens, box_around(plan->script[0].command.to, CONTRAST_REACH),
                     CAMERA_MAX_ZOOM);
}

static void swap_in(app *game, const restarting *work) {
    run_state *runs = &game->runs;
    muster_mode mode = muster_world_mode(runs_world(runs));
    runs_restart(runs, work->made);
    if (work->why == RESTART_TO_TOGGLE_PEER) split_toggle_peer(runs);
    if (work->why == RESTART_FOR_CONTRAST) show_contrast(game, &work->made[1]);
    if (work->why != RESTART_TO_SPLIT) return;
    split_begin(runs, &work->made[1], mode);
    split_choose(runs, 1);
    feedback_tell(&game->feedback, NOTICE_NEWS,
                  "Tab and U now change the right side alone. R starts both again.");
}

static void end(app *game, job *self) {
    restarting *work = self->work;
    stage_loader_abandon(&work->loader);
    if (self->status == JOB_DONE) {
        swap_in(game, work);
    } else {
        for (int side = 0; side < work->made_count; side++) stage_free(&work->made[side]);
        feedback_tell(&game->feedback, NOTICE_ERROR, "Not started again: %s", self->error.text);
    }
    free(work);
}

void restarting_begin(app *game, restart_purpose why) {
    static const job_kind RESTARTING = {advance, end, JOB_CURTAINED};
    bool adds_side = why == RESTART_TO_SPLIT || why == RESTART_FOR_CONTRAST;
    restarting *work = malloc(sizeof *work);
    if (!feedback_check_memory(&game->feedback, work != NULL) || !work) return;
    *work = (restarting){why, .wanted = adds_side ? MOST_SIDES : game->runs.side_count};
    job_begin(&game->work, &RESTARTING, work, BAKING_TITLE);
}
