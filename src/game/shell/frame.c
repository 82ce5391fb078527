// Starts the game in its window, and makes each frame.
#include "game/shell/frame.h"

#include "game/session/exports.h"
#include "game/shell/events.h"
#include "game/shell/opening.h"
#include "game/shell/preferences.h"
#include "game/shell/widget_log.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

#define EXIT_BAD_INPUT 2
#define WINDOWLESS_SECONDS 0.1 // a file that is refused so soon opens no window
#define LONGEST_FRAME_SECONDS 0.25F

static bool fit_window(shell *host, problem *error) {
    app *game = host->game;
    if (game->wishes.is_full_screen != host->screen.is_full_screen &&
        !window_set_full_screen(&host->screen, game->wishes.is_full_screen, error)) {
        feedback_tell(&game->feedback, NOTICE_ERROR, "%s", error->text);
        game->wishes.is_full_screen = host->screen.is_full_screen;
    }
    if (game->wishes.interface_scale != host->screen.chosen_scale)
        window_choose_scale(&host->screen, game->wishes.interface_scale);
    if (!host->screen.is_full_screen)
        SDL_GetWindowSize(host->screen.handle, &game->wishes.width, &game->wishes.height);
    window_size size = window_measure(&host->screen);
    if (size.width == game->screen.frame.width && size.height == game->screen.frame.height &&
        size.scale == game->screen.frame.scale)
        return true;
    feedback_log(&game->feedback, "size %d %d", size.width, size.height);
    feedback_log(&game->feedback, "scale %g", (double)size.scale);
    return app_resize(game, size.width, size.height, size.scale, error);
}

static void learn_layout(app *game) {
    keymap_learn_layout(&game->input.keys, window_key_typed);
    redraw_ask(&game->redraw);
    feedback_log(&game->feedback, "keyboard: %s",
                 key_text(&game->input.keys, "{faster} {slower} {step} {step_back} {more_orders}").text);
}

