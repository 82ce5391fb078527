// The user's folder, and the preferences and recent files in it. Scores are in user_scores.c.
#include "files/user/user_store_state.h"

#include "files/json/json_writer.h"
#include "files/map/document.h"
#include "files/output/output.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STORE_VERSION = 1, MOST_SET_ASIDE = 1000 };

// ---- The folder ---------------------------------------------------------------------------------------

static char *find_folder(void) {
    const char *chosen = getenv("MUSTER_USER"), *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (chosen && *chosen) return strdup(chosen);
    if (data && *data == '/') return path_join(data, "muster");
    return home && *home ? path_join(home, ".local/share/muster") : NULL;
}

static bool make_folders(char *path, problem *error) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        bool made = mkdir(path, 0777) == 0 || errno == EEXIST ||
                    FAIL(error, "%s: cannot be made: %s", path, strerror(errno));
        *slash = '/';
        if (!made) return false;
    }
    return true;
}

char *user_store_path(const user_store *store, const char *relative, bool creates, problem *error) {
    char *path = store->folder ? path_join(store->folder, relative) : NULL;
    if (!path)
        problem_set(error, "%s",
                    store->folder ? "out of memory" : "there is no user's folder: set HOME or MUSTER_USER");
    if (!path || !creates || make_folders(path, error)) return path;
    free(path);
    return NULL;
}

// ---- Its files ----------------------------------------------------------------------------------------

// It takes the first free number, so nothing that was set aside earlier is replaced.
static bool set_aside(const char *path, const problem *cause, problem_list *messages) {
    for (int number = 1; number <= MOST_SET_ASIDE; number++) {
        problem aside;
        problem_set(&aside, "%s.damaged-%d", path_file_name(path), number);
        char *target = path_beside(path, aside.text);
        bool is_taken = target && access(target, F_OK) == 0,
             moved = target && !is_taken && rename(path, target) == 0;
        free(target);
        if (is_taken) continue;
        if (!moved) break;
        problem_list_add(messages, "%s. It is set aside as %s", cause->text, aside.text);
        return true;
    }
    problem_list_add(messages, "%s. It cannot be set aside, so nothing will be saved to it", cause->text);
    return false;
}

static void load(user_store *store, store_file *file, bool (*check)(const json_node *root),
                 problem_list *messages) {
    problem cause;
    char *path = user_store_path(store, file->name, false, &cause);
    if (path && access(path, F_OK) == 0) {
        document opened;
        double version = 0;
        bool read = document_open(&opened, path, NULL, &cause) &&
                    (opened.json || JSON_FAIL(&opened.root, "is not JSON")) &&
                    json_required(MEMBER(&opened.root, "version")) &&
                    json_whole(MEMBER(&opened.root, "version"), 1, INT32_MAX, &version);
        if (read && version > STORE_VERSION) {
            problem_list_add(messages, "%s: is from a newer Muster, so it is neither read nor changed", path);
            file->is_locked = true;
        } else if (read && check(&opened.root)) {
            file->json = opened.json;
            opened.json = NULL;
        } else {
            file->is_locked = !set_aside(path, &cause, messages);
        }
        document_close(&opened);
    }
    free(path);
    if (!file->json) file->json = cJSON_CreateObject();
}

bool store_put(cJSON *object, const char *key, cJSON *item) {
    bool put = item && (cJSON_GetObjectItemCaseSensitive(object, key)
                            ? cJSON_ReplaceItemInObjectCaseSensitive(object, key, item)
                            : cJSON_AddItemToObject(object, key, item));
    if (!put) cJSON_Delete(item);
    return put;
}

cJSON *store_section(const store_file *file, const char *key) {
    cJSON *section = cJSON_GetObjectItem(file->json, key);
    if (cJSON_IsObject(section)) return section;
    cJSON_DeleteItemFromObject(file->json, key);
    return cJSON_AddObjectToObject(file->json, key);
}

