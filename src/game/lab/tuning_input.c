// Turns drags, clicks and typed numbers into changes of knobs.
#include "game/lab/knobs.h"
#include "game/lab/tuning.h"
#include "game/model/knob_scale.h"
#include "game/ui/controls.h"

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

// With no commas between thousands, which would be read as decimal marks.
static phrase text_to_edit(const lab_state *lab) {
    return phrase_of("%.7g", knob_value(lab, lab->held_knob));
}

void tuning_begin_typing(lab_state *lab, int knob) {
    lab->held_knob = knob;
    feedback_check_memory(lab->feedback, text_field_open(&lab->typing, text_to_edit(lab).text, true));
    feedback_log(lab->feedback, "typing %s", knob_describe(knob).key);
}

bool tuning_read_typed(const lab_state *lab, double *value) {
    muster_setting_info info = knob_describe(lab->held_knob);
    return text_to_number(lab->typing.text, value) && *value >= info.least && *value <= info.most &&
           (info.kind != MUSTER_SETTING_WHOLE || *value == floor(*value));
}

static void use_typed(lab_state *lab) {
    muster_setting_info info = knob_describe(lab->held_knob);
    double value = 0;
    if (tuning_read_typed(lab, &value))
        knob_set(lab, lab->held_knob, value);
    else
        feedback_tell(lab->feedback, NOTICE_WARNING,
                      "%s stays as it was: %s is not a %snumber from %s to %s.", info.key, lab->typing.text,
                      info.kind == MUSTER_SETTING_WHOLE ? "whole " : "", knob_text(&info, info.least).text,
                      knob_text(&info, info.most).text);
}

void tuning_end_typing(lab_state *lab) {
    const char *typed = lab->typing.text;
    if (typed && typed[0] && strcmp(typed, text_to_edit(lab).text) != 0) use_typed(lab);
    text_field_close(&lab->typing);
}

void tuning_type(lab_state *lab, const SDL_Keysym *key) {
    if (key->sym == SDLK_ESCAPE)
        text_field_close(&lab->typing);
    else if (key->sym == SDLK_RETURN || key->sym == SDLK_TAB)
        tuning_end_typing(lab);
    else
        text_field_press(&lab->typing, key);
}