static void take_events(shell *host) {
    float to_points = window_measure(&host->screen).to_points;
    bool needs_frame = false;
    for (SDL_Event event; !needs_frame && SDL_PollEvent(&event);) {
        if (event.type == SDL_KEYMAPCHANGED) learn_layout(host->game);
        needs_frame = app_handle(host->game, &event, to_points);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
}

float shell_begin_frame(shell *host) {
    double now = seconds_now();
    float seconds = lesser((float)(now - host->frame_began), LONGEST_FRAME_SECONDS);
    host->frame_began = now;
    return seconds;
}

static void note_visibility(shell *host) {
    if (host->is_hidden != window_is_visible(&host->screen)) return;
    host->is_hidden = !host->is_hidden;
    redraw_ask(&host->game->redraw);
    feedback_log(&host->game->feedback, "%s after %u frames", host->is_hidden ? "hidden" : "shown",
                 host->frames);
}

static void log_costs(const app *game) {
    const timings *costs = &game->hud.costs;
    frame_cost sum = timings_sum(costs);
    float longest = 0;
    for (int i = 0; i < TIMED_FRAMES; i++)
        longest = greater(longest, costs->frames[i].step_seconds + costs->frames[i].draw_seconds);
    feedback_log(
        &game->feedback,
        "costs: %.1f frames a second, %u ticks of %.2f ms, %.2f ms to draw, %.1f ms in the longest frame",
        TIMED_FRAMES / (double)sum.whole_seconds, sum.ticks,
        sum.ticks ? 1e3 * (double)sum.step_seconds / sum.ticks : 0,
        1e3 * (double)sum.draw_seconds / TIMED_FRAMES, 1e3 * (double)longest);
}

static bool paint(shell *host, frame_cost cost, problem *error) {
    app *game = host->game;
    double began = seconds_now();
    pixel_box painted = redraw_paint(game, cost.whole_seconds);
    if (painted.right > painted.left && !window_show(&host->screen, &game->screen.frame, painted, error))
        return false;
    if (painted.right - painted.left < game->screen.frame.width) return true;
    cost.draw_seconds = (float)(seconds_now() - began);
    cost.whole_seconds = lesser((float)(host->frame_began - host->painted_at), LONGEST_FRAME_SECONDS);
    timings_add(&game->hud.costs, cost);
    if (host->logs_widgets) widget_log_write(game);
    host->painted_at = host->frame_began;
    host->frames++;
    if (host->logs_costs && host->frames % TIMED_FRAMES == 0) log_costs(game);
    return true;
}

static void greet(shell *host) {
    app *game = host->game;
    for (uint32_t i = 0; i < host->complaints.count; i++)
        feedback_tell(&game->feedback, NOTICE_WARNING, "%s", host->complaints.items[i].text);
    editor_offer_recovery(game->editing);
}

// A program that drives the window waits for this line.
static void log_readiness(const app *game) {
    camera_pose pose = game->viewport.lens.now;
    feedback_log(&game->feedback, "ready: origin %.2f %.2f, zoom %.5f", (double)pose.origin.x,
                 (double)pose.origin.y, (double)pose.zoom);
}

static void show_files(app *game) {
    problem error = {"there is no folder of your own"};
    char *folder = game->store ? user_store_path(game->store, "", true, &error) : NULL;
    if (folder)
        window_show_files(folder, &game->feedback);
    else
        feedback_tell(&game->feedback, NOTICE_ERROR, "No files: %s", error.text);
    free(folder);
}

bool shell_run_frame(shell *host, problem *error) {
    app *game = host->game;
    bool was_open = game->runs.plan != NULL;
    float seconds = shell_begin_frame(host);
    take_events(host);
    if (!fit_window(host, error)) return false;
    note_visibility(host);
    frame_cost cost = app_update(game, seconds);
    bool is_first = !was_open && game->runs.plan;
    if (is_first) greet(host);
    speaker_play(&host->sounds, game->feedback.heard, &game->feedback.noises);
    game->feedback.heard = CUE_NONE;
    game->feedback.noises = (din){0};
    if ((!host->is_hidden || is_first || game->wishes.wants_screenshot) && !paint(host, cost, error))
        return false;
    if (game->wishes.wants_screenshot) export_screenshot(&game->feedback, &game->screen.frame);
    if (game->wishes.wants_files) show_files(game);
    game->wishes.wants_screenshot = game->wishes.wants_files = false;
    if (is_first) log_readiness(game);
    return true;
}

bool shell_is_over(const shell *host) {
    const app *game = host->game;
    return game->wishes.wants_to_quit ||
           (!game->runs.plan && !game->work.kind && !layer_chooser_is_open(&game->chooser));
}

// The file is read while the window opens. If both fail, the file's fault is the one to tell.
bool shell_start(shell *host, const char *path, const map_choice *choice, problem *error) {
    app *game = host->game = app_create();
    if (!game) return FAIL_NO_MEMORY(error);
    const char *log = process_variable("MUSTER_LOG");
    game->feedback.log = log ? stdout : NULL;
    host->logs_widgets = log && strcmp(log, "widgets") == 0;
    host->logs_costs = log && strcmp(log, "costs") == 0;
    preferences_load(game, &host->complaints);
    char *bundled = path ? NULL : bundle_path(BUNDLE_FIRST_SCENARIO, error);
    if (!path && !bundled) return false;
    opening_begin_first(game, path ? path : bundled, choice);
    free(bundled);
    const problem *refusal = opening_await_refusal(game, WINDOWLESS_SECONDS, true);
    if (!refusal && window_open(&host->screen, game->wishes.width, game->wishes.height, error) &&
        fit_window(host, error)) {
        learn_layout(game);
        host->frame_began = host->painted_at = seconds_now();
        return true;
    }
    refusal = opening_await_refusal(game, INFINITY, false);
    if (refusal) *error = *refusal;
    return false;
}

static bool take_leave(app *game, problem *error) {
    if (!game->runs.plan) {
        if (game->work.status == JOB_FAILED) *error = game->work.error;
        return game->work.status == JOB_CANCELLED;
    }
    if (!preferences_save(game, error))
        (void)fprintf(stderr, "muster: preferences are not kept: %s\n", error->text);
    feedback_log(&game->feedback, "quit");
    return true;
}

int shell_end(shell *host, bool has_played, problem *error) {
    bool succeeded = has_played && take_leave(host->game, error);
    if (!succeeded) (void)fprintf(stderr, "muster: %s\n", error->text);
    app_destroy(host->game);
    speaker_close(&host->sounds);
    window_close(&host->screen);
    *host = (shell){0};
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
