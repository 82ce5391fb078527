// Sends each event to a widget, the camera or the active tool.
#include "game/shell/events.h"

#include "game/hud/panels.h"
#include "game/lab/presets.h"
#include "game/lab/tuning.h"
#include "game/session/orders.h"
#include "game/session/split.h"
#include "game/shell/choosing.h"
#include "game/shell/key_events.h"
#include "game/shell/opening.h"
#include "game/tools/pointing.h"

#define STROKE_STEP_POINTS 10.0F

static void scrub(app *game) {
    uint32_t tick = time_line_tick_at(runs_play(&game->runs), game->input.mouse.pressed_widget,
                                      game->input.mouse.at.x, game->input.mouse.travel == 0);
    uint32_t start = time_line_tick_at(runs_play(&game->runs), game->input.mouse.pressed_widget,
                                       game->input.mouse.pressed_at.x, false);
    if (game->input.mouse.held == DRAG_SCRUB)
        seek_begin(&game->runs, tick);
    else if (game->input.mouse.travel == 0)
        game->hud.marked = (tick_span){0};
    else
        game->hud.marked = tick < start ? (tick_span){tick, start} : (tick_span){start, tick};
}

static vec place_on_minimap(const app *game) {
    return minimap_place(game->runs.plan->map.size, game->input.mouse.pressed_widget, game->input.mouse.at);
}

static void move_pointer(app *game, vec to) {
    vec from = game->input.mouse.at;
    game->input.mouse.at = to;
    viewport_follow_pointer(&game->viewport);
    game->input.mouse.travel =
        greater(game->input.mouse.travel, vec_distance(game->input.mouse.pressed_at, to));
    if (game->input.mouse.held == DRAG_ORDER || game->input.mouse.held == DRAG_TOOL)
        stroke_extend(&game->input.mouse.drawn,
                      runs_nearest_on_map(&game->runs, viewport_pointer_place(&game->viewport)),
                      STROKE_STEP_POINTS / game->viewport.lens.now.zoom);
    if (game->input.mouse.held == DRAG_SCRUB || game->input.mouse.held == DRAG_SPAN) scrub(game);
    if (game->input.mouse.held == DRAG_SLIDER && !tuning_drag(&game->lab)) game->input.mouse.held = DRAG_NONE;
    if (game->input.mouse.held == DRAG_PAN) camera_pan(&game->viewport.lens, vec_subtract(to, from));
    if (game->input.mouse.held == DRAG_MINIMAP) camera_look_at(&game->viewport.lens, place_on_minimap(game));
}

static void begin_drag(app *game, drag kind) {
    game->input.mouse.held = kind;
    game->input.mouse.pressed_place = viewport_pointer_place(&game->viewport);
    game->input.mouse.pressed_at = game->input.mouse.at;
    game->input.mouse.pressed_stranger = stranger_under_pointer(&game->tools);
    game->input.mouse.drawn.count = 0;
    game->input.mouse.travel = 0;
    if (kind == DRAG_PAN || kind == DRAG_MINIMAP) game->viewport.is_following = false;
    move_pointer(game, game->input.mouse.at);
}

static bool press_widget(app *game, action_request request, Uint8 button) {
    if (request.action == ACTION_KNOB_SLIDE && button == SDL_BUTTON_LEFT) {
        tuning_grab(&game->lab, request.argument);
        begin_drag(game, DRAG_SLIDER);
    }
    if (request.action == ACTION_SCRUB && button != SDL_BUTTON_MIDDLE)
        begin_drag(game, button == SDL_BUTTON_LEFT ? DRAG_SCRUB : DRAG_SPAN);
    if (request.action != ACTION_MINIMAP) {
        if (button == SDL_BUTTON_LEFT) app_act(game, request);
        return true;
    }
    if (button == SDL_BUTTON_LEFT && game->tools.active->minimap_click)
        game->tools.active->minimap_click(&game->tools, place_on_minimap(game));
    else if (button == SDL_BUTTON_LEFT)
        begin_drag(game, DRAG_MINIMAP);
    if (button == SDL_BUTTON_RIGHT)
        order_go(&game->commander, MUSTER_DO_MOVE, place_on_minimap(game), game->input.shift_is_down);
    return false;
}

static bool press(app *game, const SDL_MouseButtonEvent *event) {
    if (game->input.mouse.held) return false;
    const ui_region *under = ui_region_at(&game->screen.widgets, game->input.mouse.at);
    if (under && game->lab.typing.text && event->clicks < 2 &&
        requests_match(under->request, (action_request){ACTION_KNOB_TYPE, game->lab.held_knob})) {
        text_field_point(&game->lab.typing, &game->screen.widgets, under->area, game->input.mouse.at);
        return true;
    }
    tuning_end_typing(&game->lab);
    game->input.mouse.pressed_widget = under ? under->area : (box){0};
    if (under) return press_widget(game, under->request, event->button);
    game->input.mouse.clicks = event->clicks;
    bool chooses_side =
        event->button == SDL_BUTTON_LEFT || (event->button == SDL_BUTTON_RIGHT && game->runs.is_unlinked);
    if (chooses_side && !game->runs.sides[game->viewport.pointed].rival)
        split_choose(&game->runs, game->viewport.pointed);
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
    drag held = game->input.mouse.held;
    if (button != button_of(held)) return;
    game->input.mouse.held = DRAG_NONE;
    if (held == DRAG_TOOL)
        game->tools.active->release(&game->tools, game->input.mouse.pressed_place,
                                    viewport_pointer_place(&game->viewport));
    if (held == DRAG_ORDER)
        game->tools.active->right_release(&game->tools, game->input.mouse.pressed_place,
                                          viewport_pointer_place(&game->viewport));
}

