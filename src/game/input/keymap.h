// Which key asks for which action. Every key press is looked up here, and every key that is shown comes from
// here. Presses must have been through keyboard_admit.
#ifndef GAME_INPUT_KEYMAP_H
#define GAME_INPUT_KEYMAP_H

#include "game/input/actions.h"
#include "game/input/keyboard.h"

enum { KEY_NAME_CAPACITY = 48, KEY_ANY_DIGIT = -1 };

typedef enum key_set { KEYS_OF_GAME, KEYS_OF_EDITOR } key_set;

// Zeroed, it is no key.
typedef struct key_chord {
    SDL_Keycode name; // or KEY_ANY_DIGIT, for an action that takes the digit
    bool has_control, has_shift;
} key_chord;

typedef struct keymap {
    keyboard board;
    bool (*needs_alt)(key_chord chord); // the system keeps it, and takes Alt for its Ctrl; may be NULL
    key_chord bound[ACTION_COUNT];
    char labels[ACTION_COUNT][KEY_NAME_CAPACITY]; // follow from those above
} keymap;

// As in files and in the table of actions: "Ctrl+Shift+S", "Ctrl+digit", or "" for no key.
bool chord_read(const char *spelling, key_chord *chord);
phrase chord_spelling(key_chord chord);

key_chord chord_pressed(const SDL_Keysym *key);
key_chord chord_usual(action_id id);
bool chords_match(key_chord a, key_chord b);

// An action on a digit needs the whole row, and no other can have it. Modifiers and locks are not keys.
bool chord_suits(key_chord chord, action_id id);

void keymap_init(keymap *keys); // the usual keys, on a US keyboard
void keymap_reset(keymap *keys);
void keymap_learn_layout(keymap *keys, SDL_Keycode (*typed)(SDL_Scancode place));

// The first action after `after` that would answer to the same press as `id` on that chord, or ACTION_NONE.
action_id keymap_rival(const keymap *keys, action_id id, key_chord chord, action_id after);

// Its rivals are left with no key.
void keymap_bind(keymap *keys, action_id id, key_chord chord);

// ACTION_NONE if the key does nothing.
action_request keymap_find(const keymap *keys, key_set set, const SDL_Keysym *key);

// As the player reads it on this keyboard.
phrase keymap_label(const keymap *keys, key_chord chord);

// The action's label. Empty if it has no key.
static inline const char *keymap_key(const keymap *keys, action_id id) {
    return keys->labels[id];
}

// The same, with the request's own digit in the place of "digit".
phrase keymap_key_for(const keymap *keys, action_request request);

#endif
