// The main loop in a browser. game_open only starts the game, and the page then asks for each frame.
#include "game/game.h"

#include "game/session/saves.h"
#include "game/shell/events.h"
#include "game/shell/frame.h"
#include "game/shell/preferences.h"
#include "game/shell/web/page.h"

#include <emscripten.h>
#include <stdlib.h>
#include <string.h>

static shell host; // the page's calls can reach nothing but a global

// Browsers never hand these to a page.
static bool needs_alt(key_chord chord) {
    static const SDL_Keycode KEPT[] = {SDLK_n, SDLK_q, SDLK_t, SDLK_w};
    for (int i = 0; i < COUNT_OF(KEPT); i++)
        if (chord.has_control && chord.name == KEPT[i]) return true;
    return false;
}

// So with a key the left Alt stands for Ctrl, except where a Mac would type with it. Firefox also keeps a
// right-click with Shift, so with the mouse Ctrl stands for Shift.
static int stand_in_for_kept_keys(void *unused, SDL_Event *event) {
    (void)unused;
    SDL_Keysym *key = &event->key.keysym;
    if (event->type != SDL_KEYDOWN || SDL_IsTextInputActive()) return 1;
    if (key->mod & KMOD_LALT) key->mod = (Uint16)((key->mod & ~KMOD_LALT) | KMOD_LCTRL);
    if (key->sym == SDLK_LCTRL || key->sym == SDLK_RCTRL) key->mod |= KMOD_LSHIFT;
    return 1;
}

int game_open(const char *path, const map_choice *choice) {
    problem error;
    if (!shell_start(&host, path, choice, &error)) return shell_end(&host, false, &error);
    host.game->feedback.exports_are_downloads = true;
    host.game->input.keys.needs_alt = needs_alt;
    game_note_layout();
    game_note_full_screen(false); // a page may not begin so
    SDL_SetEventFilter(stand_in_for_kept_keys, NULL);
    return EXIT_SUCCESS;
}

// SDL's clipboard is only its own here, so what the game puts there is passed on.
static void pass_on_copy(void) {
    if (!SDL_HasClipboardText()) return;
    char *text = SDL_GetClipboardText();
    page_copy(text);
    SDL_free(text);
    SDL_SetClipboardText("");
}

EMSCRIPTEN_KEEPALIVE bool game_frame(void) {
    problem error;
    bool is_well = shell_run_frame(&host, &error);
    pass_on_copy();
    if (is_well && !shell_is_over(&host)) return true;
    shell_end(&host, is_well, &error);
    return false;
}

EMSCRIPTEN_KEEPALIVE void game_keep(bool is_leaving) {
    app *game = host.game;
    problem error;
    if (!game->runs.plan) return;
    if (!preferences_save(game, &error) && is_leaving)
        feedback_tell(&game->feedback, NOTICE_WARNING, "Preferences are not kept: %s", error.text);
    if (!is_leaving) return;
    editor_keep_for_recovery(game->editing);
    saves_write_parting(&game->commander, &game->viewport.lens);
}

EMSCRIPTEN_KEEPALIVE void game_drop(const char *path) {
    SDL_Event event = {.drop = {SDL_DROPFILE, .file = (char *)path}}; // it is copied if it has to wait
    (void)app_handle(host.game, &event, 1);
}

EMSCRIPTEN_KEEPALIVE void game_warn(const char *text) {
    feedback_tell(&host.game->feedback, NOTICE_WARNING, "%s", text);
}

EMSCRIPTEN_KEEPALIVE bool game_is_typing(void) {
    return SDL_IsTextInputActive();
}

// As if it were typed, after Ctrl has been let go.
EMSCRIPTEN_KEEPALIVE void game_paste(const char *text) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_KEYUP});
    SDL_Event event = {.type = SDL_TEXTINPUT};
    for (size_t bytes; (bytes = SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text));
         text += bytes)
        SDL_PushEvent(&event);
}

EMSCRIPTEN_KEEPALIVE void game_note_layout(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_KEYMAPCHANGED});
}

EMSCRIPTEN_KEEPALIVE void game_note_full_screen(bool is_full_screen) {
    host.game->wishes.is_full_screen = host.screen.is_full_screen = is_full_screen;
}
