// Makes a session ready to play, and swaps it in.
#include "game/opening.h"

#include "game/model/clearing.h"
#include "game/orders.h"
#include "game/tools/tool.h"

#include <SDL_cpuinfo.h>
#include <SDL_mutex.h>
#include <SDL_thread.h>
#include <string.h>

#define SQUAD_SIZE 36
#define LEAST_FITTED_ZOOM 0.3F // on a map that fits only smaller than this, the game starts near the units
#define CLOSE_ZOOM 0.7F
#define LOADING_POLL_MILLISECONDS 30

void stage_forget_walls(stage *shown) {
    terrain_free(&shown->ground);
    canvas_free(&shown->minimap);
}

void stage_free(stage *shown) {
    chronicle_destroy(shown->past);
    if (shown->play) session_destroy(shown->play);
    if (shown->plan) scenario_free(shown->plan);
    stage_forget_walls(shown);
    *shown = (stage){0};
}

static bool add_squad(session *play, problem *error) {
    muster_command spawn = muster_command_default(MUSTER_DO_SPAWN);
    spawn.block.count = SQUAD_SIZE;
    if (!clearing_find(&session_scenario(play)->map, &spawn.block.at)) return FAIL_NO_MEMORY(error);
    if (!session_group_add(play, "Squad 1", &spawn.block.tag, error)) return false;
    // A map too cramped for the squad still opens, with as many as fit.
    for (; spawn.block.count > 0; spawn.block.count /= 2)
        if (session_apply(play, &spawn, NULL, error)) return true;
    problem_prefix(error, session_scenario(play)->path);
    return false;
}

// Replaces the session and its chronicle, and leaves the stage's other parts to the caller.
static bool replace_session(app *game, const scenario *plan, problem *error) {
    session *play = session_create(plan,
                                   &(session_options){.threads = (uint32_t)SDL_GetCPUCount(),
                                                      .progress = game->progress,
                                                      .records = true},
                                   error);
    if (!play) return false;
    chronicle *past = chronicle_create(play);
    if (!past) problem_set(error, "out of memory");
    if (!past || (plan->is_bare_map && !add_squad(play, error))) {
        chronicle_destroy(past);
        session_destroy(play);
        return false;
    }
    if (plan == game->shown.plan) plots_keep_as_ghost(&past->figures, &game->shown.past->figures);
    chronicle_destroy(game->shown.past);
    if (game->shown.play) session_destroy(game->shown.play);
    game->shown.play = play;
    game->shown.past = past;
    stage_forget_walls(&game->shown);
    game->clicks = (ripples){0};
    game->clock.ahead = 0;
    game->mouse.held = DRAG_NONE;
    return true;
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
    if (!any || game->shown.plan->is_bare_map || game->lens.now.zoom >= LEAST_FITTED_ZOOM) return;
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

bool app_start(app *game, scenario *plan, problem *error) {
    file_watch sources = file_watch_begin(plan); // before the bake, during which they may be saved again
    if (!replace_session(game, plan, error)) {
        scenario_free(plan);
        return false;
    }
    stage fresh = {.plan = plan, .play = game->shown.play, .past = game->shown.past, .sources = sources};
    game->shown.play = NULL;
    game->shown.past = NULL;
    stage_free(&game->shown);
    game->shown = fresh;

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
    tell_warnings(game, &plan->warnings);
    app_log(game, "opened %s", plan->name);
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
    scenario *plan = load_in_background(path, game->progress, &error);
    if (!plan || !app_start(game, plan, &error)) app_tell(game, NOTICE_ERROR, "%s", error.text);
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
        if (!plan) file_watch_note_failure(&game->shown.sources, (float)(seconds_now() - began));
        if (!was_saved && strcmp(error.text, game->shown.reload_error.text) == 0) return;
        game->shown.reload_error = error;
        app_tell(game, NOTICE_ERROR, "Not reloaded: %s", error.text);
        notices_pin_newest(&game->messages); // its reader is in an editor, and needs it until it is mended
        return;
    }
    if (is_stale) game->shown.sources.known = stamp;
    game->clock = clock;
    if (vec_distance(lens.map_size, plan->map.size) == 0) game->lens = lens;
    app_tell(game, NOTICE_NEWS, "Reloaded, since the file changed.");
}

void app_watch_files(app *game, float seconds) {
    bool was_saved = file_watch_poll(&game->shown.sources, game->shown.plan, seconds);
    if (was_saved || file_watch_retry_is_due(&game->shown.sources, seconds)) reload(game, was_saved);
}

void app_restart(app *game) {
    problem error;
    muster_mode mode = muster_world_mode(app_world(game));
    if (!replace_session(game, game->shown.plan, &error)) {
        app_tell(game, NOTICE_ERROR, "%s", error.text);
        return;
    }
    // The mode stays, so that one script can be watched in each.
    if (!game->shown.plan->replay.given && mode != muster_world_mode(app_world(game)))
        order_set_mode(game, mode);
    selection_prune(&game->chosen, app_world(game));
    for (int i = 0; i < CONTROL_GROUPS; i++) selection_prune(&game->groups[i], app_world(game));
    app_log(game, "restarted");
}
