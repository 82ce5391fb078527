// A frame is due when the player has done something, something moves, or the look has changed. While the
// clock runs in a world at rest, only the clock is painted, and all else once a second.
#include "game/redraw.h"

#include "game/editor/editor.h"
#include "game/split.h"
#include "game/view/overlays.h"

#define LONGEST_SLEEP_SECONDS ((double)FILE_WATCH_SECONDS)
#define CLOCK_SECONDS 0.1

enum { CLOCK_TICKS = MUSTER_TICKS_PER_SECOND / 10 };
enum { SETTLING_FRAMES = 3 }; // layout and hovering each go by the frame before

void redraw_ask(app *game) {
    game->redraw.frames_owed = SETTLING_FRAMES;
}

static bool is_running(const app *game) {
    return !editor_is_open(game) && !game->clock.paused;
}

static const stage *stage_on(const app *game, int side) {
    return side ? &game->sides.other : &game->shown;
}

static const camera *lens_in_use(const app *game) {
    return editor_is_open(game) ? editor_lens(game) : &game->lens;
}

// The peer's bodies never quite rest.
static bool world_moves(const app *game) {
    if (editor_is_open(game)) return false;
    for (int side = 0; is_running(game) && side < split_count(game); side++) {
        const stage *run = stage_on(game, side);
        if (run->rival || session_rest_tick(run->play) > stage_tick(run)) return true;
    }
    return game->time_line.is_seeking;
}

static bool animates(const app *game) {
    return world_moves(game) || ui_awaits_tip(&game->widgets) ||
           (!editor_is_open(game) && ripples_are_alive(&game->clicks));
}

static bool camera_may_move(const app *game) {
    const bool *arrows = game->arrow_is_down;
    return arrows[0] || arrows[1] || arrows[2] || arrows[3] || camera_is_gliding(lens_in_use(game)) ||
           (!editor_is_open(game) && game->mouse.edge_seconds > 0);
}

// Whether something besides the clock changes from one tenth of a second to the next, in a world at rest.
static bool shows_time_passing(const app *game) {
    for (int side = 0; overlay_is_on(game->overlays, OVERLAY_TRAILS) && side < split_count(game); side++)
        if (trails_any(&stage_on(game, side)->past->paths)) return true;
    return game->time_line.is_open || game->sides.is_on || game->plan->goals.given ||
           overlay_is_on(game->overlays, OVERLAY_TIMINGS) ||
           (!game->side_is_folded && (game->tab == TAB_WHY || game->tab == TAB_PLOTS));
}

static game_look look_now(const app *game) {
    game_look now = {lens_in_use(game)->now, .notices = (uint32_t)game->messages.count};
    if (editor_is_open(game)) return now;
    for (int side = 0; side < split_count(game); side++) {
        const stage *run = stage_on(game, side);
        uint32_t busy = session_busy_tick(run->play);
        now.busy_ticks[side] =
            2 * busy + (busy < stage_tick(run)); // the script's commands come last on a tick
    }
    uint32_t tick = stage_tick(&game->shown), period = game->clock.paused         ? 1
                                                       : shows_time_passing(game) ? CLOCK_TICKS
                                                                                  : MUSTER_TICKS_PER_SECOND;
    now.beat = tick - tick % period;
    now.dialog = game->open_dialog;
    now.lesson = game->next_lesson;
    now.is_behind = game->clock.is_behind;
    return now;
}

static bool differs_but_for_beat(const game_look *a, const game_look *b) {
    return a->pose.zoom != b->pose.zoom || vec_distance(a->pose.origin, b->pose.origin) > 0 ||
           a->busy_ticks[0] != b->busy_ticks[0] || a->busy_ticks[1] != b->busy_ticks[1] ||
           a->notices != b->notices || a->dialog != b->dialog || a->lesson != b->lesson ||
           a->is_behind != b->is_behind;
}

static pixel_box clock_pixels(const app *game) {
    return pixel_box_intersect(canvas_snap(&game->frame, game->redraw.clock_area), game->frame.clip);
}

static uint32_t stamp_of_clock(const app *game) {
    const uint32_t odd_mixer = 0x9E3779B1U;
    pixel_box pixels = clock_pixels(game);
    uint32_t stamp = 0;
    for (int y = pixels.top; y < pixels.bottom; y++)
        for (int x = pixels.left; x < pixels.right; x++)
            stamp = (stamp + canvas_row(&game->frame, y)[x]) * odd_mixer;
    return stamp;
}

void redraw_clock(app *game, box area) {
    redraw_state *state = &game->redraw;
    state->clock_area = area;
    state->clock_beat = stage_tick(&game->shown) / CLOCK_TICKS;
    draw_box(&game->frame, area, COLOUR_PANEL);
    ui_text(&game->widgets, area, TEXT_BODY, COLOUR_MUTED, phrase_ticks(stage_tick(&game->shown)).text);
    state->clock_stamp = stamp_of_clock(game);
}

// Under a dialog or a tip, it waits for the next whole frame.
static pixel_box paint_clock(app *game) {
    const redraw_state *state = &game->redraw;
    uint32_t stamp = state->clock_stamp;
    if (!is_running(game) || state->clock_beat == stage_tick(&game->shown) / CLOCK_TICKS ||
        stamp_of_clock(game) != stamp)
        return (pixel_box){0};
    redraw_clock(game, state->clock_area);
    return state->clock_stamp == stamp ? (pixel_box){0} : clock_pixels(game);
}

pixel_box redraw_paint(app *game, float seconds) {
    redraw_state *state = &game->redraw;
    game_look now = look_now(game);
    if (animates(game) || differs_but_for_beat(&now, &state->shown)) redraw_ask(game);
    if (!state->frames_owed && now.beat == state->shown.beat) return paint_clock(game);
    state->shown = now;
    state->frames_owed -= state->frames_owed > 0;
    app_draw(game, seconds);
    return (pixel_box){0, 0, game->frame.width, game->frame.height};
}

double redraw_sleep_seconds(const app *game, bool is_visible) {
    if (world_moves(game) ||
        (is_visible && (game->redraw.frames_owed || animates(game) || camera_may_move(game))))
        return 0;
    if (!is_running(game)) return LONGEST_SLEEP_SECONDS;
    if (!is_visible || game->clock.doublings > 0) return CLOCK_SECONDS;
    return fmin(pace_seconds_until(&game->clock, CLOCK_TICKS - stage_tick(&game->shown) % CLOCK_TICKS),
                LONGEST_SLEEP_SECONDS);
}
