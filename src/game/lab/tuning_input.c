// Turns drags, clicks and typed digits into changes of knobs.
#include "game/lab/knobs.h"
#include "game/lab/tuning.h"
#include "game/model/knob_scale.h"
#include "game/ui/controls.h"

#include <stdlib.h>
#include <string.h>

#define GRAB_REACH 7.0F // a press this near the thumb takes it as it is

int knob_choice(int knob, int choice) {
    return choice * knob_count() + knob;
}

void tuning_choose(lab_state *lab, int knob_and_choice) {
    int choice = knob_and_choice / knob_count();
    knob_set(lab, knob_and_choice % knob_count(), choice);
}

void tuning_grab(lab_state *lab, int knob) {
    muster_setting_info info = knob_describe_slider(knob);
    box slider = lab->input->mouse.pressed_widget;
    float gap = ui_slider_share(slider, lab->input->mouse.at) - knob_share(&info, knob_value(lab, knob));
    lab->held_knob = knob;
    lab->slider_has_moved = fabsf(gap) * slider.width > GRAB_REACH;
}

bool tuning_drag(lab_state *lab) {
    const pointer *mouse = &lab->input->mouse;
    lab->slider_has_moved |= mouse->travel > 0;
    if (!lab->slider_has_moved) return true;
    muster_setting_info info = knob_describe_slider(lab->held_knob);
    return knob_set(lab, lab->held_knob,
                    knob_value_at(&info, ui_slider_share(mouse->pressed_widget, mouse->at)));
}

void tuning_begin_typing(lab_state *lab, int knob) {
    lab->held_knob = knob;
    lab->is_typing = true;
    lab->typed[0] = '\0';
}

void tuning_end_typing(lab_state *lab) {
    if (!lab->is_typing) return;
    lab->is_typing = false;
    if (!lab->typed[0]) return;
    muster_setting_info info = knob_describe(lab->held_knob);
    char *end = NULL;
    double value = strtod(lab->typed, &end);
    bool is_whole = info.kind == MUSTER_SETTING_WHOLE;
    if (*end || value < info.least || value > info.most || (is_whole && value != floor(value)))
        feedback_tell(lab->feedback, NOTICE_WARNING,
                      "%s stays as it was: %s is not a %snumber from %s to %s.", info.key, lab->typed,
                      is_whole ? "whole " : "", knob_text(&info, info.least).text,
                      knob_text(&info, info.most).text);
    else
        knob_set(lab, lab->held_knob, value);
}

// Digits go by position, since some layouts need Shift to type them.
static char character_of(const SDL_Keysym *key) {
    static const char ROW[] = "1234567890";
    if (key->scancode >= SDL_SCANCODE_1 && key->scancode <= SDL_SCANCODE_0)
        return ROW[key->scancode - SDL_SCANCODE_1];
    if (key->sym >= SDLK_KP_1 && key->sym <= SDLK_KP_0) return ROW[key->sym - SDLK_KP_1];
    if (key->sym >= SDLK_0 && key->sym <= SDLK_9) return (char)key->sym;
    if (key->sym == SDLK_MINUS || key->sym == SDLK_KP_MINUS) return '-';
    return key->sym == SDLK_PERIOD || key->sym == SDLK_KP_PERIOD ? '.' : '\0';
}

void tuning_type(lab_state *lab, const SDL_Keysym *key) {
    char *typed = lab->typed;
    size_t length = strlen(typed);
    if (key->sym == SDLK_ESCAPE) {
        lab->is_typing = false;
    } else if (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER || key->sym == SDLK_TAB) {
        tuning_end_typing(lab);
    } else if (key->sym == SDLK_BACKSPACE && length > 0) {
        typed[length - 1] = '\0';
    } else if (length + 1 < TYPED_CAPACITY) {
        typed[length] = character_of(key);
        typed[length + 1] = '\0';
    }
}
