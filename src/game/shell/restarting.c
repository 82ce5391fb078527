// Makes a new stage for each side in turn, and swaps them all in at the end.
#include "game/shell/restarting.h"

#include "game/session/armies.h"
#include "game/session/level.h"
#include "game/session/split.h"
#include "game/session/stage_loader.h"

#include <stdlib.h>

#define CONTRAST_REACH 300.0F // of the yard, around the place that its units are sent to

enum { LEAD_IN_TICKS = MUSTER_TICKS_PER_SECOND / 2 };

typedef struct restarting {
    restart_purpose why;
    int wanted, made_count;
    stage made[MOST_SIDES];
    stage_loader loader;
} restarting;

static bool repeats_orders(restart_purpose why) {
    return why >= RESTART_WITH_ORDERS;
}

static bool adds_side(restart_purpose why) {
    return why == RESTART_FOR_CONTRAST || why == RESTART_TO_SPLIT || why == RESTART_TO_FORK ||
           why == RESTART_TO_REPLAN;
}

static bool gets_peer(const run_state *runs, restart_purpose why, int side) {
    return side == 1 && split_has_peer(runs) != (why == RESTART_TO_TOGGLE_PEER);
}

// The side that it takes the place of. A new side, and a new peer, take after the left.
static const stage *model_of(const run_state *runs, restart_purpose why, int side) {
    bool is_new_peer = why == RESTART_TO_TOGGLE_PEER && !split_has_peer(runs);
    return &runs->sides[side < runs->side_count && !is_new_peer ? side : 0];
}

// MUSTER_MODE_DEFAULT leaves it the modes that its model had.
static muster_mode mode_of(const run_state *runs, restart_purpose why, int side, const stage *fresh) {
    if (side == 0) return MUSTER_MODE_DEFAULT;
    if (why == RESTART_FOR_CONTRAST || gets_peer(runs, why, side)) return MUSTER_MODE_ALLOCATION;
    if (why != RESTART_TO_SPLIT) return MUSTER_MODE_DEFAULT;
    return level_next_mode(fresh->play, muster_world_mode(runs_world(runs)), false);
}

static bool begin_side(const run_state *runs, restarting *work, problem *error) {
    const stage *before = model_of(runs, work->why, work->made_count);
    if (repeats_orders(work->why) && session_can_be_repeated(before->play))
        return stage_loader_begin_repeat(&work->loader, before, error);
    return stage_loader_begin(&work->loader, runs->plan, before, work->why == RESTART_WITH_SOLUTION, error);
}

static bool finish_side(const run_state *runs, restarting *work, problem *error) {
    int side = work->made_count;
    stage *fresh = &work->made[side];
    if (!stage_loader_end(&work->loader, fresh, error)) return false;
    work->made_count++;
    fresh->score.remembers = work->wanted > 1;
    if (work->loader.repeats && !adds_side(work->why))
        session_adopt_tuning(fresh->play, work->loader.before->play);
    muster_mode mode = mode_of(runs, work->why, side, fresh);
    muster_command change = mode_command(mode);
    if (mode != MUSTER_MODE_DEFAULT && !session_apply(fresh->play, &change, NULL, error)) return false;
    return !gets_peer(runs, work->why, side) || stage_add_peer(fresh, error);
}

static job_status advance(app *game, job *self, double deadline) {
    restarting *work = self->work;
    stage_loader *loader = &work->loader;
    while (work->made_count < work->wanted) {
        if (!loader->pieces && !begin_side(&game->runs, work, &self->error)) return JOB_FAILED;
        if (!stage_loader_advance(loader, deadline, &self->error)) return JOB_FAILED;
        self->fraction = ((float)work->made_count + stage_loader_fraction(loader)) / (float)work->wanted;
        if (!stage_loader_is_done(loader)) return JOB_RUNNING;
        if (!finish_side(&game->runs, work, &self->error)) return JOB_FAILED;
    }
    return JOB_DONE;
}

