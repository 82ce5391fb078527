// Makes a session ready to play, and swaps it in.
#include "game/opening.h"

#include "game/level.h"
#include "game/preferences.h"
#include "game/saves.h"
#include "game/split.h"
#include "game/tools/tool.h"

#include <SDL_mutex.h>
#include <SDL_thread.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_FITTED_ZOOM 0.3F // on a map that fits only smaller than this, the game starts near the units
#define CONTRAST_REACH 300.0F  // of the yard, around the place that its units are sent to
#define CLOSE_ZOOM 0.7F
#define LOADING_POLL_MILLISECONDS 30

void app_close(app *game) {
    stage_free(&game->sides.other);
    stage_free(&game->shown);
    if (game->plan) scenario_free(game->plan);
    game->plan = NULL;
    game->sides = (split){0};
}

static void forget_last_run(app *game) {
    game->clicks = (ripples){0};
    game->clock.ahead = 0;
    game->mouse.held = DRAG_NONE;
    game->time_line = (time_line_state){.is_open = game->time_line.is_open};
}

static void aim_camera(app *game) {
    game->lens = camera_make(game->places.view, game->places.focus, game->shown.plan->map.size);
    muster_bodies bodies = muster_inspect_bodies(app_world(game));
    box units = {0};
    bool any = false;
    for (uint32_t row = 0; row < bodies.count; row++) {
        if (!bodies.id[row].serial) continue;
        units = any ? box_include(units, bodies.position[row]) : box_around(bodies.position[row], 0);
        any = true;
    }
    // Whoever opens a bare map wants to see the map.
    if (!any || game->plan->is_bare_map || game->plan->goals.given ||
        game->lens.now.zoom >= LEAST_FITTED_ZOOM)
        return;
    camera_frame(&game->lens, box_grow(units, MUSTER_MAX_RADIUS), CLOSE_ZOOM);
    camera_settle(&game->lens);
}

static void tell_warnings(app *game, const problem_list *warnings) {
    uint32_t total = warnings->count + warnings->omitted;
    if (total == 1) app_tell(game, NOTICE_WARNING, "%s", warnings->items[0].text);
    if (total > 1)
        app_tell(game, NOTICE_WARNING, "%s (and %u more: \"muster check\" lists them)",
                 warnings->items[0].text, total - 1);
}

void app_show_stage(app *game, const stage *fresh, file_watch sources) {
    scenario *plan = fresh->plan;
    if (game->sides.is_on) game->side_is_folded = false;
    app_close(game);
    game->plan = plan;
    game->shown = *fresh;
    game->sources = sources;
    game->reload_error = (problem){{0}};
    forget_last_run(game);
    game->time_line.is_open |= plan->replay.given;
    app_lay_out(game);

    selection_clear(&game->chosen);
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_clear(&game->groups[i]);
    game->clock = (pace){0};
    game->messages = (notices){0};
    game->is_following = false;
    game->open_dialog = DIALOG_NONE;
    game->spawn_type = 0;
    game->next_layout = (muster_layout_id){0};
    game->side_scroll.offset = 0;
    tool_choose(game, &SELECT_TOOL);
    aim_camera(game);
    level_begin(game);
    tell_warnings(game, &plan->warnings);
    app_log(game, "opened %s", plan->name);
}

bool app_start(app *game, scenario *plan, problem *error) {
    file_watch sources = file_watch_begin(plan); // before the bake, during which they may be saved again
    stage fresh;
    if (!stage_start(&fresh, plan, NULL, (session_options){.progress = game->progress}, error)) {
        scenario_free(plan);
        return false;
    }
    app_show_stage(game, &fresh, sources);
    return true;
}

typedef struct loading {
    const char *path;
    scenario *plan;
    problem *error;
    SDL_sem *done;
} loading;

static int load_and_signal(void *context) {
    loading *job = context;
    job->plan = scenario_load(job->path, job->error);
    return SDL_SemPost(job->done);
}

