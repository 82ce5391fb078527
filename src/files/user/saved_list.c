// Lists and names saved games and runs. Their numbers give their order, since a clock may be put back.
#include "files/user/saved_list.h"

#include "files/text/grow.h"
#include "files/text/utf8.h"
#include "files/user/saved_game.h"
#include "platform/cause.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SAVED_ON "Saved on "

enum { LONGEST_NAME = 80, LONGEST_DATE = 64, MOST_DIGITS = 9, MINUTE = 60 };

// Files of one folder with one ending. The kinds that share a folder share their numbers.
typedef struct saved_kind {
    const char *ending, *heading;
} saved_kind;

typedef struct saved_folder {
    const char *name;
    saved_kind kinds[2];
} saved_folder;

static const saved_folder GAMES = {USER_SAVES, {{SAVED_GAME_ENDING, ""}}};
static const saved_folder RUNS = {USER_RUNS,
                                  {{REPLAY_ENDING, "Replays"}, {SCENARIO_ENDING, "Runs saved as scenarios"}}};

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

static bool add_entry(bundle_list *list, uint32_t *capacity, const char *folder, const char *name,
                      const char *heading) {
    bundle_entry *entries = grow_array(list->entries, capacity, list->count + 1, sizeof *entries);
    if (!entries) return false;
    list->entries = entries;
    bundle_entry *entry = &entries[list->count++];
    *entry =
        (bundle_entry){path_join(folder, name), path_stem(name), calloc(1, LONGEST_DATE), strdup(heading)};
    if (!entry->path || !entry->name || !entry->description || !entry->category) return false;
    disk_facts file = disk_look(entry->path);
    char date[LONGEST_DATE - sizeof SAVED_ON];
    if (file.kind != DISK_NOTHING && clock_local_date(file.written, date, sizeof date))
        (void)snprintf(entry->description, LONGEST_DATE, SAVED_ON "%s", date);
    return true;
}

// NULL for a file of no kind that belongs there.
static const char *heading_of(const saved_folder *place, const char *name) {
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < sizeof place->kinds / sizeof *place->kinds; i++)
        if (place->kinds[i].ending && strcmp(dot, place->kinds[i].ending) == 0)
            return place->kinds[i].heading;
    return NULL;
}

static bool add_folder(bundle_list *list, const saved_folder *place, const user_store *store,
                       problem *error) {
    char *folder = user_store_path(store, place->name, false, error);
    if (!folder) return false;
    disk_listing files;
    bool is_listed = disk_list(&files, folder) || errno == ENOENT ||
                     FAIL(error, "%s: cannot be read: %s", folder, cause_words(errno));
    size_t first = list->count;
    uint32_t capacity = (uint32_t)first;
    for (uint32_t i = 0; is_listed && i < files.count; i++) {
        const char *heading = heading_of(place, files.names[i]);
        is_listed =
            !heading || add_entry(list, &capacity, folder, files.names[i], heading) || FAIL_NO_MEMORY(error);
    }
    disk_listing_free(&files);
    free(folder);
    if (is_listed && list->count > first)
        qsort(list->entries + first, list->count - first, sizeof *list->entries, latest_first);
    return is_listed;
}

bool saved_list_read(bundle_list *list, const user_store *store, problem *error) {
    *list = (bundle_list){0};
    return add_folder(list, &GAMES, store, error);
}

bool saved_list_add_runs(bundle_list *list, const user_store *store, problem *error) {
    return add_folder(list, &RUNS, store, error);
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

static char *next_path(const saved_folder *place, const user_store *store, const char *name, uint32_t tick,
                       const char *ending, problem *error) {
    bundle_list list = {0};
    bool is_listed = add_folder(&list, place, store, error);
    unsigned long number = 1 + (is_listed && list.count ? number_of(list.entries[0].path) : 0);
    bundle_list_free(&list);
    char safe[LONGEST_NAME + 1];
    copy_safely(safe, name);
    uint32_t seconds = tick / MUSTER_TICKS_PER_SECOND;
    problem relative;
    problem_set(&relative, "%s%lu %s at %um%02us%s", place->name, number, safe, seconds / MINUTE,
                seconds % MINUTE, ending);
    return is_listed ? user_store_path(store, relative.text, true, error) : NULL;
}

char *saved_list_next_path(const user_store *store, const char *name, uint32_t tick, problem *error) {
    return next_path(&GAMES, store, name, tick, SAVED_GAME_ENDING, error);
}

char *saved_list_next_run_path(const user_store *store, const char *name, uint32_t tick, const char *ending,
                               problem *error) {
    return next_path(&RUNS, store, name, tick, ending, error);
}
