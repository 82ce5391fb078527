// Puts the owners together, and advances them in their order.
#include "game/shell/app.h"

#include "game/hud/browser.h"
#include "game/session/level.h"
#include "game/shell/events.h"
#include "game/shell/opening.h"
#include "game/shell/owner_jobs.h"
#include "game/view/fog.h"
#include "play/skirmish_setup.h"
#include "rules/defence/defence.h"

#include <stdlib.h>

app *app_create(void) {
    app *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    input_init(&game->input);
    game->screen.widgets.keys = game->feedback.keys = &game->input.keys;
    viewport_init(&game->viewport, &game->input, &game->screen.widgets);
    game->runs.feedback = &game->feedback;
    commander_init(&game->commander, &game->runs, &game->feedback, &game->input);
    tools_init(&game->tools, &game->commander, &game->viewport, &game->input);
    lab_init(&game->lab, &game->commander, &game->viewport);
    hud_init(&game->hud, &game->lab, &game->tools, game->screen.widgets.scrolls);
    game->binder = (key_screen){&game->input.keys, &game->feedback,
                                .scroll = &game->screen.widgets.scrolls[SCROLL_KEYS]};
    game->wishes.interface_scale = 1;
    game->editing = editor_create(&game->screen, &game->input, &game->feedback);
    if (game->editing) return game;
    free(game);
    return NULL;
}

void app_destroy(app *game) {
    if (!game) return;
    job_abandon(&game->work, game);
    backlog_clear(&game->waiting);
    layer_chooser_close(&game->chooser);
    editor_destroy(game->editing);
    hud_free(&game->hud);
    lab_free(&game->lab);
    commander_free(&game->commander);
    undoing_free(game);
    display_free(&game->screen);
    user_store_close(game->store);
    free(game);
}

void app_take_store(app *game, user_store *store) {
    game->store = game->runs.store = store;
    editor_use_store(game->editing, store);
}

bool app_resize(app *game, int width, int height, float scale, problem *error) {
    if (!display_resize(&game->screen, width, height, scale, error)) return false;
    app_spread_news(game);
    camera_settle(&game->viewport.lens);
    redraw_ask(&game->redraw);
    return true;
}

static void look_at_selection(app *game, const selection *set, float lag) {
    muster_bodies bodies = muster_inspect_bodies(runs_world(&game->runs));
    camera_look_at(&game->viewport.lens, selection_centre(set, &bodies, lag));
}

// From the player's camp to the middle of the map, with the points that lie on that side of it.
static void frame_skirmish(camera *lens, const scenario *plan) {
    const skirmish_def *def = &plan->skirmish.def;
    const float margin = 220, most_zoom = 0.8F;
    box home = box_include(box_around(def->sides[0].start, margin), vec_scale(plan->map.size, 0.5F));
    for (const skirmish_point_def *point = def->points; point < def->points + def->point_count; point++)
        if (vec_distance(point->at, def->sides[0].start) <
            vec_distance(point->at, def->sides[1].start) - point->radius)
            home = box_include(home, point->at);
    camera_frame(lens, box_grow(home, SKIRMISH_USUAL_RADIUS), most_zoom);
    camera_shun_void(lens);
    camera_settle(lens);
}

// The keep and every entrance, with room to build round them.
static void frame_defence(camera *lens, const defence_def *def) {
    const float margin = 400, most_zoom = 1.2F;
    box field = box_around(def->keep, margin);
    for (uint32_t i = 0; i < def->entrance_count; i++)
        field = box_union(field, box_around(def->entrances[i], margin));
    camera_frame(lens, box_intersect(field, box_between((vec){0, 0}, def->map_size)), most_zoom);
    camera_shun_void(lens);
    camera_settle(lens);
}

// The viewport stands below the session, so it is told what the news means for it.
static void aim_viewport(app *game, unsigned items) {
    view_state *viewport = &game->viewport;
    const command_state *commander = &game->commander;
    viewport_lay_out(viewport, hud_layout_wishes(&game->hud));
    if (items & NEWS_OPENED) {
        const scenario *plan = game->runs.plan;
        muster_bodies bodies = stage_bodies(runs_shown(&game->runs));
        viewport_open(viewport, plan->map.size, &bodies, !plan->goals.given);
        if (session_fog(runs_play(&game->runs))) frame_skirmish(&viewport->lens, plan);
        if (plan->defence) frame_defence(&viewport->lens, plan->defence);
    }
    if (items & NEWS_SPLIT) camera_settle(&viewport->lens);
    if (items & NEWS_RECALLED_TWICE) look_at_selection(game, &commander->groups[commander->last_group], 0);
    if (items & NEWS_SELECTED && commander->chosen.count == 0) viewport->is_following = false;
}

static void choose_view(app *game) {
    view_state *viewport = &game->viewport;
    viewport->shows_battle = battle_is_armed(session_battle(runs_play(&game->runs)));
    viewport_show_instruments(viewport, !game->runs.plan->goals.is_scored && !viewport->shows_battle);
}

