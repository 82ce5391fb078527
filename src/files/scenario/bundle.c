// Finding the files that come with the game, and listing its scenarios.
#include "files/scenario/bundle.h"

#include "files/scenario/scenario.h"
#include "files/text/names.h"
#include "files/text/text.h"
#include "platform/caseless.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Frees a path that leads nowhere.
static char *if_exists(char *path) {
    char *full = path ? disk_full_path(path) : NULL;
    free(path);
    return full;
}

// Beside the program, in a checkout above build/ or build/VARIANT/, or where an installation keeps data.
static char *find_near_program(const char *relative) {
    static const char *const folders[] = {".", "..", "../share/muster", "../.."};
    char *program = process_program_path();
    char *found = NULL;
    for (size_t i = 0; program && !found && i < sizeof folders / sizeof *folders; i++) {
        char *folder = path_beside(program, folders[i]);
        // Someone else's assets/ folder must not be taken for ours.
        char *mark = folder ? if_exists(path_join(folder, "scenarios/order.txt")) : NULL;
        if (mark) found = if_exists(path_join(folder, relative));
        free(mark);
        free(folder);
    }
    free(program);
    return found;
}

char *bundle_path(const char *relative, problem *error) {
    const char *chosen = process_variable("MUSTER_DATA");
    if (chosen) {
        char *path = if_exists(path_join(chosen, relative));
        if (!path) problem_set(error, "%s is not in %s, the folder that MUSTER_DATA names", relative, chosen);
        return path;
    }
    char *path = find_near_program(relative);
#ifdef MUSTER_SOURCE_FOLDER
    if (!path) path = if_exists(path_join(MUSTER_SOURCE_FOLDER, relative));
    if (!path) problem_set(error, "cannot find %s: set MUSTER_DATA to the folder that holds it", relative);
#else // a package for another machine. Explorer starts a program from inside a zip, without the rest
    if (!path) problem_set(error, "cannot find %s beside the program: unpack the whole zip first", relative);
#endif
    return path;
}

static bool is_scenario_name(const char *name) {
    const char *extension = strrchr(name, '.');
    return extension && strcasecmp(extension, ".json") == 0;
}

// Without an order.txt, the order is that of the file names.
static bool add_curated_names(name_table *names, const char *folder) {
    char *path = path_join(folder, "order.txt");
    if (!path) return false;
    text_file file;
    problem ignored;
    bool added = true;
    if (text_read(&file, path, NULL, &ignored)) {
        char *rest = NULL;
        for (char *line = strtok_r(file.text, "\n", &rest); line && added;
             line = strtok_r(NULL, "\n", &rest)) {
            uint32_t index;
            if (*line != '#') added = name_table_intern(names, line, &index);
        }
        text_free(&file);
    }
    free(path);
    return added;
}

static bool collect_names(name_table *names, const char *folder, problem *error) {
    disk_listing files;
    if (!disk_list(&files, folder))
        return FAIL(error, "%s: cannot be listed: %s", folder, cause_words(errno));
    bool added = add_curated_names(names, folder);
    for (uint32_t i = 0, index; added && i < files.count; i++)
        added = !is_scenario_name(files.names[i]) || name_table_intern(names, files.names[i], &index);
    disk_listing_free(&files);
    return added || FAIL_NO_MEMORY(error);
}

// A file that is named in order.txt and is not there is passed over. False for want of memory.
static bool add_entry(bundle_list *list, const char *folder, const char *file_name) {
    char *path = path_join(folder, file_name);
    if (!path) return false;
    if (!disk_has(path)) {
        free(path);
        return true;
    }
    bundle_entry *entry = &list->entries[list->count++];
    entry->path = path;
    problem trouble;
    if (scenario_load_title(path, &entry->name, &entry->description, &entry->category, &trouble)) return true;
    entry->name = path_stem(path);
    entry->description = strdup(trouble.text);
    entry->category = strdup("");
    return entry->name && entry->description && entry->category;
}

static bool add_entries(bundle_list *list, const char *folder, const name_table *names, problem *error) {
    list->entries = calloc((size_t)names->count + 1, sizeof *list->entries);
    bool added = list->entries != NULL;
    for (uint32_t i = 0; added && i < names->count; i++) added = add_entry(list, folder, names->names[i]);
    return added || FAIL_NO_MEMORY(error);
}

bool bundle_list_folder(bundle_list *list, const char *folder, problem *error) {
    *list = (bundle_list){0};
    if (!disk_has(folder)) return true;
    name_table names = {0};
    bool listed = collect_names(&names, folder, error) && add_entries(list, folder, &names, error);
    name_table_free(&names);
    if (!listed) bundle_list_free(list);
    return listed;
}

static bool list_folder(bundle_list *list, const char *relative, problem *error) {
    *list = (bundle_list){0};
    char *folder = bundle_path(relative, error);
    bool listed = folder && bundle_list_folder(list, folder, error);
    free(folder);
    return listed;
}

bool bundle_list_lessons(bundle_list *list, problem *error) {
    return list_folder(list, "lessons", error);
}

bool bundle_list_challenges(bundle_list *list, problem *error) {
    return list_folder(list, "challenges", error);
}

bool bundle_list_maps(bundle_list *list, problem *error) {
    return list_folder(list, "maps", error);
}

bool bundle_list_scenarios(bundle_list *list, problem *error) {
    return list_folder(list, "scenarios", error);
}

bool bundle_list_presets(bundle_list *list, problem *error) {
    return list_folder(list, BUNDLE_PRESETS, error);
}

void bundle_list_free(bundle_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->entries[i].path);
        free(list->entries[i].name);
        free(list->entries[i].description);
        free(list->entries[i].category);
    }
    free(list->entries);
    *list = (bundle_list){0};
}
