// A frame is due when the player has done something, something moves, or the look has changed. While the
// clock runs in a world at rest, only the clock is painted, and all else once a second.
#include "game/shell/redraw.h"

#include "game/hud/panels.h"
#include "game/shell/app.h"
#include "game/view/fighters.h"
#include "game/view/overlays.h"

#include <string.h>

#define LONGEST_SLEEP_SECONDS ((double)FILE_WATCH_SECONDS)
#define CLOCK_SECONDS 0.1

enum { CLOCK_TICKS = MUSTER_TICKS_PER_SECOND / 10 };
enum { SETTLING_FRAMES = 3 }; // layout and hovering each go by the frame before

void redraw_ask(redraw_state *state) {
    state->frames_owed = SETTLING_FRAMES;
}

static bool shows_runs(const app *game) {
    return game->runs.plan && !editor_is_open(game->editing) && !layer_chooser_is_open(&game->chooser);
}

static bool is_running(const app *game) {
    return shows_runs(game) && !game->runs.clock.paused && game->hud.open_dialog != DIALOG_SETUP;
}

static const camera *lens_in_use(const app *game) {
    return editor_is_open(game->editing) ? editor_lens(game->editing) : &game->viewport.lens;
}

// The peer's bodies never quite rest.
static bool world_moves(const app *game) {
    for (int side = 0; is_running(game) && side < game->runs.side_count; side++) {
        const stage *run = &game->runs.sides[side];
        if (run->rival || session_rest_tick(run->play) > stage_tick(run) || battle_is_in_motion(run->play))
            return true;
    }
    return false;
}

static bool animates(const app *game) {
    return world_moves(game) || ui_awaits_tip(&game->screen.widgets) ||
           (shows_runs(game) && ripples_are_alive(&game->feedback.clicks));
}

static bool camera_may_move(const app *game) {
    const bool *arrows = game->input.arrow_is_down;
    return arrows[0] || arrows[1] || arrows[2] || arrows[3] || camera_is_gliding(lens_in_use(game)) ||
           (shows_runs(game) && game->viewport.edge_seconds > 0);
}

// Whether something besides the clock changes from one tenth of a second to the next, in a world at rest.
static bool shows_time_passing(const app *game) {
    for (int side = 0; overlay_is_on(game->viewport.overlays, OVERLAY_TRAILS) && side < game->runs.side_count;
         side++)
        if (trails_any(&game->runs.sides[side].past->paths)) return true;
    return game->hud.shows_time_line || runs_are_split(&game->runs) || game->runs.plan->goals.given ||
           game->runs.plan->defence || overlay_is_on(viewport_overlays(&game->viewport), OVERLAY_TIMINGS) ||
           hud_shows_tab(&game->hud, TAB_WHY) || hud_shows_tab(&game->hud, TAB_PLOTS);
}

static game_look look_now(const app *game) {
    game_look now = {lens_in_use(game)->now, .notices = (uint32_t)game->feedback.messages.count,
                     .told = game->feedback.told, .checks = editor_check_count(game->editing)};
    if (!shows_runs(game)) return now;
    for (int side = 0; side < game->runs.side_count; side++) {
        const stage *run = &game->runs.sides[side];
        uint32_t busy = session_busy_tick(run->play);
        now.busy_ticks[side] =
            2 * busy + (busy < stage_tick(run)); // the script's commands come last on a tick
    }
    uint32_t tick = stage_tick(runs_shown(&game->runs)), period = game->runs.clock.paused ? 1
                                                                  : shows_time_passing(game)
                                                                      ? CLOCK_TICKS
                                                                      : MUSTER_TICKS_PER_SECOND;
    now.beat = tick - tick % period;
    now.dialog = game->hud.open_dialog;
    now.lesson = game->hud.next_lesson;
    now.is_behind = game->runs.clock.is_behind;
    return now;
}

static bool differs_but_for_beat(const game_look *a, const game_look *b) {
    return a->pose.zoom != b->pose.zoom || vec_distance(a->pose.origin, b->pose.origin) > 0 ||
           a->busy_ticks[0] != b->busy_ticks[0] || a->busy_ticks[1] != b->busy_ticks[1] ||
           a->notices != b->notices || a->told != b->told || a->checks != b->checks ||
           a->dialog != b->dialog || a->lesson != b->lesson || a->is_behind != b->is_behind;
}

// Under a dialog, it waits for the next whole frame.
static pixel_box paint_clock(app *game) {
    if (!is_running(game) || game->hud.open_dialog) return (pixel_box){0};
    uint32_t shown = game->redraw.clock_tick, tick = stage_tick(runs_shown(&game->runs));
    if (shown / CLOCK_TICKS == tick / CLOCK_TICKS) return (pixel_box){0};
    game->redraw.clock_tick = tick;
    if (strcmp(phrase_ticks(shown).text, phrase_ticks(tick).text) == 0) return (pixel_box){0};
    display *screen = &game->screen;
    box area = ui_area_of(&screen->widgets, (action_request){ACTION_CLOCK, 0});
    clock_draw(&screen->widgets, area, tick);
    return pixel_box_intersect(canvas_snap(&screen->frame, area), screen->frame.clip);
}

pixel_box redraw_paint(app *game, float seconds) {
    redraw_state *state = &game->redraw;
    game_look now = look_now(game);
    if (animates(game) || differs_but_for_beat(&now, &state->shown)) redraw_ask(state);
    if (!state->frames_owed && now.beat == state->shown.beat) return paint_clock(game);
    state->shown = now;
    if (shows_runs(game)) state->clock_tick = stage_tick(runs_shown(&game->runs));
    state->frames_owed -= state->frames_owed > 0;
    app_draw(game, seconds);
    return (pixel_box){0, 0, game->screen.frame.width, game->screen.frame.height};
}

double redraw_sleep_seconds(const app *game, bool is_visible) {
    if (app_is_busy(game) || world_moves(game) ||
        (is_visible && (game->redraw.frames_owed || animates(game) || camera_may_move(game))))
        return 0;
    if (editor_is_checking(game->editing)) return CLOCK_SECONDS / 2;
    if (!is_running(game)) return LONGEST_SLEEP_SECONDS;
    if (!is_visible || game->runs.clock.doublings > 0) return CLOCK_SECONDS;
    return fmin(pace_seconds_until(&game->runs.clock,
                                   CLOCK_TICKS - stage_tick(runs_shown(&game->runs)) % CLOCK_TICKS),
                LONGEST_SLEEP_SECONDS);
}
