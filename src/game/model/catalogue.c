// Lists the bundled folders, the user's, and the recent files.
#include "game/model/catalogue.h"

#include "files/scenario/scenario.h"
#include "files/user/saved_list.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <stdlib.h>
#include <string.h>

// A larger file goes by its name, since reading it would stall the browser.
#define MOST_TITLED_BYTES (4 << 20)

void catalogue_free(catalogue *library) {
    for (size_t i = 0; library->thumbnails && i < library->list.count; i++)
        canvas_free(&library->thumbnails[i]);
    free(library->thumbnails);
    bundle_list_free(&library->list);
    *library = (catalogue){0};
}

static bool add_recent(bundle_list *list, const char *path) {
    disk_facts file = disk_look(path);
    if (file.kind == DISK_NOTHING) return true;
    bundle_entry *entry = &list->entries[list->count++];
    entry->path = strdup(path);
    problem ignored; // opening it will say
    if (file.size > MOST_TITLED_BYTES ||
        !scenario_load_title(path, &entry->name, &entry->description, &entry->category, &ignored)) {
        entry->name = strdup(path_file_name(path));
        entry->description = NULL;
        entry->category = strdup("");
    }
    free(entry->description);
    entry->description = strdup(path);
    return entry->path && entry->name && entry->description && entry->category;
}

static bool list_recent(bundle_list *list, const user_store *store, problem *error) {
    word_list paths = user_store_recent_files(store);
    list->entries = calloc((size_t)paths.count + 1, sizeof *list->entries);
    if (!list->entries) return FAIL_NO_MEMORY(error);
    for (size_t i = 0; i < (size_t)paths.count; i++)
        if (!add_recent(list, paths.words[i])) return FAIL_NO_MEMORY(error);
    return true;
}

static bool list_kind(bundle_list *list, category kind, const user_store *store, problem *error) {
    if (kind == CATEGORY_SCENARIOS) return bundle_list_scenarios(list, error);
    if (kind == CATEGORY_TOUR) return bundle_list_lessons(list, error);
    if (kind == CATEGORY_CHALLENGES) return bundle_list_challenges(list, error);
    if (kind == CATEGORY_MAPS) return bundle_list_maps(list, error);
    if (!store) return true;
    if (kind == CATEGORY_RECENT) return list_recent(list, store, error);
    if (kind == CATEGORY_SAVED) return saved_list_read(list, store, error);
    char *folder = user_store_path(store, USER_SCENARIOS, false, error);
    bool is_listed =
        folder && bundle_list_folder(list, folder, error) && saved_list_add_runs(list, store, error);
    free(folder);
    return is_listed;
}

// Headings keep the order in which they first appear, and so do the entries of each.
static void gather_under_headings(bundle_list *list) {
    for (size_t end = 1; end < list->count; end++)
        for (size_t i = end; i < list->count; i++) {
            bundle_entry entry = list->entries[i];
            if (strcmp(entry.category, list->entries[end - 1].category) != 0) continue;
            memmove(&list->entries[end + 1], &list->entries[end], (i - end) * sizeof entry);
            list->entries[end] = entry;
            break;
        }
}

bool catalogue_load(catalogue *library, category kind, const user_store *store, problem *error) {
    catalogue fresh = {.kind = kind};
    bool is_listed = list_kind(&fresh.list, kind, store, error);
    if (is_listed) fresh.thumbnails = calloc(fresh.list.count + 1, sizeof *fresh.thumbnails);
    if (!fresh.thumbnails) {
        catalogue_free(&fresh);
        return is_listed && FAIL_NO_MEMORY(error);
    }
    if (category_has_headings(kind)) gather_under_headings(&fresh.list);
    catalogue_free(library);
    *library = fresh;
    return true;
}

int catalogue_find(const catalogue *library, const char *path) {
    for (size_t i = 0; i < library->list.count; i++)
        if (path_is_same_file(library->list.entries[i].path, path)) return (int)i;
    return -1;
}
