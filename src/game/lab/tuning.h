// The Tune tab: presets, and a control for every setting and every key of a type.
#ifndef GAME_LAB_TUNING_H
#define GAME_LAB_TUNING_H

#include "game/lab/lab.h"

#include <SDL_keyboard.h>

// Cuts its height from the top of `rest`.
void tuning_draw(const lab_state *lab, ui *widgets, box *rest);
void knob_row_draw(const lab_state *lab, ui *widgets, box *rest, int knob);

int tuning_section_of(int knob);

// The argument of ACTION_KNOB_CHOOSE.
int knob_choice(int knob, int choice);

// Actions.
void tuning_fold(lab_state *lab, int section);
void tuning_choose(lab_state *lab, int knob_and_choice);
void tuning_begin_typing(lab_state *lab, int knob);

// A slider is grabbed at the pointer, and then follows it. The drag is to end if this returns false.
void tuning_grab(lab_state *lab, int knob);
bool tuning_drag(lab_state *lab);

// While a number is being typed, this takes every key but the shortcuts.
void tuning_type(lab_state *lab, const SDL_Keysym *key);
void tuning_end_typing(lab_state *lab);

// False if what has been typed so far is no value of the held knob.
bool tuning_read_typed(const lab_state *lab, double *value);

#endif
