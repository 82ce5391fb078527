// Sends each key to the key screen, a field, a dialog or its action.
#include "game/shell/key_events.h"

#include "game/hud/browser.h"
#include "game/lab/tuning.h"
#include "game/shell/preferences.h"

static bool browse_by_key(app *game, SDL_Keycode key) {
    box window = canvas_bounds(&game->screen.frame);
    if (key == SDLK_RETURN)
        app_act(game, (action_request){ACTION_OPEN, game->hud.library.cursor});
    else if (key == SDLK_DOWN || key == SDLK_UP)
        browser_move(&game->hud, window, 0, key == SDLK_DOWN ? 1 : -1);
    else if (key == SDLK_RIGHT || key == SDLK_LEFT)
        browser_move(&game->hud, window, key == SDLK_RIGHT ? 1 : -1, 0);
    else
        return false;
    return true;
}

static bool set_up_by_key(app *game, const SDL_KeyboardEvent *event) {
    if (event->keysym.sym != SDLK_RETURN) return setup_press(&game->hud.setup, &event->keysym);
    if (!event->repeat) app_act(game, (action_request){ACTION_SETUP_PLAY, 0});
    return true;
}

static bool run_key(app *game, const SDL_KeyboardEvent *event, action_request request) {
    unsigned traits = ACTIONS[request.action].traits;
    bool tries_again = game->hud.open_dialog == DIALOG_RESULT && request.action == ACTION_RESTART;
    if (game->hud.open_dialog && !(traits & KEY_IN_DIALOGS) && !tries_again) return false;
    if (action_pans(request.action)) {
        input_hold_arrow(&game->input, request.action, &event->keysym);
        return false;
    }
    if (!request.action || (event->repeat && !(traits & KEY_REPEATS))) return false;
    feedback_log(&game->feedback, "key %s %d", ACTIONS[request.action].name, request.argument);
    app_act(game, request);
    return true;
}

bool key_events_in_game(app *game, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    input_note_key(&game->input, event);
    if (event->type != SDL_KEYDOWN) return false;
    action_request request = keymap_find(&game->input.keys, KEYS_OF_GAME, key);
    if (game->lab.typing.text && (!request.action || text_field_wants(key))) {
        tuning_type(&game->lab, key);
        return true;
    }
    tuning_end_typing(&game->lab);
    if (game->hud.open_dialog == DIALOG_BROWSER && browse_by_key(game, key->sym)) return true;
    if (game->hud.open_dialog == DIALOG_SETUP && set_up_by_key(game, event)) return true;
    // Esc leaves a dialog whatever it is bound to.
    if (game->hud.open_dialog && key->sym == SDLK_ESCAPE) request = (action_request){ACTION_CANCEL, 0};
    return run_key(game, event, request);
}

static void press_in_screen(app *game, const SDL_KeyboardEvent *event) {
    action_request request = keymap_find(&game->input.keys, KEYS_OF_GAME, &event->keysym);
    bool is_fixed = event->keysym.sym == SDLK_ESCAPE || event->keysym.sym == SDLK_RETURN;
    bool is_the_windows =
        ACTIONS[request.action].traits & KEY_IN_EDITOR && game->binder.asked != KEY_ASK_PRESS && !is_fixed;
    if (is_the_windows)
        app_act(game, request);
    else
        key_screen_press(&game->binder, &event->keysym);
}

bool key_events_in_screen(app *game, const SDL_Event *event, float to_points) {
    pointer *mouse = &game->input.mouse;
    bool is_press = event->type == SDL_KEYDOWN && !event->key.repeat;
    bool is_click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) input_note_key(&game->input, &event->key);
    if (event->type == SDL_MOUSEMOTION || is_click) mouse->at = event_point(event, to_points);
    if (event->type == SDL_MOUSEWHEEL)
        game->binder.scroll->offset -= event->wheel.preciseY * SCROLL_PER_NOTCH;
    if (is_press) press_in_screen(game, &event->key);
    const ui_region *under = is_click ? ui_region_at(&game->screen.widgets, mouse->at) : NULL;
    if (under) key_screen_act(&game->binder, under->request);
    if (game->binder.has_changed) preferences_keep_keys(game);
    return is_press || is_click;
}
