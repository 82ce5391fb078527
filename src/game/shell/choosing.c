// The chooser takes all input, but for what concerns the window.
#include "game/shell/choosing.h"

#include "game/shell/opening.h"

static void shut(app *game) {
    layer_chooser_close(&game->chooser);
    feedback_log(&game->feedback, "no layers chosen");
}

static void act(app *game, action_request request) {
    switch (request.action) {
    case ACTION_TICK_LAYER: layer_chooser_toggle(&game->chooser, (uint32_t)request.argument); break;
    case ACTION_TAKE_LAYERS: opening_begin_chosen(game, request.argument == TAKE_TICKED_LAYERS); break;
    case ACTION_CANCEL: shut(game); break;
    // A click beside the dialog is passed over: with no map open, it would end the program.
    case ACTION_CLOSE_DIALOG:
        if (request.argument) shut(game);
        break;
    case ACTION_QUIT: // the editor may have a question to ask
        shut(game);
        app_act(game, request);
        break;
    default:
        if (ACTIONS[request.action].traits & KEY_IN_EDITOR) app_act(game, request);
    }
}

static void press_key(app *game, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_UP || key == SDLK_DOWN)
        layer_chooser_move(&game->chooser, &game->screen.widgets, key == SDLK_DOWN ? 1 : -1);
    else if (event->repeat)
        return;
    else if (key == SDLK_SPACE)
        act(game, (action_request){ACTION_TICK_LAYER, (int)game->chooser.cursor});
    else if (key == SDLK_RETURN)
        act(game, (action_request){ACTION_TAKE_LAYERS, TAKE_TICKED_LAYERS});
    else
        act(game, keymap_find(&game->input.keys, KEYS_OF_GAME, &event->keysym));
}

bool choosing_handle(app *game, const SDL_Event *event, float to_points) {
    ui *widgets = &game->screen.widgets;
    vec *at = &game->input.mouse.at;
    switch (event->type) {
    case SDL_QUIT: act(game, (action_request){ACTION_QUIT, 0}); return true;
    case SDL_KEYDOWN: press_key(game, &event->key); return true;
    case SDL_DROPFILE:
        if (!editor_is_open(game->editing)) opening_begin_file(game, event->drop.file);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        *at = event_point(event, to_points);
        if (event->button.button == SDL_BUTTON_LEFT && ui_region_at(widgets, *at))
            act(game, ui_region_at(widgets, *at)->request);
        return true;
    case SDL_MOUSEMOTION: *at = event_point(event, to_points); break;
    case SDL_MOUSEWHEEL:
        widgets->scrolls[SCROLL_DIALOG].offset -= event->wheel.preciseY * SCROLL_PER_NOTCH;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) *at = NO_POINTER;
        break;
    default: break;
    }
    return false;
}
