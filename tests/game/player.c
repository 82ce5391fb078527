// Builds the events that a player would cause.
#include "game/player.h"

#include "game/shell/opening.h"

#include <string.h>

#define MOST_TICKS_TO_REST (120 * MUSTER_TICKS_PER_SECOND)

void settle(app *game) {
    do app_work(game);
    while (app_is_busy(game));
    editor_update(game->editing, 0);
    app_draw(game, 0);
    // The side panel takes its height from the frame before, and thumbnails are painted for the cards that it
    // showed.
    do app_work(game);
    while (app_is_busy(game));
    app_draw(game, 0);
}

app *start_game(const char *json) {
    problem error;
    app *game = app_create();
    REQUIRE(game && app_resize(game, (int)LEAST_WINDOW_WIDTH, (int)LEAST_WINDOW_HEIGHT, 1, &error));
    opening_begin_plan(game, must_load_json(json));
    while (app_is_busy(game)) app_work(game);
    if (!game->runs.plan) fail_msg("%s", game->work.error.text);
    settle(game);
    return game;
}

static void send(app *game, SDL_Event event) {
    if (app_handle(game, &event, 1) || app_is_busy(game)) settle(game);
}

void press_key(app *game, SDL_Keycode key, Uint16 modifiers) {
    SDL_Keysym symbol = {.sym = key, .mod = modifiers};
    if (key >= SDLK_1 && key <= SDLK_9) symbol.scancode = (SDL_Scancode)(SDL_SCANCODE_1 + key - SDLK_1);
    send(game, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    send(game, (SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
}

void hold_shift(app *game, bool is_down) {
    SDL_Keysym symbol = {.sym = SDLK_LSHIFT, .mod = is_down ? KMOD_LSHIFT : KMOD_NONE};
    send(game, (SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = symbol}});
}

void move_mouse(app *game, vec point) {
    send(game,
         (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = round_int(point.x), .y = round_int(point.y)}});
    editor_update(game->editing, 0);
    app_draw(game, 0);
}

static void send_button(app *game, Uint32 type, Uint8 button, vec point, Uint8 clicks) {
    send(game, (SDL_Event){.button = {.type = type,
                                      .button = button,
                                      .clicks = clicks,
                                      .x = round_int(point.x),
                                      .y = round_int(point.y)}});
}

void set_button(app *game, Uint8 button, vec point, bool is_down) {
    send_button(game, is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, button, point, 1);
    settle(game);
}

void drag_mouse(app *game, Uint8 button, vec from, vec to) {
    send_button(game, SDL_MOUSEBUTTONDOWN, button, from, 1);
    move_mouse(game, to);
    send_button(game, SDL_MOUSEBUTTONUP, button, to, 1);
    settle(game);
}

void click(app *game, Uint8 button, vec point, Uint8 clicks) {
    send_button(game, SDL_MOUSEBUTTONDOWN, button, point, clicks);
    send_button(game, SDL_MOUSEBUTTONUP, button, point, clicks);
    settle(game);
}

void click_widget(app *game, action_id id, int argument) {
    for (int i = 0; i < game->screen.widgets.region_count; i++) {
        const ui_region *region = &game->screen.widgets.regions[i];
        if (!requests_match(region->request, (action_request){id, argument})) continue;
        click(game, SDL_BUTTON_LEFT, box_centre(region->area), 1);
        return;
    }
    fail_msg("no widget asks for action %d with %d", id, argument);
}

void drop_file(app *game, const char *path) {
    send(game, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = format_text("%s", path)}});
}

void play_ticks(app *game, uint32_t ticks) {
    uint32_t last = muster_tick(runs_world(&game->runs)) + ticks;
    while (muster_tick(runs_world(&game->runs)) < last) {
        pace_step_once(&game->runs.clock);
        app_update(game, 1.0F / MUSTER_TICKS_PER_SECOND);
    }
    game->runs.clock.paused = false;
}

void play_until_rest(app *game) {
    do {
        play_ticks(game, MUSTER_TICKS_PER_SECOND);
        REQUIRE(muster_tick(runs_world(&game->runs)) < MOST_TICKS_TO_REST);
    } while (session_rest_tick(runs_play(&game->runs)) > muster_tick(runs_world(&game->runs)));
    settle(game);
}

vec on_screen(const app *game, float x, float y) {
    return camera_to_screen(&game->viewport.lens, (vec){x, y});
}

muster_unit_info unit_of(const app *game, uint32_t serial) {
    muster_unit_info info;
    REQUIRE(muster_unit_read(runs_world(&game->runs), (muster_unit_id){serial}, &info) == MUSTER_OK);
    return info;
}

const char *last_notice(const app *game) {
    return game->feedback.messages.count > 0
               ? game->feedback.messages.items[game->feedback.messages.count - 1].message.text
               : "";
}

bool has_label(const app *game, const char *text) {
    for (int i = 0; i < game->screen.tags.count; i++)
        if (strcmp(game->screen.tags.placed[i].words.text, text) == 0) return true;
    return false;
}

colour pixel_at(const app *game, float x, float y) {
    vec point = on_screen(game, x, y);
    return canvas_row(&game->screen.frame, round_int(point.y))[round_int(point.x)];
}

vec point_of(const app *game, uint32_t serial) {
    return camera_to_screen(&game->viewport.lens, unit_of(game, serial).position);
}

uint32_t tick_of(const app *game) {
    return stage_tick(runs_shown(&game->runs));
}

void select_first_four(app *game) {
    drag_mouse(game, SDL_BUTTON_LEFT, on_screen(game, 300, 300), on_screen(game, 100, 100));
    assert_int_equal(game->commander.chosen.count, 4);
}
