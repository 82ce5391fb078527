// Sends each event to a question, a field, a widget or the map.
#include "game/editor/fields.h"
#include "game/editor/lanes.h"
#include "game/editor/level.h"

#define LEAST_DRAG_POINTS 4.0F

// Questions and fields have fixed keys, since an action may be bound to a letter.
static void press_in_question(editor *ed, const SDL_KeyboardEvent *event, action_request request) {
    SDL_Keycode key = event->keysym.sym;
    if (key == SDLK_ESCAPE || (request.action == EDIT_HELP && ed->asked == ASK_HELP))
        editor_answer(ed, ANSWER_CANCEL);
    else if (key == SDLK_RETURN && !event->repeat)
        editor_answer(ed, ANSWER_YES);
    else if (ed->typing.text)
        text_field_press(&ed->typing, &event->keysym);
}

static void press_in_field(editor *ed, const SDL_Keysym *key, action_request request) {
    bool saves = request.action == EDIT_SAVE || request.action == EDIT_SAVE_AS;
    if (key->sym == SDLK_ESCAPE) {
        text_field_close(&ed->typing);
    } else if (key->sym == SDLK_TAB) {
        field_type_next(ed, key->mod & KMOD_SHIFT ? -1 : 1);
    } else if (key->sym == SDLK_RETURN || saves) {
        field_end_typing(ed);
        if (saves) edit_run(ed, request);
    } else {
        text_field_press(&ed->typing, key);
    }
}

// The keys that pan nudge the selection, if there is one.
static void press_arrow(editor *ed, action_id pan, const SDL_Keysym *key) {
    static const vec WAYS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (ed->chosen_count == 0) {
        input_hold_arrow(ed->input, pan, key);
        return;
    }
    chosen_move(ed, vec_scale(WAYS[pan - ACTION_PAN_RIGHT],
                              ed->input->shift_is_down ? 1 : greater(editor_snap_step(ed), 1)));
    editor_commit(ed, "moved");
}

static bool handle_key(editor *ed, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    input_note_key(ed->input, event);
    if (event->type != SDL_KEYDOWN) return false;
    action_request request = keymap_find(&ed->input->keys, KEYS_OF_EDITOR, key);
    if (ed->typing.text && text_field_wants(key)) request = (action_request){0};
    bool repeats = ACTIONS[request.action].traits & KEY_REPEATS;
    if (request.action && request.action < EDIT_FIRST && !action_pans(request.action)) {
        if (!event->repeat) edit_run(ed, request);
    } else if (ed->asked) {
        press_in_question(ed, event, request);
    } else if (ed->typing.text) {
        press_in_field(ed, key, request);
    } else if (ed->drag.kind) {
        if (request.action == EDIT_CANCEL) gesture_cancel(ed);
    } else if (action_pans(request.action)) {
        press_arrow(ed, request.action, key);
    } else if (request.action && (repeats || !event->repeat)) {
        edit_run(ed, request);
    }
    return true;
}

static void move_pointer(editor *ed, vec to) {
    gesture *doing = &ed->drag;
    if (doing->kind == GESTURE_PAN) camera_pan(&ed->lens, vec_subtract(to, ed->input->mouse.at));
    ed->input->mouse.at = to;
    doing->has_moved |= vec_distance(doing->pressed_at, to) >= LEAST_DRAG_POINTS;
    doing->is_stale = true;
}

static void press(editor *ed, const SDL_MouseButtonEvent *event) {
    if (ed->drag.kind) return;
    const ui_region *found = ui_region_at(&ed->screen->widgets, ed->input->mouse.at);
    ui_region under = found ? *found : (ui_region){0};
    bool is_in_field = ed->typing.text && under.request.argument == ed->typed_field &&
                       (under.request.action == EDIT_FIELD || under.request.action == EDIT_PICK);
    if (is_in_field) {
        if (event->clicks > 1)
            ed->typing.is_all_chosen = true;
        else
            text_field_point(&ed->typing, &ed->screen->widgets, under.area, ed->input->mouse.at);
        return;
    }
    if (!ed->asked) field_end_typing(ed);
    if (!found && !ed->asked) gesture_begin(ed, event->button, event->clicks);
    if (under.request.action == EDIT_TIME_LINE) lanes_press(ed, event->button);
    if (!found || ed->drag.kind || event->button != SDL_BUTTON_LEFT) return;
    edit_run(ed, under.request);
    if (under.request.action == EDIT_FIELD && ed->typing.text && !ed->typing.is_all_chosen)
        text_field_point(&ed->typing, &ed->screen->widgets, under.area, ed->input->mouse.at);
    if (under.request.action == EDIT_PICK && under.request.argument >= 0 && event->clicks == 2 &&
        ed->asked == ASK_OPEN && ed->typing.text && ed->typing.text[0])
        picker_accept(ed);
}

static void turn_wheel(editor *ed, float notches, float sideways) {
    vec at = ed->input->mouse.at;
    if (ed->asked)
        ed->screen->widgets.scrolls[SCROLL_DIALOG].offset -= notches * SCROLL_PER_NOTCH;
    else if (editor_points_at_map(ed))
        camera_zoom_at(&ed->lens, at, powf(ZOOM_PER_NOTCH, notches));
    else if (box_contains(findings_area(ed), at))
        ed->screen->widgets.scrolls[SCROLL_EDITOR_CHECKS].offset -= notches * SCROLL_PER_NOTCH;
    else if (box_contains(ed->places.time_line, at))
        lanes_turn_wheel(ed, notches, sideways);
    else if (box_contains(ed->places.side, at))
        ed->screen->widgets.scrolls[SCROLL_EDITOR_SIDE].offset -= notches * SCROLL_PER_NOTCH;
}

static void handle_window(editor *ed, Uint8 what) {
    if (what == SDL_WINDOWEVENT_LEAVE && !ed->drag.kind) ed->input->mouse.at = NO_POINTER;
    if (what != SDL_WINDOWEVENT_FOCUS_LOST) return;
    gesture_cancel(ed);
    input_release_all(ed->input);
}

bool editor_handle(editor *ed, const SDL_Event *event, float to_points) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(ed, &event->key);
    case SDL_TEXTINPUT:
        if (ed->typing.text) text_field_insert(&ed->typing, event->text.text);
        break;
    case SDL_MOUSEMOTION: move_pointer(ed, event_point(event, to_points)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        move_pointer(ed, event_point(event, to_points));
        if (event->type == SDL_MOUSEBUTTONDOWN)
            press(ed, &event->button);
        else if (event->button.button == ed->drag.button)
            gesture_end(ed);
        return true;
    case SDL_MOUSEWHEEL: turn_wheel(ed, event->wheel.preciseY, event->wheel.preciseX); break;
    case SDL_WINDOWEVENT: handle_window(ed, event->window.event); break;
    case SDL_DROPFILE:
        if (ed->asked) break;
        gesture_cancel(ed);
        field_end_typing(ed);
        editor_intend(ed, INTENT_OPEN, event->drop.file);
        return true;
    default: break;
    }
    return false;
}