// The largest files take seconds to read, so another thread does it while this one keeps the window alive.
static scenario *load_in_background(const char *path, muster_progress progress, problem *error) {
    loading job = {path, NULL, error, progress.report ? SDL_CreateSemaphore(0) : NULL};
    SDL_Thread *reader = job.done ? SDL_CreateThread(load_and_signal, "load", &job) : NULL;
    bool is_wanted = true;
    while (reader && SDL_SemWaitTimeout(job.done, LOADING_POLL_MILLISECONDS) == SDL_MUTEX_TIMEDOUT)
        is_wanted &= progress.report(progress.context, 0);
    SDL_WaitThread(reader, NULL);
    SDL_DestroySemaphore(job.done);
    if (!reader) return scenario_load(path, error);
    if (is_wanted || !job.plan) return job.plan;
    scenario_free(job.plan);
    problem_set(error, "%s: cancelled", path);
    return NULL;
}

void app_open_file(app *game, const char *path) {
    problem error;
    if (saved_game_is_at(path)) {
        if (!saves_resume(game, path, &error)) app_tell(game, NOTICE_ERROR, "Not resumed: %s", error.text);
        return;
    }
    scenario *plan = load_in_background(path, game->progress, &error);
    if (plan && app_start(game, plan, &error))
        preferences_note_file(game);
    else
        app_tell(game, NOTICE_ERROR, "%s", error.text);
}

static void reload(app *game, bool was_saved) {
    problem error;
    camera lens = game->lens;
    pace clock = {.paused = game->clock.paused, .doublings = game->clock.doublings};
    uint64_t stamp = file_watch_stamp(game->shown.plan);
    double began = seconds_now();
    scenario *plan = load_in_background(game->shown.plan->path, game->progress, &error);
    bool is_stale = stamp != file_watch_stamp(game->shown.plan);
    if (!plan || !app_start(game, plan, &error)) {
        if (!plan) file_watch_note_failure(&game->sources, (float)(seconds_now() - began));
        if (!was_saved && strcmp(error.text, game->reload_error.text) == 0) return;
        game->reload_error = error;
        app_tell(game, NOTICE_ERROR, "Not reloaded: %s", error.text);
        notices_pin_newest(&game->messages); // its reader is in an editor, and needs it until it is mended
        return;
    }
    if (is_stale) game->sources.known = stamp;
    if (!game->level.waits_for_order) game->clock = clock;
    if (vec_distance(lens.map_size, plan->map.size) == 0) game->lens = lens;
    app_lay_out(game);
    app_tell(game, NOTICE_NEWS, "Reloaded, since the file changed.");
}

void app_watch_files(app *game, float seconds) {
    bool was_saved = file_watch_poll(&game->sources, game->shown.plan, seconds);
    if (was_saved || file_watch_retry_is_due(&game->sources, seconds)) reload(game, was_saved);
}

// The tuning stays, the mode included, so that one script can be watched under each.
static bool start_again(const app *game, const stage *before, stage *fresh, problem *error) {
    if (!stage_start(fresh, game->plan, before,
                     (session_options){.progress = game->progress, .plays_solution = game->wants_solution},
                     error))
        return false;
    fresh->score.remembers = before->score.remembers;
    return !before->rival || stage_add_peer(fresh, error);
}

bool app_restart(app *game) {
    problem error;
    stage fresh[2] = {0};
    bool has_started = true;
    for (int side = 0; side < split_count(game) && has_started; side++)
        has_started = start_again(game, split_stage(game, side), &fresh[side], &error);
    for (int side = 0; side < split_count(game); side++) {
        stage_free(has_started ? split_stage(game, side) : &fresh[side]);
        if (has_started) *split_stage(game, side) = fresh[side];
    }
    if (!has_started) {
        app_tell(game, NOTICE_ERROR, "%s", error.text);
        return false;
    }
    forget_last_run(game);
    selection_prune(&game->chosen, app_world(game));
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_prune(&game->groups[i], app_world(game));
    level_begin(game);
    app_log(game, "restarted");
    return true;
}

void app_show_contrast(app *game) {
    problem error;
    char *path = bundle_path("scenarios/yard.json", &error);
    scenario *plan = path ? scenario_load(path, &error) : NULL;
    free(path);
    if (!plan || !scenario_set(plan, "mode", "shared", &error)) {
        if (plan) scenario_free(plan);
    } else if (app_start(game, plan, &error)) {
        if (split_begin(game, MUSTER_MODE_ALLOCATION) && plan->event_count > 0)
            camera_frame(&game->lens, box_around(plan->script[0].command.to, CONTRAST_REACH),
                         CAMERA_MAX_ZOOM);
        return;
    }
    app_tell(game, NOTICE_ERROR, "%s", error.text);
}
