// Keeps track of what is held down.
#include "game/input/input.h"

#include <string.h>

void input_init(input_state *input) {
    *input = (input_state){.mouse.at = NO_POINTER};
    keymap_init(&input->keys);
}

// By its place if it has one, since Shift or the layout may have renamed it since it went down.
static bool is_same_key(const SDL_Keysym *a, const SDL_Keysym *b) {
    return a->scancode ? a->scancode == b->scancode : a->sym == b->sym;
}

void input_note_key(input_state *input, const SDL_KeyboardEvent *event) {
    // Taken from the event: SDL's own state is that of the end of the queue.
    input->shift_is_down = (event->keysym.mod & KMOD_SHIFT) != 0;
    for (int way = 0; way < ARROW_KEYS; way++)
        if (is_same_key(&input->arrow_keys[way], &event->keysym)) input->arrow_is_down[way] = false;
}

void input_hold_arrow(input_state *input, action_id pan, const SDL_Keysym *key) {
    input->arrow_is_down[pan - ACTION_PAN_RIGHT] = true;
    input->arrow_keys[pan - ACTION_PAN_RIGHT] = *key;
}

void input_release_all(input_state *input) {
    input->mouse.held = DRAG_NONE;
    input->shift_is_down = false;
    memset(input->arrow_is_down, 0, sizeof input->arrow_is_down);
}

vec input_arrow_push(const input_state *input) {
    const bool *arrows = input->arrow_is_down;
    return (vec){(float)(arrows[1] - arrows[0]), (float)(arrows[3] - arrows[2])};
}

vec event_point(const SDL_Event *event, float to_points) {
    vec at = event->type == SDL_MOUSEMOTION ? (vec){(float)event->motion.x, (float)event->motion.y}
                                            : (vec){(float)event->button.x, (float)event->button.y};
    return vec_scale(at, to_points);
}
