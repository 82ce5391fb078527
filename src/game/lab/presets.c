// Lays settings files over the running world, takes them off again, and writes one.
#include "game/lab/presets.h"
#include "platform/paths.h"

#include "game/keepsakes.h"
#include "game/lab/knobs.h"
#include "game/orders.h"
#include "play/tuning_files.h"

#include <string.h>
#include <sys/stat.h>

#define MOST_DROPPED_BYTES (1 << 18) // a larger file is a map or a scenario, and is not worth reading twice

static void tell_warnings(app *game, const problem_list *warnings) {
    if (warnings->count > 0) app_tell(game, NOTICE_WARNING, "%s", warnings->items[0].text);
}

int presets_load(app *game) {
    lab_state *lab = &game->lab;
    problem error;
    if (lab->has_read_presets) return lab->preset_count;
    lab->has_read_presets = true;
    if (!bundle_list_presets(&lab->preset_list, &error)) app_tell(game, NOTICE_ERROR, "%s", error.text);
    for (size_t i = 0; i < lab->preset_list.count && lab->preset_count < MOST_PRESETS; i++) {
        loaded_preset next = {.entry = &lab->preset_list.entries[i]};
        problem_list warnings = {0};
        if (settings_file_load(&next.file, next.entry->path, &warnings, &error)) {
            lab->presets[lab->preset_count++] = next;
        } else {
            app_tell(game, NOTICE_ERROR, "%s", error.text);
            settings_file_free(&next.file);
        }
        tell_warnings(game, &warnings);
    }
    return lab->preset_count;
}

void presets_free(lab_state *lab) {
    for (int i = 0; i < lab->preset_count; i++) settings_file_free(&lab->presets[i].file);
    bundle_list_free(&lab->preset_list);
}

bool preset_is_in_force(const app *game, int preset) {
    const settings_file *file = &game->lab.presets[preset].file;
    const session *play = game->shown.play;
    for (uint32_t i = 0; i < file->setting_count; i++)
        if ((float)knob_value(game, file->settings[i].setting) != (float)file->settings[i].value)
            return false;
    for (uint32_t i = 0; i < session_type_count(play); i++) {
        muster_type_def def;
        if (muster_type_read(app_world(game), session_type_id(play, i), &def) == MUSTER_OK &&
            settings_file_tune_type(file, session_type_name(play, i), &def))
            return false;
    }
    return true;
}

static void use_file(app *game, const settings_file *file, const char *name) {
    problem error;
    order_take_over(game);
    if (session_use_settings_file(game->shown.play, file, &error))
        app_tell(game, NOTICE_NEWS, "Now tuned as %s. R plays the scenario again that way.", name);
    else
        app_tell(game, NOTICE_ERROR, "%s: %s", file->path, error.text);
}

void preset_use(app *game, int preset) {
    use_file(game, &game->lab.presets[preset].file, game->lab.presets[preset].entry->name);
}

bool tuning_use_dropped_file(app *game, const char *path) {
    const char *name = path_file_name(path);
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > MOST_DROPPED_BYTES)
        return false;
    settings_file file;
    problem_list warnings = {0};
    problem error;
    bool is_read = settings_file_load(&file, path, &warnings, &error);
    bool is_meant = strstr(name, ".settings.") ||
                    (is_read && warnings.count == 0 && file.setting_count + file.type_names.count > 0);
    if (is_meant && is_read) use_file(game, &file, name);
    if (is_meant && !is_read) app_tell(game, NOTICE_ERROR, "%s", error.text);
    if (is_meant) tell_warnings(game, &warnings);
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
static bool type_reversion(const app *game, uint32_t index, muster_command *command) {
    const scenario *plan = game->shown.plan;
    muster_type_def now;
    *command = muster_command_default(MUSTER_DO_CHANGE_TYPE);
    command->block.type = session_type_id(game->shown.play, index);
    command->type = index == 0 ? plan->default_type : plan->types[index - 1];
    if (muster_type_read(app_world(game), command->block.type, &now) != MUSTER_OK) return false;
    if (now.radius != command->type.radius && type_has_units(app_world(game), command->block.type))
        command->type.radius = now.radius;
    return type_keys_differ(&now, &command->type);
}

bool tuning_is_the_scenarios(const app *game) {
    muster_command command;
    for (int setting = 0; setting < muster_setting_count(); setting++)
        if ((float)knob_value(game, setting) != (float)scenario_value(game->shown.plan, setting))
            return false;
    for (uint32_t i = 0; i <= game->shown.plan->first_types; i++)
        if (type_reversion(game, i, &command)) return false;
    return true;
}

void tuning_revert(app *game, int unused) {
    (void)unused;
    muster_command command;
    for (int setting = 0; setting < muster_setting_count(); setting++)
        knob_set(game, setting, scenario_value(game->shown.plan, setting));
    for (uint32_t i = 0; i <= game->shown.plan->first_types; i++)
        if (type_reversion(game, i, &command)) order_apply(game, &command, NULL);
}

static bool write_tuning(app *game, FILE *stream, problem *error) {
    (void)error;
    session_write_settings_file(game->shown.play, stream);
    return true;
}

void tuning_save(app *game, int unused) {
    (void)unused;
    save_numbered(game, "settings file", "settings.json", write_tuning);
}
