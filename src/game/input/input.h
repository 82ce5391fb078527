// The state of the pointer and the keyboard, as the events so far have left it.
#ifndef GAME_INPUT_INPUT_H
#define GAME_INPUT_INPUT_H

#include "game/input/keymap.h"
#include "game/model/stroke.h"

#include <SDL_events.h>

#define NO_POINTER ((vec){-1, -1})
#define ZOOM_PER_NOTCH 1.25F
#define SCROLL_PER_NOTCH 48.0F // points
#define PAN_POINTS_PER_SECOND 900.0F

// What the held mouse button is doing.
typedef enum drag {
    DRAG_NONE,
    DRAG_TOOL,
    DRAG_ORDER,
    DRAG_PAN,
    DRAG_MINIMAP,
    DRAG_SLIDER,
    DRAG_SCRUB,
    DRAG_SPAN
} drag;

typedef struct pointer {
    vec at; // off the canvas while it is outside the window
    drag held;
    vec pressed_place;               // in the world, so that a drag survives panning
    vec pressed_at;                  // on the screen
    box pressed_widget;              // empty on the map
    muster_unit_id pressed_stranger; // the unselected unit that was there, which may have walked on
    stroke drawn;                    // by the left or the right button, in the world
    float travel;                    // the farthest that it has been from `pressed_at`
    int clicks;                      // of the last press: 2 for a double click
} pointer;

enum { ARROW_KEYS = 4 };

typedef struct input_state {
    pointer mouse;
    bool shift_is_down;
    bool arrow_is_down[ARROW_KEYS];    // right, left, down, up
    SDL_Keysym arrow_keys[ARROW_KEYS]; // that hold them
    keymap keys;
} input_state;

void input_init(input_state *input);

// Notes Shift, and ends the panning that the key did. Whoever lets a press pan then holds its arrow.
void input_note_key(input_state *input, const SDL_KeyboardEvent *event);
void input_hold_arrow(input_state *input, action_id pan, const SDL_Keysym *key);

// Lets go of the button and of every key, as when their release will not be heard of.
void input_release_all(input_state *input);

static inline bool action_pans(action_id id) {
    return id >= ACTION_PAN_RIGHT && id <= ACTION_PAN_UP;
}

// Which way the held arrows push the map.
vec input_arrow_push(const input_state *input);

// Where a motion or a button's event happened, in points.
vec event_point(const SDL_Event *event, float to_points);

#endif
