// The main loop, which joins the game to its window, and the curtain that shows during long work.
#include "game/game.h"

#include "game/editor/editor.h"
#include "game/hud/hud.h"
#include "game/input.h"
#include "game/keepsakes.h"
#include "game/opening.h"
#include "game/preferences.h"
#include "game/redraw.h"
#include "game/saves.h"
#include "game/window.h"

#include <stdlib.h>

#define EXIT_BAD_INPUT 2
#define CURTAIN_DELAY_SECONDS 0.15 // shorter work shows nothing, and loses no input
#define CURTAIN_FRAME_SECONDS 0.06
#define LONGEST_FRAME_SECONDS 0.25F

typedef struct shell {
    window screen;
    app *game;
    canvas curtain;
    speaker sounds;
    double frame_began, curtain_shown;
    double painted_at; // when the last whole frame began
    uint32_t frames;   // whole ones, so far
    bool is_hidden;
    bool is_cancelled;
} shell;

// Clicks are dropped, since they were aimed at a frozen picture. Keys but Esc wait their turn.
static int SDLCALL filter_while_busy(void *context, SDL_Event *event) {
    shell *host = context;
    bool is_escape = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
    host->is_cancelled |= is_escape;
    host->game->wants_to_quit |= event->type == SDL_QUIT;
    return !is_escape && event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEWHEEL;
}

static bool show_progress(void *context, float fraction) {
    shell *host = context;
    double now = seconds_now();
    if (now - host->frame_began > CURTAIN_DELAY_SECONDS &&
        now - host->curtain_shown > CURTAIN_FRAME_SECONDS) {
        SDL_PumpEvents();
        SDL_FilterEvents(filter_while_busy, host);
        window_size size = window_measure(&host->screen);
        problem ignored; // the next real frame meets the same trouble, and reports it
        if (window_is_visible(&host->screen) &&
            canvas_resize(&host->curtain, size.width, size.height, host->game->frame.scale)) {
            const char *title = fraction > 0 ? "Baking the navmesh" : "Reading the map";
            curtain_draw(&host->curtain, &host->game->frame, host->game->faces,
                         host->game->time_line.is_filming ? "Making the GIF" : title, fraction);
            window_show(&host->screen, &host->curtain, &ignored);
        }
        app_log(host->game, "progress %.2f", (double)fraction);
        redraw_ask(host->game);
        host->curtain_shown = seconds_now();
    }
    return !host->is_cancelled && !host->game->wants_to_quit;
}

static bool fit_window(shell *host, problem *error) {
    app *game = host->game;
    if (game->wants_full_screen != host->screen.is_full_screen &&
        !window_set_full_screen(&host->screen, game->wants_full_screen, error)) {
        app_tell(game, NOTICE_ERROR, "%s", error->text);
        game->wants_full_screen = host->screen.is_full_screen;
    }
    if (game->interface_scale != host->screen.chosen_scale)
        window_choose_scale(&host->screen, game->interface_scale);
    if (!host->screen.is_full_screen)
        SDL_GetWindowSize(host->screen.handle, &game->window_width, &game->window_height);
    window_size size = window_measure(&host->screen);
    if (size.width == game->frame.width && size.height == game->frame.height &&
        size.scale == game->frame.scale)
        return true;
    app_log(game, "size %d %d", size.width, size.height);
    return app_resize(game, size.width, size.height, size.scale, error);
}