static void show_contrast(app *game) {
    const scenario *plan = game->runs.plan;
    app_spread_news(game);
    if (plan->event_count > 0)
        camera_frame(&game->viewport.lens, box_around(plan->script[0].command.to, CONTRAST_REACH),
                     CAMERA_MAX_ZOOM);
}

// Where nothing else happens, nobody wants to watch the time that it took to give the first order.
static void skip_to_first_order(run_state *runs) {
    uint32_t first = UINT32_MAX;
    for (int side = 0; side < runs->side_count; side++) {
        uint32_t tick;
        if (session_track_ticks(runs->sides[side].play, &tick, 1) > 0 && tick < first) first = tick;
    }
    if (first == UINT32_MAX) return;
    runs->clock.paused = false;
    if (runs->plan->event_count == 0 && !battle_is_armed(session_battle(runs_play(runs))) &&
        first > LEAD_IN_TICKS)
        seek_forward(runs, first - LEAD_IN_TICKS);
}

static void arrange_sides(run_state *runs, restart_purpose why) {
    if (adds_side(why)) split_begin(runs);
    if (why == RESTART_TO_SPLIT || why == RESTART_TO_FORK || why == RESTART_TO_REPLAN) split_choose(runs, 1);
    if (why != RESTART_WITH_ORDERS) runs->have_parted = false;
    if (why != RESTART_WITH_ORDERS) runs->is_unlinked = why == RESTART_TO_FORK || why == RESTART_TO_REPLAN;
    if (!split_has_peer(runs)) return;
    split_choose(runs, 0);
    feedback_log(runs->feedback, "peer");
}

static void swap_in(app *game, const restarting *work) {
    run_state *runs = &game->runs;
    uint32_t tick = seek_tick(runs);
    bool has_repeated = work->loader.repeats;
    notices_withdraw_offer(&game->feedback.messages);
    bool repaints = work->why >= RESTART_TO_REPAINT;
    bool loses_work = !has_repeated || (work->why == RESTART_TO_TOGGLE_PEER && runs->is_unlinked);
    undoing_set_aside(game, loses_work);
    runs_restart(runs, work->made, work->made_count);
    arrange_sides(runs, work->why);
    if (repaints && has_repeated) {
        stage_branch(runs_chosen(runs));
    } else if (work->why == RESTART_TO_FORK && has_repeated) {
        runs->clock.paused = true;
        seek_forward(runs, tick);
    } else if (has_repeated) {
        if (runs->plan->is_sandbox) runs->clock.paused = !armies_may_fight(runs);
        skip_to_first_order(runs);
    } else if (repeats_orders(work->why)) {
        feedback_tell(&game->feedback, NOTICE_WARNING,
                      "This saved game does not hold your earlier orders, so it starts without them.");
    }
}

// The yard has only just been opened, and it is the run before that which undo should bring back.
static void swap_in_contrast(app *game, const restarting *work) {
    runs_free_sides(&game->runs);
    runs_restart(&game->runs, work->made, work->made_count);
    arrange_sides(&game->runs, work->why);
    show_contrast(game);
}

static void end(app *game, job *self) {
    restarting *work = self->work;
    stage_loader_abandon(&work->loader);
    if (self->status == JOB_DONE) {
        (work->why == RESTART_FOR_CONTRAST ? swap_in_contrast : swap_in)(game, work);
    } else {
        for (int side = 0; side < work->made_count; side++) stage_free(&work->made[side]);
        feedback_tell(&game->feedback, NOTICE_ERROR, "Not started again: %s", self->error.text);
    }
    free(work);
}

void restarting_begin(app *game, restart_purpose why) {
    static const job_kind RESTARTING = {advance, end, JOB_CURTAINED};
    restarting *work = malloc(sizeof *work);
    feedback_check_memory(&game->feedback, work != NULL);
    if (!work) return;
    *work = (restarting){why, .wanted = adds_side(why) ? MOST_SIDES : game->runs.side_count};
    job_begin(&game->work, &RESTARTING, work, BAKING_TITLE);
}
