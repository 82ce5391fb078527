// Lays settings files over the running world, takes them off again, and writes one.
#include "game/lab/presets.h"

#include "game/lab/knobs.h"
#include "game/session/exports.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "play/timeline.h"
#include "play/tuning_files.h"

#include <string.h>

#define MOST_DROPPED_BYTES (1 << 18) // a larger file is a map or a scenario, and is not worth reading twice

static void tell_warnings(lab_state *lab, const problem_list *warnings) {
    if (warnings->count > 0) feedback_tell(lab->feedback, NOTICE_WARNING, "%s", warnings->items[0].text);
}

int presets_load(lab_state *lab) {
    problem error;
    if (lab->has_read_presets) return lab->preset_count;
    lab->has_read_presets = true;
    if (!bundle_list_presets(&lab->preset_list, &error))
        feedback_tell(lab->feedback, NOTICE_ERROR, "%s", error.text);
    for (size_t i = 0; i < lab->preset_list.count && lab->preset_count < MOST_PRESETS; i++) {
        loaded_preset next = {.entry = &lab->preset_list.entries[i]};
        problem_list warnings = {0};
        if (settings_file_load(&next.file, next.entry->path, &warnings, &error)) {
            lab->presets[lab->preset_count++] = next;
        } else {
            feedback_tell(lab->feedback, NOTICE_ERROR, "%s", error.text);
            settings_file_free(&next.file);
        }
        tell_warnings(lab, &warnings);
    }
    return lab->preset_count;
}

bool preset_is_in_force(const lab_state *lab, int preset) {
    const settings_file *file = &lab->presets[preset].file;
    const session *play = runs_play(lab->runs);
    for (uint32_t i = 0; i < file->setting_count; i++)
        if ((float)knob_value(lab, file->settings[i].setting) != (float)file->settings[i].value) return false;
    for (uint32_t i = 0; i < session_type_count(play); i++) {
        muster_type_def def;
        if (muster_type_read(runs_world(lab->runs), session_type_id(play, i), &def) == MUSTER_OK &&
            settings_file_tune_type(file, session_type_name(play, i), &def))
            return false;
    }
    return true;
}

static void use_file(lab_state *lab, const settings_file *file, const char *name) {
    problem error;
    bool was_past = timeline_is_past(runs_play(lab->runs));
    bool is_used = session_use_settings_file(runs_chosen(lab->runs)->play, file, &error);
    runs_note_tuning(lab->runs, was_past);
    if (is_used)
        feedback_tell(lab->feedback, NOTICE_NEWS,
                      "Now tuned as %s. {restart} plays the scenario again that way.", name);
    else
        feedback_tell(lab->feedback, NOTICE_ERROR, "%s: %s", file->path, error.text);
}

void preset_use(lab_state *lab, int preset) {
    use_file(lab, &lab->presets[preset].file, lab->presets[preset].entry->name);
}

bool tuning_use_dropped_file(lab_state *lab, const char *path) {
    const char *name = path_file_name(path);
    disk_facts facts = disk_look(path);
    if (facts.kind != DISK_FILE || facts.size > MOST_DROPPED_BYTES) return false;
    settings_file file;
    problem_list warnings = {0};
    problem error;
    bool is_read = settings_file_load(&file, path, &warnings, &error);
    bool is_meant = strstr(name, ".settings.") ||
                    (is_read && warnings.count == 0 && file.setting_count + file.type_names.count > 0);
    if (is_meant && is_read) use_file(lab, &file, name);
    if (is_meant && !is_read) feedback_tell(lab->feedback, NOTICE_ERROR, "%s", error.text);
    if (is_meant) tell_warnings(lab, &warnings);
    settings_file_free(&file);
    return is_meant;
}

static double scenario_value(const scenario *plan, int setting) {
    double value = muster_setting_describe(setting)->initial;
    for (uint32_t i = 0; i < plan->setting_count; i++)
        if (plan->settings[i].setting == setting) value = plan->settings[i].value;
    return value;
}

// The command that puts one of the scenario's types back, if that would change it.
static bool type_reversion(const lab_state *lab, uint32_t index, muster_command *command) {
    const scenario *plan = lab->runs->plan;
    muster_type_def now;
    *command = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    command->block.type = session_type_id(runs_play(lab->runs), index);
    command->type = index == 0 ? plan->default_type : plan->types[index - 1];
    if (muster_type_read(runs_world(lab->runs), command->block.type, &now) != MUSTER_OK) return false;
    if (now.radius != command->type.radius && type_has_units(runs_world(lab->runs), command->block.type))
        command->type.radius = now.radius;
    return type_keys_differ(&now, &command->type);
}

bool tuning_is_the_scenarios(const lab_state *lab) {
    muster_command command;
    for (int setting = 0; setting < muster_setting_count(); setting++)
        if ((float)knob_value(lab, setting) != (float)scenario_value(lab->runs->plan, setting)) return false;
    for (uint32_t i = 0; i <= lab->runs->plan->first_types; i++)
        if (type_reversion(lab, i, &command)) return false;
    return true;
}

void tuning_revert(lab_state *lab) {
    muster_command command;
    for (int setting = 0; setting < muster_setting_count(); setting++)
        knob_set(lab, setting, scenario_value(lab->runs->plan, setting));
    for (uint32_t i = 0; i <= lab->runs->plan->first_types; i++)
        if (type_reversion(lab, i, &command)) runs_apply(lab->runs, &command, NULL);
}

void tuning_save(lab_state *lab) {
    export_file file;
    bool is_open = export_begin(&file, "settings file", "settings.json");
    if (is_open) session_write_settings_file(runs_play(lab->runs), file.output.stream);
    export_end(&file, is_open, lab->feedback);
}
