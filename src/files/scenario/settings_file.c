// Reading a settings file, and laying it over a scenario.
#include "files/scenario/settings_file.h"

#include "files/map/document.h"
#include "files/scenario/bundle.h"
#include "files/scenario/scenario_reader.h"
#include "platform/caseless.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

static void name_presets(const char *name, problem *error) {
    bundle_list presets;
    name_table names = {0};
    bool listed = bundle_list_presets(&presets, error);
    for (size_t i = 0; listed && i < presets.count; i++) {
        char *stem = path_stem(presets.entries[i].path);
        uint32_t index;
        listed = stem && name_table_intern(&names, stem, &index);
        free(stem);
    }
    problem_set(error, "%s: is no file, and no preset: those are %s", name, name_table_listing(&names).text);
    name_table_free(&names);
    bundle_list_free(&presets);
}

// The caller frees it. A file of that name comes before a preset. NULL on failure.
static char *locate(const char *name, problem *error) {
    problem_set(error, "%s: out of memory", name);
    if (disk_has(name) || strpbrk(name, "/.")) return strdup(name);
    problem relative;
    problem_set(&relative, BUNDLE_PRESETS "/%s.json", name);
    char *preset = bundle_path(relative.text, error);
    if (!preset) name_presets(name, error);
    return preset;
}

static bool read_type(settings_file *file, const json_node *node) {
    static const char *const keys[] = {TYPE_KEYS}, *const fixed[] = {BODY_TYPE_KEYS, TRAIT_KEYS};
    uint32_t count = file->type_names.count, index;
    if (!name_table_intern(&file->type_names, node->key, &index)) return JSON_FAIL_NO_MEMORY(node);
    if (index != count) return JSON_FAIL(node, "is given twice");
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++) {
        if (json_has(node, fixed[i]))
            json_warn(MEMBER(node, fixed[i]), "is the scenario's to give, and is ignored here");
    }
    return json_object(node, WORDS(keys)) &&
           type_change_read(node, TYPE_KEY_FIRST_TUNABLE, &file->types[index]);
}

static bool read_file(settings_file *file, const document *opened) {
    static const char *const keys[] = {DOCUMENT_KEYS, "settings", "types"};
    const json_node *root = &opened->root;
    if (opened->kind != DOCUMENT_SETTINGS)
        return JSON_FAIL(root, "is no settings file, which has \"settings\" or \"types\", and no map");
    json_node types = json_member(root, "types");
    if (!document_check_version(root) || !json_object(root, WORDS(keys)) || !json_dictionary(&types) ||
        !scenario_read_settings(MEMBER(root, "settings"), &file->settings, &file->setting_count))
        return false;
    file->types = json_allocate_entries(&types, sizeof *file->types);
    if (!file->types) return false;
    for (json_node entry = json_first(&types); entry.item; json_next(&entry)) {
        if (!read_type(file, &entry)) return false;
    }
    return true;
}

bool settings_file_load(settings_file *file, const char *name, problem_list *warnings, problem *error) {
    *file = (settings_file){.path = locate(name, error)};
    if (!file->path) return false;
    document opened;
    bool read = document_open(&opened, file->path, warnings, error) && read_file(file, &opened);
    document_close(&opened);
    return read;
}

bool settings_file_recognise(const char *path) {
    document opened;
    problem ignored;
    bool is_one = document_open(&opened, path, NULL, &ignored) && opened.kind == DOCUMENT_SETTINGS;
    document_close(&opened);
    return is_one;
}

void settings_file_free(settings_file *file) {
    free(file->path);
    free(file->settings);
    free(file->types);
    name_table_free(&file->type_names);
    *file = (settings_file){0};
}

bool settings_file_tune_type(const settings_file *file, const char *name, muster_type_def *def) {
    muster_type_def before = *def;
    uint32_t index;
    if (name_table_find(&file->type_names, EVERY_TYPE, &index)) type_change_apply(&file->types[index], def);
    if (name_table_match(&file->type_names, name, &index)) type_change_apply(&file->types[index], def);
    return type_keys_differ(&before, def);
}

static void warn_of_unknown_types(scenario *plan, const settings_file *file) {
    for (uint32_t i = 0, index; i < file->type_names.count; i++) {
        const char *name = file->type_names.names[i];
        if (strcmp(name, EVERY_TYPE) == 0 || strcasecmp(name, DEFAULT_TYPE) == 0 ||
            name_table_match(&plan->type_names, name, &index))
            continue;
        problem_list_add(&plan->warnings, "%s: types.%.60s: is ignored, because %s has no such type",
                         file->path, name, plan->path);
    }
}

static bool lay_over(scenario *plan, const settings_file *file) {
    for (uint32_t i = 0; i < file->setting_count; i++) {
        if (!scenario_put_setting(file->settings[i], &plan->settings, &plan->setting_count)) return false;
    }
    settings_file_tune_type(file, DEFAULT_TYPE, &plan->default_type);
    for (uint32_t i = 0; i < plan->type_names.count; i++)
        settings_file_tune_type(file, plan->type_names.names[i], &plan->types[i]);
    warn_of_unknown_types(plan, file);
    uint32_t source;
    return name_table_intern(&plan->map.sources, file->path, &source);
}

bool scenario_use_settings_file(scenario *plan, const char *name, problem *error) {
    settings_file file;
    bool used = settings_file_load(&file, name, &plan->warnings, error) &&
                (lay_over(plan, &file) || FAIL(error, "%s: out of memory", name));
    settings_file_free(&file);
    return used;
}
