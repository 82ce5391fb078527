// Text being typed, in any script. It wraps, and grows to hold all of it.
#ifndef GAME_UI_TEXT_FIELD_H
#define GAME_UI_TEXT_FIELD_H

#include "game/ui/ui.h"

#include <SDL_keyboard.h>

// Zeroed, it is closed.
typedef struct text_field {
    char *text; // valid UTF-8
    size_t caret;
    bool is_all_chosen; // the next key replaces it
} text_field;

// False for want of memory.
bool text_field_open(text_field *field, const char *text, bool is_all_chosen);
void text_field_close(text_field *field);

// Passes over bytes that are not UTF-8, and makes spaces of control characters.
void text_field_insert(text_field *field, const char *text);

// The keys that move and delete, and Ctrl with A, C, X and V.
void text_field_press(text_field *field, const SDL_Keysym *key);

// Whether a press is an open field's, whatever action it is bound to: all but function keys and other chords
// with Ctrl.
bool text_field_wants(const SDL_Keysym *key);

// A decimal number, with a point or a comma for its mark, and nothing else but spaces round it.
bool text_to_number(const char *text, double *number);

float text_field_height(ui *widgets, float width, const char *text);

// Shows `field` if it is not NULL, and else `text`, or `hint` if that is empty.
void text_field_draw(ui *widgets, box area, action_request request, const text_field *field, const char *text,
                     const char *hint);

// Puts the caret nearest to a point, in a field that was drawn in `area`.
void text_field_point(text_field *field, ui *widgets, box area, vec point);

#endif
