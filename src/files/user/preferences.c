// Preferences and recent files. A save lays what this window has changed over the file as it is by then.
#include "files/user/store_state.h"
#include "platform/disk.h"

#include <stdlib.h>
#include <string.h>

#define NUMBERS "numbers"
#define TEXTS "texts"
#define RECENT "recent"

// A preference of the wrong kind is only passed over, since a later version may know what it means.
static bool is_anything(const json_node *entry) {
    (void)entry;
    return true;
}

static bool is_text(const json_node *entry) {
    return cJSON_IsString(entry->item) || JSON_FAIL_MISMATCH(entry, "text in quotes");
}

static const store_section SECTIONS[] = {{NUMBERS, json_dictionary, is_anything},
                                         {TEXTS, json_dictionary, is_anything},
                                         {RECENT, json_list, is_text}};
static const store_format FORMAT = {"preferences.json", SECTIONS, sizeof SECTIONS / sizeof *SECTIONS, NULL};

bool store_read_preferences(user_store *store, problem_list *messages) {
    store->preferences = store_file_read(store->folder, &FORMAT, messages);
    store->unsaved = cJSON_CreateObject();
    store->usual = cJSON_CreateObject();
    const cJSON *recent = cJSON_GetObjectItem(store->preferences, RECENT);
    for (const cJSON *path = recent ? recent->child : NULL; path && store->recent_count < MOST_RECENT_FILES;
         path = path->next) {
        store->recent[store->recent_count] = strdup(path->valuestring);
        store->recent_count += store->recent[store->recent_count] != NULL;
    }
    return store->preferences && store->unsaved && store->usual;
}

// ---- Numbers and texts --------------------------------------------------------------------------------

static cJSON *text_item(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

// Puts a copy, or for a null removes the entry.
static bool apply(cJSON *root, const char *section, const char *key, const cJSON *value) {
    if (!cJSON_IsNull(value)) return store_put(root, section, key, cJSON_Duplicate(value, true));
    store_drop(root, section, key);
    return true;
}

static bool is_unchanged(const user_store *store, const char *section, const char *key, const cJSON *value) {
    const cJSON *old = store_get(store->preferences, section, key);
    if (!old && cJSON_IsNull(value)) return true;
    return cJSON_Compare(old ? old : store_get(store->usual, section, key), value, true);
}

// It takes the value, which may be NULL.
static bool set(user_store *store, const char *section, const char *key, cJSON *value) {
    bool is_set = value && (is_unchanged(store, section, key, value) ||
                            (store_put(store->unsaved, section, key, cJSON_Duplicate(value, true)) &&
                             apply(store->preferences, section, key, value)));
    cJSON_Delete(value);
    return is_set;
}

double user_store_number(const user_store *store, const char *key, double least, double most, double usual) {
    const cJSON *item = store_get(store->preferences, NUMBERS, key);
    if (!item) (void)store_put(store->usual, NUMBERS, key, cJSON_CreateNumber(usual));
    return item && cJSON_IsNumber(item) && item->valuedouble >= least && item->valuedouble <= most
               ? item->valuedouble
               : usual;
}

bool user_store_set_number(user_store *store, const char *key, double value) {
    return set(store, NUMBERS, key, cJSON_CreateNumber(value));
}

const char *user_store_text(const user_store *store, const char *key, const char *usual) {
    const cJSON *item = store_get(store->preferences, TEXTS, key);
    if (!item) (void)store_put(store->usual, TEXTS, key, text_item(usual));
    return item && cJSON_IsString(item) ? item->valuestring : usual;
}

bool user_store_has_text(const user_store *store, const char *key) {
    return store_get(store->preferences, TEXTS, key) != NULL;
}

bool user_store_set_text(user_store *store, const char *key, const char *text) {
    return set(store, TEXTS, key, text_item(text));
}

// ---- Recent files -------------------------------------------------------------------------------------

word_list user_store_recent_files(const user_store *store) {
    return (word_list){(const char *const *)store->recent, store->recent_count};
}

bool user_store_note_recent_file(user_store *store, const char *path) {
    char *full = disk_full_path(path);
    if (!full) return false;
    uint32_t at = 0; // of the entry that gives way: its own, a new one, or the oldest
    while (at < store->recent_count && at < MOST_RECENT_FILES - 1 && strcmp(store->recent[at], full) != 0)
        at++;
    if (at >= store->unsaved_recent_count) store->unsaved_recent_count++;
    if (at == store->recent_count)
        store->recent_count++;
    else
        free(store->recent[at]);
    for (; at > 0; at--) store->recent[at] = store->recent[at - 1];
    store->recent[0] = full;
    return true;
}

// ---- Saving -------------------------------------------------------------------------------------------

static bool merge_section(cJSON *file, const cJSON *own, const char *section) {
    const cJSON *entries = cJSON_GetObjectItem(own, section);
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next) {
        if (!apply(file, section, entry->string, entry)) return false;
    }
    return true;
}

// This window's come first, and then those of the file.
static bool merge_recent(cJSON *file, char *const *own, uint32_t own_count) {
    name_table paths = {0};
    uint32_t index;
    bool has_memory = true;
    for (uint32_t i = 0; i < own_count; i++) has_memory &= name_table_intern(&paths, own[i], &index);
    const cJSON *old = cJSON_GetObjectItem(file, RECENT);
    for (const cJSON *path = old ? old->child : NULL; path && paths.count < MOST_RECENT_FILES;
         path = path->next)
        has_memory &= name_table_intern(&paths, path->valuestring, &index);
    cJSON_DeleteItemFromObject(file, RECENT);
    cJSON *merged = cJSON_AddArrayToObject(file, RECENT);
    for (uint32_t i = 0; merged && i < paths.count; i++)
        has_memory &= cJSON_AddItemToArray(merged, cJSON_CreateString(paths.names[i])) != 0;
    name_table_free(&paths);
    return merged && has_memory;
}

// A file that has gone meanwhile gets all that this window knows.
static bool merge(const user_store *store, store_change *change) {
    const cJSON *own = change->is_new ? store->preferences : store->unsaved;
    return merge_section(change->json, own, NUMBERS) && merge_section(change->json, own, TEXTS) &&
           merge_recent(change->json, store->recent,
                        change->is_new ? store->recent_count : store->unsaved_recent_count);
}

bool user_store_save(user_store *store, problem *error) {
    if (!store_make_folder(store, error)) return false;
    store_change change;
    bool is_saved = store_change_begin(&change, store->folder, &FORMAT, error) &&
                    (merge(store, &change) || FAIL_NO_MEMORY(error)) && store_change_write(&change, error);
    store_change_end(&change);
    if (!is_saved) return false;
    cJSON_DeleteItemFromObject(store->unsaved, NUMBERS);
    cJSON_DeleteItemFromObject(store->unsaved, TEXTS);
    store->unsaved_recent_count = 0;
    return true;
}
