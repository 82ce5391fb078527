// Which key asks for which action. Every key press is looked up here, and every key that is shown comes from
// here.
#ifndef GAME_INPUT_KEYMAP_H
#define GAME_INPUT_KEYMAP_H

#include "game/draw/text.h"
#include "game/input/actions.h"

#include <SDL_keyboard.h>

enum { KEY_NAME_CAPACITY = 32 };

typedef enum key_set { KEYS_OF_GAME, KEYS_OF_EDITOR } key_set;

// Keys are spelt as the player reads them, such as "Ctrl+Shift+S". "digit" stands for the row of digits.
typedef struct keymap {
    char bound[ACTION_COUNT][KEY_NAME_CAPACITY]; // empty for none
} keymap;

void keymap_reset(keymap *keys);

// ACTION_NONE if the key does nothing.
action_request keymap_find(const keymap *keys, key_set set, const SDL_Keysym *key);

// Empty if the action has no key.
static inline const char *keymap_key(const keymap *keys, action_id id) {
    return keys->bound[id];
}

// The same, with the request's own digit in the place of "digit".
phrase keymap_key_for(const keymap *keys, action_request request);

#endif
