// The Tune tab: presets, and a control for every setting and every key of a type.
#ifndef GAME_LAB_TUNING_H
#define GAME_LAB_TUNING_H

#include "game/app.h"

#include <SDL_keyboard.h>

// Cuts its height from the top of `rest`.
void tuning_draw(app *game, box *rest);
void knob_row_draw(app *game, box *rest, int knob);

int tuning_section_of(int knob);

// The argument of ACTION_KNOB_CHOOSE.
int knob_choice(int knob, int choice);

// Actions.
void tuning_fold(app *game, int section);
void tuning_choose_type(app *game, int row);
void tuning_choose(app *game, int knob_and_choice);
void tuning_reset(app *game, int knob);
void tuning_begin_typing(app *game, int knob);

// For input.c. A slider is grabbed at the pointer, and then follows it.
void tuning_grab(app *game, int knob);
void tuning_drag(app *game);

// While a number is being typed, this takes every key but the shortcuts.
void tuning_type(app *game, const SDL_Keysym *key);
void tuning_end_typing(app *game);

#endif
