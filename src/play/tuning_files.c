// Tuning a live session from a settings file, and writing one.
#include "play/tuning_files.h"

#include "files/map/document.h"
#include "files/scenario/scenario_writer.h"

bool session_use_settings_file(session *play, const settings_file *file, problem *error) {
    const muster_world *world = session_world(play);
    for (const scenario_setting *set = file->settings; set && set < file->settings + file->setting_count;
         set++) {
        muster_command command = muster_command_default(MUSTER_DO_SET);
        command.setting = set->setting;
        command.value = set->value;
        if (muster_setting_value(world, set->setting) != set->value &&
            !session_apply(play, &command, NULL, error))
            return false;
    }
    for (uint32_t i = 0; i < session_type_count(play); i++) {
        muster_command command = muster_command_default(MUSTER_DO_CHANGE_TYPE);
        command.block.type = session_type_id(play, i);
        if (muster_type_read(world, command.block.type, &command.type) == MUSTER_OK &&
            settings_file_tune_type(file, session_type_name(play, i), &command.type) &&
            !session_apply(play, &command, NULL, error))
            return false;
    }
    return true;
}

static bool is_in_scenario(const scenario *plan, int setting) {
    for (uint32_t i = 0; i < plan->setting_count; i++) {
        if (plan->settings[i].setting == setting) return true;
    }
    return false;
}

// The world holds its settings as floats.
static void write_settings(json_writer *out, const session *play) {
    json_begin(out, "settings", JSON_OBJECT);
    for (int i = 0; i < muster_setting_count(); i++) {
        const muster_setting_info *info = muster_setting_describe(i);
        double value = muster_setting_value(session_world(play), i);
        if ((float)value == (float)info->initial && !is_in_scenario(session_scenario(play), i)) continue;
        if (info->kind == MUSTER_SETTING_NUMBER)
            json_put_float(out, info->key, (float)value);
        else
            scenario_write_setting(out, info->key, i, value);
    }
    json_end(out);
}

// A scenario's own type that is called "default" goes by that name in the file.
static void write_types(json_writer *out, const session *play) {
    const muster_type_def plain = muster_type_def_default();
    const scenario *plan = session_scenario(play);
    uint32_t index;
    json_begin(out, "types", JSON_OBJECT);
    for (uint32_t i = name_table_match(&plan->type_names, DEFAULT_TYPE, &index); i < session_type_count(play);
         i++) {
        muster_type_def def;
        if (muster_type_read(session_world(play), session_type_id(play, i), &def) != MUSTER_OK) continue;
        if (i == 0 && !type_keys_differ(&def, &plain) && !type_keys_differ(&def, &plan->default_type))
            continue;
        json_begin(out, session_type_name(play, i), JSON_SHORT_OBJECT);
        type_keys_write(out, TYPE_KEY_FIRST_TUNABLE, &def);
        json_end(out);
    }
    json_end(out);
}

void session_write_settings_file(const session *play, FILE *stream) {
    json_writer out = {.stream = stream};
    problem description;
    problem_set(&description, "Tuned on \"%.200s\".", session_scenario(play)->name);
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", DOCUMENT_VERSION);
    json_put_text(&out, "description", description.text);
    write_settings(&out, play);
    write_types(&out, play);
    json_end(&out);
}
