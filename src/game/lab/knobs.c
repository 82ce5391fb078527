// Reads knobs from the world, and sets them by commands.
#include "game/lab/knobs.h"

#include "files/scenario/type_keys.h"

int knob_count(void) {
    return muster_setting_count() + TYPE_KEY_COUNT;
}

bool knob_is_of_type(int knob) {
    return knob >= muster_setting_count();
}

static int key_of(int knob) {
    return knob - muster_setting_count();
}

muster_setting_info knob_describe(int knob) {
    if (!knob_is_of_type(knob)) return *muster_setting_describe(knob);
    const type_key *key = &TYPE_KEY_TABLE[key_of(knob)];
    muster_type_def plain = muster_type_def_default();
    return (muster_setting_info){.key = key->key,
                                 .kind = key->form == KEY_REAL     ? MUSTER_SETTING_NUMBER
                                         : key->form == KEY_SWITCH ? MUSTER_SETTING_SWITCH
                                                                   : MUSTER_SETTING_WHOLE,
                                 .initial = type_key_get(&plain, key_of(knob)),
                                 .least = key->least,
                                 .most = key->most,
                                 .unit = key->unit,
                                 .help = key->help};
}

muster_setting_info knob_describe_slider(int knob) {
    muster_setting_info info = knob_describe(knob);
    if (knob_is_of_type(knob)) {
        info.least = TYPE_KEY_TABLE[key_of(knob)].usual_least;
        info.most = TYPE_KEY_TABLE[key_of(knob)].usual_most;
    }
    return info;
}

bool type_has_units(const muster_world *world, muster_type_id type) {
    muster_bodies bodies = muster_inspect_bodies(world);
    for (uint32_t row = 0; row < bodies.count; row++)
        if (bodies.id[row].serial && bodies.type[row].serial == type.serial) return true;
    return false;
}

uint32_t knob_type(const lab_state *lab) {
    uint32_t row = (uint32_t)lab->type_row;
    return row < session_type_count(runs_play(lab->runs)) ? row : 0;
}

static muster_command change_of_type(const lab_state *lab) {
    muster_command command = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    command.block.type = session_type_id(runs_play(lab->runs), knob_type(lab));
    if (muster_type_read(runs_world(lab->runs), command.block.type, &command.type) != MUSTER_OK)
        command.type = muster_type_def_default();
    return command;
}

double knob_value(const lab_state *lab, int knob) {
    if (!knob_is_of_type(knob)) return muster_setting_value(runs_world(lab->runs), knob);
    muster_type_def def = change_of_type(lab).type;
    return type_key_get(&def, key_of(knob));
}

// The world holds floats.
bool knob_is_default(const lab_state *lab, int knob) {
    return (float)knob_value(lab, knob) == (float)knob_describe(knob).initial;
}

bool knob_is_fixed(const lab_state *lab, int knob) {
    return (key_of(knob) == TYPE_KEY_RADIUS || key_of(knob) == TYPE_KEY_LAYER) &&
           type_has_units(runs_world(lab->runs), change_of_type(lab).block.type);
}

bool knob_set(lab_state *lab, int knob, double value) {
    if ((float)value == (float)knob_value(lab, knob)) return true;
    muster_command command = muster_command_default(MUSTER_DO_SET);
    if (knob_is_of_type(knob)) {
        command = change_of_type(lab);
        type_key_set(&command.type, key_of(knob), value);
    } else {
        command.setting = knob;
        command.value = value;
    }
    if (!runs_apply(lab->runs, &command, NULL)) return false;
    feedback_log(lab->feedback, "tuned %s %g", knob_describe(knob).key, value);
    return true;
}

phrase knob_text(const muster_setting_info *info, double value) {
    const double least_grouped = 10000;
    if (info->kind == MUSTER_SETTING_SWITCH) return phrase_of("%s", value != 0 ? "on" : "off");
    if (info->kind == MUSTER_SETTING_CHOICE) return phrase_of("%s", info->choices[(int)value]);
    return value >= least_grouped ? phrase_count((uint64_t)value) : phrase_of("%g", value);
}
