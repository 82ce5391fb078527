// Turns drags, clicks and typed digits into changes of knobs.
#include "game/lab/knobs.h"
#include "game/lab/tuning.h"
#include "game/model/knob_scale.h"
#include "game/ui/controls.h"

#include <stdlib.h>
#include <string.h>

#define GRAB_REACH 7.0F // a press this near the thumb takes it as it is

void tuning_choose_type(app *game, int row) {
    game->lab.type_row = row;
}

int knob_choice(int knob, int choice) {
    return choice * knob_count() + knob;
}

void tuning_choose(app *game, int knob_and_choice) {
    int choice = knob_and_choice / knob_count();
    knob_set(game, knob_and_choice % knob_count(), choice);
}

void tuning_reset(app *game, int knob) {
    knob_set(game, knob, knob_describe(knob).initial);
}

void tuning_grab(app *game, int knob) {
    muster_setting_info info = knob_describe_slider(knob);
    box slider = ui_region_at(&game->widgets, game->mouse.at)->area;
    float gap = ui_slider_share(slider, game->mouse.at) - knob_share(&info, knob_value(game, knob));
    game->lab.held_knob = knob;
    game->lab.held_slider = slider;
    game->lab.slider_has_moved = fabsf(gap) * slider.width > GRAB_REACH;
}

void tuning_drag(app *game) {
    lab_state *lab = &game->lab;
    lab->slider_has_moved |= game->mouse.travel > 0;
    if (!lab->slider_has_moved) return;
    muster_setting_info info = knob_describe_slider(lab->held_knob);
    if (!knob_set(game, lab->held_knob,
                  knob_value_at(&info, ui_slider_share(lab->held_slider, game->mouse.at))))
        game->mouse.held = DRAG_NONE;
}

void tuning_begin_typing(app *game, int knob) {
    game->lab.held_knob = knob;
    game->lab.is_typing = true;
    game->lab.typed[0] = '\0';
}

void tuning_end_typing(app *game) {
    lab_state *lab = &game->lab;
    if (!lab->is_typing) return;
    lab->is_typing = false;
    if (!lab->typed[0]) return;
    muster_setting_info info = knob_describe(lab->held_knob);
    char *end = NULL;
    double value = strtod(lab->typed, &end);
    bool is_whole = info.kind == MUSTER_SETTING_WHOLE;
    if (*end || value < info.least || value > info.most || (is_whole && value != floor(value)))
        app_tell(game, NOTICE_WARNING, "%s stays as it was: %s is not a %snumber from %s to %s.", info.key,
                 lab->typed, is_whole ? "whole " : "", knob_text(&info, info.least).text,
                 knob_text(&info, info.most).text);
    else
        knob_set(game, lab->held_knob, value);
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

void tuning_type(app *game, const SDL_Keysym *key) {
    char *typed = game->lab.typed;
    size_t length = strlen(typed);
    if (key->sym == SDLK_ESCAPE) {
        game->lab.is_typing = false;
    } else if (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER || key->sym == SDLK_TAB) {
        tuning_end_typing(game);
    } else if (key->sym == SDLK_BACKSPACE && length > 0) {
        typed[length - 1] = '\0';
    } else if (length + 1 < TYPED_CAPACITY) {
        typed[length] = character_of(key);
        typed[length + 1] = '\0';
    }
}