// Keys that this version does not know are written back as they were.
bool store_write(const user_store *store, const store_file *file, problem *error) {
    char *path = user_store_path(store, file->name, true, error);
    if (!path) return false;
    output_file output;
    bool is_open = (!file->is_locked || FAIL(error, "%s: is not this version's to change", path)) &&
                   output_open(&output, path, error);
    free(path);
    if (!is_open) return false;
    json_writer out = {.stream = output.stream};
    json_begin(&out, NULL, JSON_OBJECT);
    json_put_whole(&out, "version", STORE_VERSION);
    for (const cJSON *part = file->json->child; part; part = part->next) {
        if (part != cJSON_GetObjectItem(file->json, "version")) json_put_tree(&out, part->string, part);
    }
    json_end(&out);
    return output_commit(&output, error);
}

// ---- Preferences --------------------------------------------------------------------------------------

static bool check_preferences(const json_node *root) {
    json_node recent = json_member(root, "recent");
    bool sound = json_dictionary(MEMBER(root, "numbers")) && json_list(&recent);
    const char *path;
    for (json_node entry = json_first(&recent); sound && entry.item; json_next(&entry))
        sound = json_text(&entry, &path);
    return sound;
}

user_store *user_store_open(problem_list *messages) {
    user_store *store = calloc(1, sizeof *store);
    if (!store) return NULL;
    *store = (user_store){find_folder(), {.name = "preferences.json"}, .scores = {.name = "scores.json"}};
    load(store, &store->preferences, check_preferences, messages);
    load(store, &store->scores, store_check_scores, messages);
    if (!store->preferences.json || !store->scores.json) {
        user_store_close(store);
        return NULL;
    }
    const cJSON *recent = cJSON_GetObjectItem(store->preferences.json, "recent");
    for (const cJSON *path = recent ? recent->child : NULL; path && store->recent_count < MOST_RECENT_FILES;
         path = path->next) {
        store->recent[store->recent_count] = strdup(path->valuestring);
        store->recent_count += store->recent[store->recent_count] != NULL;
    }
    return store;
}

void user_store_close(user_store *store) {
    if (!store) return;
    for (uint32_t i = 0; i < store->recent_count; i++) free(store->recent[i]);
    cJSON_Delete(store->preferences.json);
    cJSON_Delete(store->scores.json);
    free(store->folder);
    free(store);
}

double user_store_number(const user_store *store, const char *key, double least, double most, double usual) {
    const cJSON *item =
        cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(store->preferences.json, "numbers"), key);
    return item && cJSON_IsNumber(item) && item->valuedouble >= least && item->valuedouble <= most
               ? item->valuedouble
               : usual;
}

bool user_store_set_number(user_store *store, const char *key, double value) {
    return store_put(store_section(&store->preferences, "numbers"), key, cJSON_CreateNumber(value));
}

word_list user_store_recent_files(const user_store *store) {
    return (word_list){(const char *const *)store->recent, store->recent_count};
}

bool user_store_note_recent_file(user_store *store, const char *path) {
    char *full = realpath(path, NULL);
    if (!full) return false;
    uint32_t at = 0; // of the entry that gives way: its own, a new one, or the oldest
    while (at < store->recent_count && at < MOST_RECENT_FILES - 1 && strcmp(store->recent[at], full) != 0)
        at++;
    if (at == store->recent_count)
        store->recent_count++;
    else
        free(store->recent[at]);
    for (; at > 0; at--) store->recent[at] = store->recent[at - 1];
    store->recent[0] = full;
    return true;
}

bool user_store_save(user_store *store, problem *error) {
    word_list recent = user_store_recent_files(store);
    cJSON_DeleteItemFromObject(store->preferences.json, "recent");
    return (store_put(store->preferences.json, "recent",
                      cJSON_CreateStringArray(recent.words, (int)recent.count)) ||
            FAIL_NO_MEMORY(error)) &&
           store_write(store, &store->preferences, error);
}
