// What a frame is made of, from the ground up. The owners are only read.
#include "game/hud/panels.h"
#include "game/shell/app.h"
#include "game/tools/pointing.h"
#include "game/ui/chrome.h"
#include "game/view/fog.h"
#include "game/view/plans.h"
#include "play/opening.h"

static scene draw_side(const app *game, display *screen, int side, const camera *lens, bool has_controls) {
    const stage *run = &game->runs.sides[side];
    bool is_pointed = side == game->viewport.pointed && has_controls;
    scene view =
        scene_make(&screen->widgets, &screen->tags, lens, run->play, run->past, &game->commander.chosen);
    view.bodies = stage_bodies(run);
    view.is_peer = run->rival != NULL;
    view.overlays = viewport_overlays(&game->viewport) &
                    (view.is_peer ? 1U << OVERLAY_TRAILS | 1U << OVERLAY_CLAIMS : UINT32_MAX);
    view.fog = fog_of(run->play);
    if (view.fog.shows) view.overlays &= OVERLAYS_IN_FOG;
    view.is_bare = view.is_battle && !game->viewport.shows_instruments;
    view.sprites = &screen->sprites;
    view.lag = pace_lag(&game->runs.clock);
    if (is_pointed) note_hover(&game->tools, &view);
    labels_begin(&screen->tags, &screen->widgets, lens->view);

    pixel_box clip = canvas_clip(&screen->frame, lens->view);
    if (!terrain_draw(&screen->pictures[side].ground, &screen->frame, run->plan, view.world, lens))
        screen->lacked_memory = true;
    if (has_controls) ripples_draw(&game->feedback.clicks, &view);
    if (session_is_in_opening(run->play)) draw_plans(&view);
    scene_draw(&view);
    if (side == game->runs.chosen) side_panel_mark_map(&game->hud, &view);
    if (is_pointed) game->tools.active->draw(&game->tools, &view);
    labels_draw(&screen->tags, &screen->frame, view.faces);
    screen->frame.clip = clip;
    return view;
}

static void draw_runs(const app *game, display *screen, float seconds, bool has_controls) {
    const pointer *mouse = &game->input.mouse;
    camera lenses[MOST_SIDES];
    scene views[MOST_SIDES];
    for (int side = 0; side < game->runs.side_count; side++) {
        lenses[side] = viewport_lens(&game->viewport, side);
        views[side] = draw_side(game, screen, side, &lenses[side], has_controls);
    }
    ui_begin(&screen->widgets, mouse->held || !has_controls ? NO_POINTER : mouse->at, seconds);
    if (runs_are_split(&game->runs)) scorecards_draw(&game->hud, &screen->widgets, has_controls);
    if (has_controls) hud_draw(&game->hud, screen, &views[game->runs.chosen], &views[game->viewport.pointed]);
    ui_end(&screen->widgets);
}

void app_draw_stage(app *game) {
    draw_runs(game, &game->screen, 0, false);
}

static void draw_chooser(const app *game, display *screen, float seconds) {
    draw_box(&screen->frame, canvas_bounds(&screen->frame), COLOUR_GROUND);
    ui_begin(&screen->widgets, game->input.mouse.at, seconds);
    layer_chooser_draw(&game->chooser, &screen->widgets);
    ui_end(&screen->widgets);
}

void app_draw(app *game, float seconds) {
    display *screen = &game->screen;
    const job *work = &game->work;
    if (layer_chooser_is_open(&game->chooser))
        draw_chooser(game, screen, seconds);
    else if (editor_is_open(game->editing))
        editor_draw(game->editing, seconds);
    else if (game->runs.plan)
        draw_runs(game, screen, seconds, !work->kind || work->kind->view != JOB_FILMED);
    else
        draw_box(&screen->frame, canvas_bounds(&screen->frame), COLOUR_VOID);
    if (game->binder.is_open && !layer_chooser_is_open(&game->chooser)) {
        key_screen_draw(&game->binder, &screen->widgets);
        ui_end(&screen->widgets);
    }
    if (job_shows_curtain(work)) curtain_draw(&screen->widgets, work->title, work->fraction);
}