static void take_events(shell *host) {
    float to_points = window_measure(&host->screen).to_points;
    bool needs_frame = false;
    for (SDL_Event event; !needs_frame && SDL_PollEvent(&event);) {
        needs_frame = input_handle(host->game, &event, to_points);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
}

static float begin_frame(shell *host) {
    double now = seconds_now();
    float seconds = lesser((float)(now - host->frame_began), LONGEST_FRAME_SECONDS);
    host->frame_began = now;
    host->is_cancelled = false;
    return seconds;
}

static void wait_for_next_frame(shell *host) {
    double spare = host->frame_began + window_refresh_seconds(&host->screen) - seconds_now();
    double sleep = redraw_sleep_seconds(host->game, !host->is_hidden);
    if (spare > 0) SDL_Delay((Uint32)(spare * 1000));
    double left = host->frame_began + sleep - seconds_now();
    // The time that was slept passes before the input that ends it, or an order or a key would start with a
    // jump.
    if (left > 0 && SDL_WaitEventTimeout(NULL, (int)ceil(left * 1000)))
        app_update(host->game, begin_frame(host));
}

static void note_visibility(shell *host) {
    if (host->is_hidden != window_is_visible(&host->screen)) return;
    host->is_hidden = !host->is_hidden;
    redraw_ask(host->game);
    app_log(host->game, "%s after %u frames", host->is_hidden ? "hidden" : "shown", host->frames);
}

static bool paint(shell *host, frame_cost cost, problem *error) {
    app *game = host->game;
    double began = seconds_now();
    pixel_box painted = redraw_paint(game, cost.whole_seconds);
    if (painted.right > painted.left && !window_show_part(&host->screen, &game->frame, painted, error))
        return false;
    if (painted.right - painted.left < game->frame.width) return true;
    cost.draw_seconds = (float)(seconds_now() - began);
    cost.whole_seconds = lesser((float)(host->frame_began - host->painted_at), LONGEST_FRAME_SECONDS);
    timings_add(&game->costs, cost);
    host->painted_at = host->frame_began;
    host->frames++;
    return true;
}

// A hidden game goes on, with its script and its sounds.
static bool run_frame(shell *host, problem *error) {
    app *game = host->game;
    float seconds = begin_frame(host);
    take_events(host);
    if (!fit_window(host, error)) return false;
    note_visibility(host);
    frame_cost cost = app_update(game, seconds);
    speaker_play(&host->sounds, game->heard);
    game->heard = CUE_NONE;
    if ((!host->is_hidden || !host->frames || game->wants_screenshot) && !paint(host, cost, error))
        return false;
    if (game->wants_screenshot) save_screenshot(game);
    game->wants_screenshot = false;
    return true;
}

// Takes over `plan`. With none, it resumes the saved game at `path`.
static bool play(shell *host, scenario *plan, const char *path, problem *error) {
    app *game = host->game;
    game->progress = (muster_progress){show_progress, host};
    game->log = getenv("MUSTER_LOG") ? stdout : NULL;
    problem_list messages = {0};
    preferences_load(game, &messages);
    if (!window_open(&host->screen, game->window_width, game->window_height, error) ||
        !fit_window(host, error)) {
        scenario_free(plan);
        return false;
    }
    host->frame_began = seconds_now();
    if (plan ? !app_start(game, plan, error) : !saves_resume(game, path, error))
        return host->is_cancelled || game->wants_to_quit;
    preferences_note_file(game);
    for (uint32_t i = 0; i < messages.count; i++)
        app_tell(game, NOTICE_WARNING, "%s", messages.items[i].text);
    host->frame_began = host->painted_at = seconds_now();
    editor_offer_recovery(game);
    if (!run_frame(host, error)) return false;
    // Input is lost before the first frame, so a program that drives the window waits for this line.
    app_log(game, "ready: origin %.2f %.2f, zoom %.5f", (double)game->lens.now.origin.x,
            (double)game->lens.now.origin.y, (double)game->lens.now.zoom);
    while (!game->wants_to_quit) {
        wait_for_next_frame(host);
        if (!run_frame(host, error)) return false;
    }
    if (!preferences_save(game, error))
        (void)fprintf(stderr, "muster: preferences are not kept: %s\n", error->text);
    app_log(game, "quit");
    return true;
}

static scenario *load_first_bundled(problem *error) {
    bundle_list list = {0};
    if (!bundle_list_scenarios(&list, error)) return NULL;
    problem_set(error, "no scenarios are bundled: name a file to open");
    scenario *plan = list.count > 0 ? scenario_load(list.entries[0].path, error) : NULL;
    bundle_list_free(&list);
    return plan;
}

int game_open(const char *path) {
    problem error = {"out of memory"};
    shell host = {.game = app_create()};
    scenario *plan = NULL;
    bool resumes = host.game && path && saved_game_is_at(path);
    if (host.game && !resumes) plan = path ? scenario_load(path, &error) : load_first_bundled(&error);
    bool succeeded = (plan || resumes) && play(&host, plan, path, &error);
    if (!succeeded) (void)fprintf(stderr, "muster: %s\n", error.text);
    app_destroy(host.game);
    canvas_free(&host.curtain);
    speaker_close(&host.sounds);
    window_close(&host.screen);
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
