// Sends each event to a widget, the camera or the active tool.
#include "game/input.h"

#include "game/actions.h"
#include "game/editor/editor.h"
#include "game/hud/hud.h"
#include "game/lab/presets.h"
#include "game/lab/tuning.h"
#include "game/opening.h"
#include "game/orders.h"
#include "game/redraw.h"
#include "game/rewind.h"
#include "game/split.h"
#include "game/tools/tool.h"

#include <string.h>

#define ZOOM_PER_NOTCH 1.25F
#define STROKE_STEP_POINTS 10.0F
#define SCROLL_PER_NOTCH 48.0F

static const char *key_name(SDL_Keycode key) {
    switch (key) {
    case SDLK_ESCAPE: return "Esc";
    case SDLK_EQUALS:
    case SDLK_KP_PLUS: return "+";
    case SDLK_KP_MINUS: return "-";
    case SDLK_KP_PERIOD: return ".";
    default: return SDL_GetKeyName(key);
    }
}

static ui_request request_for(const SDL_Keysym *key) {
    bool control = (key->mod & (KMOD_CTRL | KMOD_GUI)) != 0;
    if (key->mod & KMOD_LALT) return (ui_request){0}; // Alt+Tab is the desktop's
    ui_request shifted = action_for_key(phrase_of("Shift+%s", key_name(key->sym)).text);
    if (shifted.action && key->mod & KMOD_SHIFT && !control) return shifted;
    ui_request named = action_for_key(phrase_of("%s%s", control ? "Ctrl+" : "", key_name(key->sym)).text);
    // Digits go by position, since some layouts need Shift to type them.
    if (named.action || key->scancode < SDL_SCANCODE_1 || key->scancode > SDL_SCANCODE_0) return named;
    return (ui_request){control ? ACTION_SET_GROUP : ACTION_RECALL_GROUP,
                        (int)(key->scancode - SDL_SCANCODE_1 + 1) % CONTROL_GROUPS};
}

static bool browse_by_key(app *game, SDL_Keycode key) {
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        action_run(game, (ui_request){ACTION_OPEN, game->library.cursor});
    else if (key == SDLK_DOWN || key == SDLK_UP)
        browser_move(game, 0, key == SDLK_DOWN ? 1 : -1);
    else if (key == SDLK_RIGHT || key == SDLK_LEFT)
        browser_move(game, key == SDLK_RIGHT ? 1 : -1, 0);
    else
        return false;
    return true;
}

static bool handle_key(app *game, const SDL_KeyboardEvent *event) {
    bool is_down = event->type == SDL_KEYDOWN;
    SDL_Keycode key = event->keysym.sym;
    // Taken from the event: SDL's own state is that of the end of the queue.
    game->shift_is_down = (event->keysym.mod & KMOD_SHIFT) != 0;
    bool is_shortcut = (event->keysym.mod & (KMOD_CTRL | KMOD_GUI)) || (key >= SDLK_F1 && key <= SDLK_F12);
    if (is_down && is_shortcut) tuning_end_typing(game);
    if (is_down && game->lab.is_typing) {
        tuning_type(game, &event->keysym);
        return true;
    }
    if (is_down && game->open_dialog == DIALOG_BROWSER && browse_by_key(game, key)) return true;
    if (key >= SDLK_RIGHT && key <= SDLK_UP) game->arrow_is_down[key - SDLK_RIGHT] = is_down;
    ui_request request = request_for(&event->keysym);
    const action *wanted = &ACTIONS[request.action];
    if (!is_down || !request.action || (event->repeat && !wanted->repeats)) return false;
    bool tries_again = game->open_dialog == DIALOG_RESULT && request.action == ACTION_RESTART;
    if (game->open_dialog && !wanted->works_in_dialogs && !tries_again) return false;
    action_run(game, request);
    return true;
}

static void scrub(app *game) {
    uint32_t tick = time_line_tick_at(game, game->mouse.at.x, game->mouse.travel == 0);
    uint32_t start = time_line_tick_at(game, game->mouse.pressed_at.x, false);
    if (game->mouse.held == DRAG_SCRUB)
        game->time_line.wanted = tick + 1;
    else if (game->mouse.travel == 0)
        game->time_line.marked = (tick_span){0};
    else
        game->time_line.marked = tick < start ? (tick_span){tick, start} : (tick_span){start, tick};
}

static void move_pointer(app *game, vec to) {
    vec from = game->mouse.at;
    game->mouse.at = to;
    split_follow_pointer(game);
    game->mouse.travel = greater(game->mouse.travel, vec_distance(game->mouse.pressed_at, to));
    if (game->mouse.held == DRAG_ORDER)
        stroke_extend(&game->mouse.drawn, app_nearest_on_map(game, app_pointer_place(game)),
                      STROKE_STEP_POINTS / game->lens.now.zoom);
    if (game->mouse.held == DRAG_SCRUB || game->mouse.held == DRAG_SPAN) scrub(game);
    if (game->mouse.held == DRAG_SLIDER) tuning_drag(game);
    if (game->mouse.held == DRAG_PAN) camera_pan(&game->lens, vec_subtract(to, from));
    if (game->mouse.held == DRAG_MINIMAP) camera_look_at(&game->lens, minimap_place(game, to));
}

