// The user's keyboard layout. Each key has one name, which is an SDL_Keycode, and bindings are made to names:
// - A key is named after what it types. The row of digits, and the keypad, are named as on a US keyboard.
// - A layout of another script has the US names throughout, which are printed on its keys too.
// - A letter, or one of + - . , /, that no key types goes to the key that bears it above, such as the French
//   ";" for "."; or else to its US place; or if that is taken, to Shift and a digit, such as the German "/".
#ifndef GAME_INPUT_KEYBOARD_H
#define GAME_INPUT_KEYBOARD_H

#include "game/draw/text.h"

#include <SDL_events.h>

enum { KEYBOARD_PLACES = SDL_SCANCODE_NONUSBACKSLASH + 1 };

typedef struct keyboard_key {
    SDL_Keycode name;
    SDL_Keycode shifted_name; // 0 if Shift leaves it the same key
    SDL_Keycode cap;          // what is printed on it
} keyboard_key;

typedef struct keyboard {
    keyboard_key keys[KEYBOARD_PLACES]; // by scancode; zeroed for those that type nothing
    bool is_in_shortcut;                // the last key went down with Ctrl
} keyboard;

// `typed` is what SDL says that each scancode types. NULL is the US layout.
void keyboard_learn(keyboard *board, SDL_Keycode (*typed)(SDL_Scancode place));

// Every event passes through here first. A key's gets its name in `sym`, and keeps in `mod` only what
// modifies it: AltGr is Alt and never Ctrl, the Command key is Ctrl, and a Shift that chose the name is
// spent. False for the text that X11 sends after Ctrl and a letter of another script, which nobody meant to
// type.
bool keyboard_admit(keyboard *board, SDL_Event *event);

// How a name is spelt in files, whatever the layout, and back. SDLK_UNKNOWN if no key is called that.
phrase key_spelling(SDL_Keycode name);
SDL_Keycode key_spelt(const char *spelling);

// What the player has to press for it, such as "Shift+7" for "/".
phrase keyboard_label(const keyboard *board, SDL_Keycode name);

static inline bool key_is_digit(SDL_Keycode name) {
    return name >= SDLK_0 && name <= SDLK_9;
}

#endif
