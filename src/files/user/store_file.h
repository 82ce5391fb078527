// One JSON file of the user's folder, which other windows change too, and a person may have damaged.
#ifndef FILES_USER_STORE_FILE_H
#define FILES_USER_STORE_FILE_H

#include "files/json/json.h"
#include "platform/lock.h"

// An object or a list at the top of the file, whose entries stand or fall one by one.
typedef struct store_section {
    const char *key;
    bool (*check_form)(const json_node *section);
    bool (*check_entry)(const json_node *entry);
} store_section;

typedef struct store_format {
    const char *name;
    const store_section *sections;
    size_t section_count;
    const char *section_by_line; // the one that is written with an entry on each line, if any
} store_format;

// All that is sound in the file; empty if there is none. `folder` may be NULL. NULL for want of memory.
cJSON *store_file_read(const char *folder, const store_format *format, problem_list *messages);

// A change holds the folder's lock from the reading to the writing, so it loses no other window's.
typedef struct store_change {
    cJSON *json; // the file as it is now, to be edited
    bool is_new; // there was no file, or nothing sound in it
    char *path;
    folder_lock lock;
} store_change;

// The folder must exist. End the change even if this fails.
bool store_change_begin(store_change *change, const char *folder, const store_format *format, problem *error);
bool store_change_write(const store_change *change, problem *error);
void store_change_end(store_change *change);

// An entry of an object section, by its exact key. NULL if there is none.
const cJSON *store_get(const cJSON *root, const char *section, const char *key);

// Adds or replaces one. It takes the item, which may be NULL. False for want of memory.
bool store_put(cJSON *root, const char *section, const char *key, cJSON *item);
void store_drop(cJSON *root, const char *section, const char *key);

#endif
