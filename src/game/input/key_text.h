// Texts that name keys. "{pause}" stands for the key that the action of that name has now. Braces round
// anything else are only text.
#ifndef GAME_INPUT_KEY_TEXT_H
#define GAME_INPUT_KEY_TEXT_H

#include "game/input/keymap.h"

phrase key_text(const keymap *keys, const char *text);

// For a text of any length. The caller frees it; NULL for want of memory.
char *key_text_copy(const keymap *keys, const char *text);

// The same for a format, in which a key called "%" has to be doubled.
char *key_text_format(const keymap *keys, const char *format);

#endif
