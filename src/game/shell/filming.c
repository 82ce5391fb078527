// Seeks to the span's start, paints every few ticks, and goes back to the present.
#include "game/shell/filming.h"

#include "files/output/gif.h"
#include "game/session/exports.h"

#include <stdlib.h>

#define UNMARKED_TICKS (10U * MUSTER_TICKS_PER_SECOND)

typedef struct filming {
    export_file file;
    gif_writer *gif;
    canvas picture;
    pixel_box area; // of the frame
    tick_span span;
    uint32_t present; // to go back to
    uint32_t next_tick;
} filming;

static job_status advance(app *game, job *self, double deadline) {
    filming *work = self->work;
    while (seek_advance(&game->runs, deadline)) {
        uint32_t tick = seek_tick(&game->runs);
        bool is_last = tick + GIF_TICKS_A_FRAME > work->span.last;
        if (tick < work->next_tick) {
            problem_set(&self->error, "the run cannot be played that far");
            return JOB_FAILED;
        }
        app_spread_news(game);
        app_draw_stage(game);
        canvas_copy(&work->picture, &game->screen.frame, -work->area.left, -work->area.top);
        if (!gif_add_frame(work->gif, work->picture.pixels,
                           is_last ? GIF_LAST_FRAME_HUNDREDTHS : GIF_FRAME_HUNDREDTHS, &self->error))
            return JOB_FAILED;
        if (is_last) return JOB_DONE;
        self->fraction =
            (float)(tick - work->span.first + 1) / (float)(work->span.last - work->span.first + 1);
        work->next_tick = tick + GIF_TICKS_A_FRAME;
        seek_forward(&game->runs, work->next_tick);
    }
    return JOB_RUNNING;
}

static void release(app *game, filming *work, bool is_written) {
    export_end(&work->file, is_written, &game->feedback);
    canvas_free(&work->picture);
    free(work);
}

static void set_filming(run_state *runs, bool is_on) {
    for (int side = 0; side < runs->side_count; side++) timeline_set_filming(runs->sides[side].play, is_on);
}

static void end(app *game, job *self) {
    filming *work = self->work;
    bool is_written = gif_end(work->gif, &work->file.error) && self->status == JOB_DONE;
    if (self->status != JOB_DONE) work->file.error = self->error;
    set_filming(&game->runs, false);
    seek_begin(&game->runs, work->present);
    release(game, work, is_written);
}

static bool set_up(const app *game, filming *work, problem *error) {
    uint32_t present = work->present = seek_tick(&game->runs);
    tick_span span = game->hud.marked;
    if (span.last <= span.first)
        span = (tick_span){present > UNMARKED_TICKS ? present - UNMARKED_TICKS : 0, present};
    if (span.last - span.first < GIF_TICKS_A_FRAME) return FAIL(error, "nothing has been played up to here");
    work->span = span;
    pixel_box area = work->area = canvas_snap(&game->screen.frame, game->viewport.places.stage);
    if (!canvas_resize(&work->picture, area.right - area.left, area.bottom - area.top, 1))
        return FAIL_NO_MEMORY(error);
    work->gif = gif_begin(work->file.output.stream, work->picture.width, work->picture.height, error);
    return work->gif != NULL;
}

void filming_begin(app *game) {
    static const job_kind FILMING = {advance, end, JOB_FILMED};
    filming *work = calloc(1, sizeof *work);
    feedback_check_memory(&game->feedback, work != NULL);
    if (!work) return;
    if (!export_begin(&work->file, "GIF", "gif") || !set_up(game, work, &work->file.error)) {
        release(game, work, false);
        return;
    }
    set_filming(&game->runs, true);
    seek_begin(&game->runs, work->span.first);
    job_begin(&game->work, &FILMING, work, "Making the GIF");
}