static void begin_drag(app *game, drag kind) {
    game->mouse.held = kind;
    game->mouse.pressed_place = app_pointer_place(game);
    game->mouse.pressed_at = game->mouse.at;
    game->mouse.pressed_stranger = app_stranger_under_pointer(game);
    game->mouse.drawn.count = 0;
    game->mouse.travel = 0;
    if (kind == DRAG_PAN || kind == DRAG_MINIMAP) game->is_following = false;
    move_pointer(game, game->mouse.at);
}

static bool press_widget(app *game, ui_request request, Uint8 button) {
    if (request.action == ACTION_KNOB_SLIDE && button == SDL_BUTTON_LEFT) {
        tuning_grab(game, request.argument);
        begin_drag(game, DRAG_SLIDER);
    }
    if (request.action == ACTION_SCRUB && button != SDL_BUTTON_MIDDLE)
        begin_drag(game, button == SDL_BUTTON_LEFT ? DRAG_SCRUB : DRAG_SPAN);
    if (request.action != ACTION_MINIMAP) {
        if (button == SDL_BUTTON_LEFT) action_run(game, request);
        return true;
    }
    if (button == SDL_BUTTON_LEFT) begin_drag(game, DRAG_MINIMAP);
    if (button == SDL_BUTTON_RIGHT)
        order_go(game, MUSTER_DO_MOVE, minimap_place(game, game->mouse.at), game->shift_is_down);
    return false;
}

static bool press(app *game, const SDL_MouseButtonEvent *event) {
    if (game->mouse.held) return false;
    tuning_end_typing(game);
    const ui_region *under = ui_region_at(&game->widgets, game->mouse.at);
    if (under) return press_widget(game, under->request, event->button);
    game->mouse.clicks = event->clicks;
    if (event->button == SDL_BUTTON_LEFT && !split_stage(game, game->sides.pointed)->rival)
        split_choose(game, game->sides.pointed);
    if (event->button == SDL_BUTTON_LEFT) begin_drag(game, DRAG_TOOL);
    if (event->button == SDL_BUTTON_MIDDLE) begin_drag(game, DRAG_PAN);
    if (event->button == SDL_BUTTON_RIGHT) begin_drag(game, DRAG_ORDER);
    return false;
}

static Uint8 button_of(drag held) {
    if (held == DRAG_ORDER || held == DRAG_SPAN) return SDL_BUTTON_RIGHT;
    return held == DRAG_PAN ? SDL_BUTTON_MIDDLE : SDL_BUTTON_LEFT;
}

static void release(app *game, Uint8 button) {
    drag held = game->mouse.held;
    if (button != button_of(held)) return;
    game->mouse.held = DRAG_NONE;
    if (held == DRAG_TOOL)
        game->active_tool->release(game, game->mouse.pressed_place, app_pointer_place(game));
    if (held == DRAG_ORDER)
        game->active_tool->right_release(game, game->mouse.pressed_place, app_pointer_place(game));
}

static void turn_wheel(app *game, float notches) {
    vec at = game->mouse.at;
    if (game->open_dialog)
        game->dialog_scroll.offset -= notches * SCROLL_PER_NOTCH;
    else if (app_points_at_map(game))
        camera_zoom_at(&game->lens, at, powf(ZOOM_PER_NOTCH, notches));
    else if (box_contains(game->places.side, at))
        game->side_scroll.offset -= notches * SCROLL_PER_NOTCH;
    else
        camera_zoom_at(&game->lens, box_centre(game->lens.focus), powf(ZOOM_PER_NOTCH, notches));
}

static void handle_window(app *game, Uint8 what) {
    if (what == SDL_WINDOWEVENT_LEAVE && !game->mouse.held) game->mouse.at = (vec){-1, -1};
    if (what != SDL_WINDOWEVENT_FOCUS_LOST) return;
    game->mouse.held = DRAG_NONE;
    game->shift_is_down = false;
    memset(game->arrow_is_down, 0, sizeof game->arrow_is_down);
}

bool input_handle(app *game, const SDL_Event *event, float to_points) {
    redraw_ask(game);
    if (editor_is_open(game)) return editor_handle(game, event, to_points);
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(game, &event->key);
    case SDL_MOUSEMOTION:
        move_pointer(game, vec_scale((vec){(float)event->motion.x, (float)event->motion.y}, to_points));
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(game, vec_scale((vec){(float)event->button.x, (float)event->button.y}, to_points));
        if (event->type == SDL_MOUSEBUTTONDOWN) return press(game, &event->button);
        release(game, event->button.button);
        break;
    case SDL_MOUSEWHEEL: turn_wheel(game, event->wheel.preciseY); break;
    case SDL_WINDOWEVENT: handle_window(game, event->window.event); break;
    case SDL_DROPFILE:
        if (!tuning_use_dropped_file(game, event->drop.file)) app_open_file(game, event->drop.file);
        return true;
    case SDL_QUIT: game->wants_to_quit = true; break;
    default: break;
    }
    return false;
}
