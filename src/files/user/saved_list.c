// Lists and names saved games. Their numbers give their order, since a clock may be put back.
#include "files/user/saved_list.h"

#include "files/text/grow.h"
#include "files/text/utf8.h"
#include "files/user/saved_game.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SAVED_ON "Saved on "

enum { LONGEST_NAME = 80, LONGEST_DATE = 64, MOST_DIGITS = 9, MINUTE = 60 };

// 0 for a file that the user has named.
static unsigned long number_of(const char *path) {
    const char *name = path_file_name(path);
    return strspn(name, "0123456789") <= MOST_DIGITS && *name != '-' ? strtoul(name, NULL, 10) : 0;
}

static int latest_first(const void *left, const void *right) {
    const bundle_entry *a = left, *b = right;
    unsigned long first = number_of(a->path), second = number_of(b->path);
    return first != second ? (first < second) - (first > second) : strcmp(a->path, b->path);
}

static bool add_entry(bundle_list *list, uint32_t *capacity, const char *folder, const char *name) {
    bundle_entry *entries = grow_array(list->entries, capacity, list->count + 1, sizeof *entries);
    if (!entries) return false;
    list->entries = entries;
    bundle_entry *entry = &entries[list->count++];
    *entry = (bundle_entry){path_join(folder, name), path_stem(name), calloc(1, LONGEST_DATE), strdup("")};
    if (!entry->path || !entry->name || !entry->description || !entry->category) return false;
    disk_facts file = disk_look(entry->path);
    char date[LONGEST_DATE - sizeof SAVED_ON];
    if (file.kind != DISK_NOTHING && clock_local_date(file.written, date, sizeof date))
        (void)snprintf(entry->description, LONGEST_DATE, SAVED_ON "%s", date);
    return true;
}

static bool has_the_ending(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, SAVED_GAME_ENDING) == 0;
}

bool saved_list_read(bundle_list *list, const user_store *store, problem *error) {
    *list = (bundle_list){0};
    char *folder = user_store_path(store, USER_SAVES, false, error);
    if (!folder) return false;
    disk_listing files;
    bool is_listed = disk_list(&files, folder) || errno == ENOENT ||
                     FAIL(error, "%s: cannot be read: %s", folder, strerror(errno));
    uint32_t capacity = 0;
    for (uint32_t i = 0; is_listed && i < files.count; i++)
        is_listed = !has_the_ending(files.names[i]) || add_entry(list, &capacity, folder, files.names[i]) ||
                    FAIL_NO_MEMORY(error);
    disk_listing_free(&files);
    free(folder);
    if (is_listed && list->count) qsort(list->entries, list->count, sizeof *list->entries, latest_first);
    return is_listed;
}

// Whole characters, and none that some file system forbids.
static void copy_safely(char *safe, const char *name) {
    size_t length = 0;
    for (size_t size;
         *name && (size = utf8_sequence_length(name, strlen(name))) && length + size <= LONGEST_NAME;
         name += size) {
        memcpy(safe + length, name, size);
        if ((unsigned char)*name < ' ' || strchr("/\\:*?\"<>|", *name)) safe[length] = '_';
        length += size;
    }
    safe[length] = 0;
}

char *saved_list_next_path(const user_store *store, const char *name, uint32_t tick, problem *error) {
    bundle_list list;
    bool is_listed = saved_list_read(&list, store, error);
    unsigned long number = 1 + (is_listed && list.count ? number_of(list.entries[0].path) : 0);
    bundle_list_free(&list);
    char safe[LONGEST_NAME + 1];
    copy_safely(safe, name);
    uint32_t seconds = tick / MUSTER_TICKS_PER_SECOND;
    problem relative;
    problem_set(&relative, USER_SAVES "%lu %s at %um%02us" SAVED_GAME_ENDING, number, safe, seconds / MINUTE,
                seconds % MINUTE);
    return is_listed ? user_store_path(store, relative.text, true, error) : NULL;
}