static void turn_wheel(app *game, float notches) {
    vec at = game->input.mouse.at;
    if (game->hud.open_dialog)
        game->screen.widgets.scrolls[SCROLL_DIALOG].offset -= notches * SCROLL_PER_NOTCH;
    else if (viewport_points_at_map(&game->viewport))
        camera_zoom_at(&game->viewport.lens, at, powf(ZOOM_PER_NOTCH, notches));
    else if (box_contains(game->viewport.places.side, at))
        game->screen.widgets.scrolls[SCROLL_SIDE].offset -= notches * SCROLL_PER_NOTCH;
    else
        camera_zoom_at(&game->viewport.lens, box_centre(game->viewport.lens.focus),
                       powf(ZOOM_PER_NOTCH, notches));
}

static void handle_window(app *game, Uint8 what) {
    if (what == SDL_WINDOWEVENT_LEAVE && !game->input.mouse.held) game->input.mouse.at = NO_POINTER;
    if (what == SDL_WINDOWEVENT_FOCUS_LOST) input_release_all(&game->input);
}

static bool handle_in_game(app *game, const SDL_Event *event, float to_points) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return key_events_in_game(game, &event->key);
    case SDL_TEXTINPUT:
        if (game->hud.open_dialog == DIALOG_SETUP) setup_type(&game->hud.setup, event->text.text);
        if (game->lab.typing.text) text_field_insert(&game->lab.typing, event->text.text);
        break;
    case SDL_MOUSEMOTION: move_pointer(game, event_point(event, to_points)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(game, event_point(event, to_points));
        if (event->type == SDL_MOUSEBUTTONDOWN) return press(game, &event->button);
        release(game, event->button.button);
        break;
    case SDL_MOUSEWHEEL: turn_wheel(game, event->wheel.preciseY); break;
    case SDL_WINDOWEVENT: handle_window(game, event->window.event); break;
    case SDL_DROPFILE:
        if (game->hud.open_dialog == DIALOG_SETUP)
            setup_choose_file(&game->hud.setup, event->drop.file);
        else if (!tuning_use_dropped_file(&game->lab, event->drop.file))
            opening_begin_file(game, event->drop.file);
        return true;
    default: break;
    }
    return false;
}

static bool dispatch(app *game, const SDL_Event *event, float to_points) {
    bool needs_frame = true;
    redraw_ask(&game->redraw);
    if (layer_chooser_is_open(&game->chooser))
        needs_frame = choosing_handle(game, event, to_points);
    else if (event->type == SDL_QUIT)
        app_act(game, (action_request){ACTION_QUIT, 0});
    else if (game->binder.is_open)
        needs_frame = key_events_in_screen(game, event, to_points);
    else if (editor_is_open(game->editing))
        needs_frame = editor_handle(game->editing, event, to_points);
    else
        needs_frame = handle_in_game(game, event, to_points);
    app_act(game, editor_take_wish(game->editing)); // which also hands the news round
    return needs_frame || job_stops_game(&game->work);
}

// These cannot change the world, so they need not wait for a seek, and some steer it.
static bool passes_seek(const app *game, const SDL_Event *event) {
    drag held = game->input.mouse.held;
    switch (event->type) {
    case SDL_KEYDOWN:
        return keymap_find(&game->input.keys, KEYS_OF_GAME, &event->key.keysym).action == ACTION_STEP_BACK;
    case SDL_MOUSEMOTION: return held != DRAG_SLIDER;
    case SDL_MOUSEBUTTONUP: return held != DRAG_SLIDER && held != DRAG_TOOL && held != DRAG_ORDER;
    case SDL_KEYUP:
    case SDL_MOUSEWHEEL:
    case SDL_WINDOWEVENT: return true;
    default: return false;
    }
}

static bool may_handle(const app *game, const SDL_Event *event) {
    return (game->runs.plan || layer_chooser_is_open(&game->chooser)) && !job_stops_game(&game->work) &&
           (!game->work.kind || passes_seek(game, event));
}

bool app_handle(app *game, const SDL_Event *raw, float to_points) {
    SDL_Event named = *raw;
    const SDL_Event *event = &named;
    if (!keyboard_admit(&game->input.keys.board, &named)) return false;
    if (game->waiting.count == 0 && may_handle(game, event)) return dispatch(game, event, to_points);
    backlog_add(&game->waiting, event, to_points);
    return false;
}

void app_handle_waiting(app *game) {
    bool needs_frame = false;
    while (!needs_frame && game->waiting.count > 0 && may_handle(game, &game->waiting.items[0].event)) {
        waiting_event next = backlog_take(&game->waiting);
        needs_frame = dispatch(game, &next.event, next.to_points);
        waiting_event_free(&next);
    }
}
