// Builds the events that a player would cause.
#include "game/player.h"

#include "game/opening.h"

#include <string.h>

#define MOST_TICKS_TO_REST (120 * MUSTER_TICKS_PER_SECOND)

static void draw(app *game) {
    // The side panel takes its height from the frame before.
    app_draw(game, 0);
    app_draw(game, 0);
}

app *start_game(const char *json) {
    problem error;
    app *game = app_create();
    REQUIRE(game && app_resize(game, (int)LEAST_WINDOW_WIDTH, (int)LEAST_WINDOW_HEIGHT, 1, &error));
    if (!app_start(game, must_load_json(json), &error)) fail_msg("%s", error.text);
    draw(game);
    return game;
}

static void send(app *game, SDL_Event event) {
    if (input_handle(game, &event, 1)) draw(game);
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
    draw(game);
}

void drag_mouse(app *game, Uint8 button, vec from, vec to) {
    send_button(game, SDL_MOUSEBUTTONDOWN, button, from, 1);
    move_mouse(game, to);
    send_button(game, SDL_MOUSEBUTTONUP, button, to, 1);
    draw(game);
}

void click(app *game, Uint8 button, vec point, Uint8 clicks) {
    send_button(game, SDL_MOUSEBUTTONDOWN, button, point, clicks);
    send_button(game, SDL_MOUSEBUTTONUP, button, point, clicks);
    draw(game);
}

void click_widget(app *game, action_id id, int argument) {
    for (int i = 0; i < game->widgets.region_count; i++) {
        const ui_region *region = &game->widgets.regions[i];
        if (!ui_same_request(region->request, (ui_request){(int)id, argument})) continue;
        click(game, SDL_BUTTON_LEFT, box_centre(region->area), 1);
        return;
    }
    fail_msg("no widget asks for action %d with %d", id, argument);
}

void drop_file(app *game, const char *path) {
    send(game, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = format_text("%s", path)}});
}

void play_ticks(app *game, uint32_t ticks) {
    uint32_t last = muster_tick(app_world(game)) + ticks;
    while (muster_tick(app_world(game)) < last) {
        pace_step_once(&game->clock);
        app_update(game, 1.0F / MUSTER_TICKS_PER_SECOND);
    }
    game->clock.paused = false;
}

void play_until_rest(app *game) {
    do {
        play_ticks(game, MUSTER_TICKS_PER_SECOND);
        REQUIRE(muster_tick(app_world(game)) < MOST_TICKS_TO_REST);
    } while (session_rest_tick(game->shown.play) > muster_tick(app_world(game)));
    draw(game);
}

vec on_screen(const app *game, float x, float y) {
    return camera_to_screen(&game->lens, (vec){x, y});
}

muster_unit_info unit_of(const app *game, uint32_t serial) {
    muster_unit_info info;
    REQUIRE(muster_unit_read(app_world(game), (muster_unit_id){serial}, &info) == MUSTER_OK);
    return info;
}

const char *last_notice(const app *game) {
    return game->messages.count > 0 ? game->messages.items[game->messages.count - 1].message.text : "";
}

bool has_label(const app *game, const char *text) {
    for (int i = 0; i < game->tags.count; i++)
        if (strcmp(game->tags.placed[i].words.text, text) == 0) return true;
    return false;
}

colour pixel_at(const app *game, float x, float y) {
    vec point = on_screen(game, x, y);
    return canvas_row(&game->frame, round_int(point.y))[round_int(point.x)];
}