void app_spread_news(app *game) {
    undoing_settle(game);
    unsigned items = game->feedback.posted;
    game->feedback.posted = 0;
    if (items & NEWS_WALLS_REPLACED) display_forget_pictures(&game->screen);
    if (items & NEWS_OPENED) choose_view(game);
    commander_hear(&game->commander, items);
    tools_hear(&game->tools, items);
    lab_hear(&game->lab, items);
    hud_hear(&game->hud, items);
    if (items & NEWS_STARTED) game->hud.is_playtest = editor_is_testing(game->editing, game->runs.plan);
    if (items & NEWS_STARTED || game->hud.open_dialog || game->binder.is_open)
        game->input.mouse.held = DRAG_NONE;
    aim_viewport(game, items);
    editor_lay_out(game->editing);
    owner_jobs_begin(game);
}

bool app_is_busy(const app *game) {
    return game->work.kind || game->waiting.count > 0 || game->hud.painter.path || game->hud.setup.is_working;
}

static void advance_job(app *game) {
    job *work = &game->work;
    if (!work->kind) return;
    if (job_is_slow(work) && backlog_take_cancel(&game->waiting)) work->is_unwanted = true;
    if (job_shows_curtain(work)) {
        backlog_drop_clicks(&game->waiting);
        feedback_log(&game->feedback, "progress %.2f", (double)work->fraction);
    }
    job_advance(work, game);
    redraw_ask(&game->redraw);
}

static void advance_preview(app *game) {
    const canvas *frame = &game->screen.frame;
    if (setup_advance_preview(&game->hud.setup, setup_picture_size(canvas_bounds(frame)), frame->scale,
                              game->hud.open_dialog == DIALOG_SETUP))
        redraw_ask(&game->redraw);
}

// Waiting input comes before the job, so that what a job's end has changed is painted before it is clicked
// on.
void app_work(app *game) {
    app_spread_news(game);
    app_handle_waiting(game);
    advance_job(game);
    app_spread_news(game);
    if (browser_paint_thumbnails(&game->hud, &game->screen.widgets)) redraw_ask(&game->redraw);
    advance_preview(game);
    feedback_check_memory(&game->feedback, !game->screen.lacked_memory);
    game->screen.lacked_memory = false;
}

static void listen_since(app *game, uint32_t tick) {
    const stage *run = runs_shown(&game->runs);
    camera lens = viewport_lens(&game->viewport, game->runs.chosen);
    scene view = scene_make(&game->screen.widgets, NULL, &lens, run->play, run->past, NULL);
    view.fog = fog_of(run->play);
    game->feedback.noises = game->feedback.is_muted ? (din){0} : din_since(&view, tick);
}

static frame_cost play_on(app *game, float seconds) {
    run_state *runs = &game->runs;
    bool waits_for_setup = game->hud.open_dialog == DIALOG_SETUP && !runs->clock.paused;
    if (runs->seek.is_on || waits_for_setup) return (frame_cost){.whole_seconds = seconds};
    uint32_t tick = stage_tick(runs_shown(runs));
    frame_cost cost = runs_advance(runs, seconds);
    listen_since(game, tick);
    runs_announce(runs);
    level_watch(runs, game->input.mouse.held == DRAG_SCRUB);
    if (!game->input.mouse.held) level_await_result(runs, seconds);
    return cost;
}

static void move_camera(app *game, float seconds) {
    view_state *viewport = &game->viewport;
    const selection *chosen = &game->commander.chosen;
    viewport_pan(viewport, seconds, !game->hud.open_dialog && !game->binder.is_open);
    if (viewport->is_following && chosen->count > 0)
        look_at_selection(game, chosen, pace_lag(&game->runs.clock));
    camera_glide(&viewport->lens, seconds);
}

frame_cost app_update(app *game, float seconds) {
    frame_cost cost = {.whole_seconds = seconds};
    game->work.seconds += seconds;
    if (game->runs.plan && !app_is_busy(game) && !layer_chooser_is_open(&game->chooser) &&
        !editor_is_open(game->editing))
        opening_watch_files(game, seconds);
    app_work(game);
    if (!game->runs.plan || job_stops_game(&game->work) || layer_chooser_is_open(&game->chooser)) return cost;
    editor_update(game->editing, seconds);
    if (!editor_is_open(game->editing)) {
        bool had_ended = game->runs.level.has_ended;
        cost = play_on(game, seconds);
        if (game->runs.level.has_ended && !had_ended)
            editor_note_ending(game->editing, runs_play(&game->runs));
        commander_update(&game->commander, seconds);
        move_camera(game, seconds);
        hud_update(&game->hud, seconds);
    }
    feedback_age(&game->feedback, seconds);
    app_spread_news(game);
    return cost;
}
