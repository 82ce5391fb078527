// Which of the laboratory's actions does what.
#include "game/lab/lab.h"

#include "game/lab/knobs.h"
#include "game/lab/presets.h"
#include "game/lab/tuning.h"
#include "game/lab/why.h"

void lab_init(lab_state *lab, command_state *commander, view_state *viewport) {
    *lab = (lab_state){commander, commander->runs, commander->feedback, viewport, .input = commander->input};
}

void lab_free(lab_state *lab) {
    for (int i = 0; i < lab->preset_count; i++) settings_file_free(&lab->presets[i].file);
    text_field_close(&lab->typing);
    bundle_list_free(&lab->preset_list);
}

bool lab_act(lab_state *lab, action_request request) {
    int argument = request.argument;
    switch (request.action) {
    case ACTION_WHY_PAGE: why_turn_to(lab, argument); break;
    case ACTION_WHY_UNIT: why_ask_unit(lab, argument); break;
    case ACTION_WHY_NEIGHBOUR: why_ask_neighbour(lab, argument); break;
    case ACTION_WHY_ORDER: why_ask_order(lab, argument); break;
    case ACTION_SLOW_PLANNING: why_slow_planning(lab); break;
    case ACTION_TUNE_FOLD: tuning_fold(lab, argument); break;
    case ACTION_TUNE_TYPE: lab->type_row = argument; break;
    case ACTION_KNOB_TYPE: tuning_begin_typing(lab, argument); break;
    case ACTION_KNOB_RESET: knob_set(lab, argument, knob_describe(argument).initial); break;
    case ACTION_KNOB_CHOOSE: tuning_choose(lab, argument); break;
    case ACTION_USE_PRESET: preset_use(lab, argument); break;
    case ACTION_REVERT_TUNING: tuning_revert(lab); break;
    case ACTION_SAVE_TUNING: tuning_save(lab); break;
    case ACTION_PLOT_SPAN: lab->plot_span = argument; break;
    default: return false;
    }
    return true;
}

void lab_hear(lab_state *lab, unsigned items) {
    if (items & NEWS_SELECTED) lab->examined = (muster_order_id){0};
    if (items & NEWS_EDITOR_OPENED) text_field_close(&lab->typing);
}
