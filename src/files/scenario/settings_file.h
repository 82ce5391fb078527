// A settings file: settings and types' numbers, to lay over any scenario. A preset is a bundled one.
#ifndef FILES_SCENARIO_SETTINGS_FILE_H
#define FILES_SCENARIO_SETTINGS_FILE_H

#include "files/scenario/scenario.h"

#define EVERY_TYPE "*"
#define DEFAULT_TYPE "default"

typedef struct settings_file {
    char *path;
    scenario_setting *settings;
    uint32_t setting_count;
    name_table type_names; // may hold EVERY_TYPE and DEFAULT_TYPE
    type_change *types;    // one for each
} settings_file;

// `name` is a path, or a preset's name such as "heavy_column". Free it even if this fails.
bool settings_file_load(settings_file *file, const char *name, problem_list *warnings, problem *error);
void settings_file_free(settings_file *file);

// Whether the file at this path is one. That takes a whole reading of it.
bool settings_file_recognise(const char *path);

// Changes a type of this name as the file says. Returns whether that made a difference.
bool settings_file_tune_type(const settings_file *file, const char *name, muster_type_def *def);

// Loads one and lays it over a scenario, whose warnings it adds to.
bool scenario_use_settings_file(scenario *plan, const char *name, problem *error);

#endif
