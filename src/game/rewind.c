// Seeks on every side, and films a span of the run.
#include "game/rewind.h"

#include "files/output/gif.h"
#include "game/split.h"

#define UNMARKED_GIF_TICKS (10U * MUSTER_TICKS_PER_SECOND)

uint32_t rewind_tick(const app *game) {
    return game->time_line.is_seeking ? game->time_line.sought : stage_tick(&game->shown);
}

static void give_up(app *game, const problem *error) {
    app_tell(game, NOTICE_ERROR, "Cannot rewind: %s", error->text);
    game->time_line.is_seeking = false;
}

void rewind_to(app *game, int64_t tick) {
    timeline_span span = timeline_read(game->shown.play);
    // A bare map's squad and the tuning that a restart keeps are commands of tick 0, and must not be undone.
    int64_t first = span.first ? span.first : 1;
    if (tick < first) tick = first;
    if (tick > span.last) tick = span.last;
    game->clock.paused = true;
    game->clock.ahead = 0;
    game->time_line.sought = (uint32_t)tick;
    game->time_line.is_seeking = true;
    problem error;
    for (int side = 0; side < split_count(game); side++)
        if (!stage_jump(split_stage(game, side), (uint32_t)tick, &error)) give_up(game, &error);
}

void rewind_go_on(app *game, double deadline) {
    frame_cost cost = {0};
    problem error;
    for (int side = 0; side < split_count(game) && game->time_line.is_seeking; side++) {
        stage *run = split_stage(game, side);
        while (stage_tick(run) < game->time_line.sought) {
            if (!stage_step(run, &cost, &error)) {
                give_up(game, &error);
                return;
            }
            if (seconds_now() > deadline) return;
        }
    }
    if (game->time_line.is_seeking && !game->time_line.is_filming)
        app_log(game, "at tick %u", game->time_line.sought);
    game->time_line.is_seeking = false;
}

static bool film(app *game, gif_writer *gif, canvas *picture, tick_span span, problem *error) {
    rewind_to(game, span.first);
    pixel_box area = canvas_snap(&game->frame, game->places.stage);
    for (uint32_t tick = rewind_tick(game); tick <= span.last; tick += GIF_TICKS_A_FRAME) {
        game->time_line.sought = tick;
        game->time_line.is_seeking = true;
        rewind_go_on(game, INFINITY);
        app_draw(game, 0);
        canvas_copy(picture, &game->frame, -area.left, -area.top);
        bool is_last = tick + GIF_TICKS_A_FRAME > span.last;
        if (!gif_add_frame(gif, picture->pixels, is_last ? GIF_LAST_FRAME_HUNDREDTHS : GIF_FRAME_HUNDREDTHS,
                           error))
            return false;
        float done = (float)(tick - span.first + 1) / (float)(span.last - span.first + 1);
        if (game->progress.report && !game->progress.report(game->progress.context, done))
            return FAIL(error, "cancelled");
    }
    return true;
}

bool rewind_write_gif(app *game, FILE *stream, problem *error) {
    uint32_t present = rewind_tick(game);
    tick_span span = game->time_line.marked;
    if (span.last <= span.first || span.last > timeline_read(game->shown.play).last)
        span = (tick_span){present > UNMARKED_GIF_TICKS ? present - UNMARKED_GIF_TICKS : 0, present};
    if (span.last - span.first < GIF_TICKS_A_FRAME) return FAIL(error, "nothing has been played up to here");
    pixel_box area = canvas_snap(&game->frame, game->places.stage);
    canvas picture = {0};
    if (!canvas_resize(&picture, area.right - area.left, area.bottom - area.top, 1))
        return FAIL_NO_MEMORY(error);
    gif_writer *gif = gif_begin(stream, picture.width, picture.height, error);
    game->time_line.is_filming = true;
    bool is_written = gif && film(game, gif, &picture, span, error);
    game->time_line.is_filming = false;
    problem later;
    is_written = gif_end(gif, is_written ? error : &later) && is_written;
    canvas_free(&picture);
    rewind_to(game, present);
    return is_written;
}
