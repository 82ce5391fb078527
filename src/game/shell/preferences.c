// Moves preferences between the game and the user's store.
#include "game/shell/preferences.h"

#include "game/view/overlays.h"

#include <ctype.h>

#define LEAST_SCALE 0.75F
#define MOST_SCALE 3.0F
#define SCALE_STEP 0.125F
#define MOST_WINDOW_SIDE 16384

// By name, so that a new overlay shifts no other.
static phrase overlay_key(overlay_id id) {
    phrase key = phrase_of("overlay_%s", OVERLAYS[id].name);
    for (char *letter = key.text; *letter; letter++)
        *letter = (char)(*letter == ' ' ? '_' : tolower((unsigned char)*letter));
    return key;
}

void preferences_load(app *game, problem_list *messages) {
    app_take_store(game, user_store_open(messages));
    const user_store *store = game->store;
    if (!store) return;
    preferences_load_keys(game, messages);
    setup_recall(&game->hud.setup, store);
    game->viewport.overlays = 0;
    for (overlay_id id = 0; id < OVERLAY_COUNT; id++)
        if (user_store_number(store, overlay_key(id).text, 0, 1, OVERLAYS[id].starts_on) != 0)
            game->viewport.overlays |= 1U << id;
    game->feedback.is_muted = user_store_number(store, "muted", 0, 1, 0) != 0;
    game->wishes.is_full_screen = user_store_number(store, "full_screen", 0, 1, 0) != 0;
    game->wishes.interface_scale =
        (float)user_store_number(store, "interface_scale", LEAST_SCALE, MOST_SCALE, 1);
    game->wishes.width = (int)user_store_number(store, "window_width", 1, MOST_WINDOW_SIDE, 0);
    game->wishes.height = (int)user_store_number(store, "window_height", 1, MOST_WINDOW_SIDE, 0);
}

bool preferences_save(app *game, problem *error) {
    user_store *store = game->store;
    if (!store) return true;
    bool has_memory = setup_remember(&game->hud.setup, store) &&
                      user_store_set_number(store, "muted", game->feedback.is_muted) &&
                      user_store_set_number(store, "full_screen", game->wishes.is_full_screen) &&
                      user_store_set_number(store, "interface_scale", (double)game->wishes.interface_scale) &&
                      user_store_set_number(store, "window_width", game->wishes.width) &&
                      user_store_set_number(store, "window_height", game->wishes.height);
    for (overlay_id id = 0; id < OVERLAY_COUNT && has_memory; id++)
        has_memory =
            user_store_set_number(store, overlay_key(id).text, overlay_is_on(game->viewport.overlays, id));
    return has_memory ? user_store_save(store, error) : FAIL_NO_MEMORY(error);
}

void preferences_note_file(app *game) {
    // One that has gone again is simply not listed.
    if (game->store) (void)user_store_note_recent_file(game->store, game->runs.plan->path);
}

void preferences_change_scale(app *game, int steps) {
    game->wishes.interface_scale =
        clamp(game->wishes.interface_scale + (float)steps * SCALE_STEP, LEAST_SCALE, MOST_SCALE);
}
