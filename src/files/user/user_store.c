// The user's folder. What it holds is in preferences.c, scores.c and match_results.c.
#include "files/user/store_state.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *find_folder(void) {
    const char *chosen = process_variable("MUSTER_USER");
    if (chosen) return strdup(chosen);
    char *data = process_user_data_folder(), *folder = data ? path_join(data, "muster") : NULL;
    free(data);
    return folder;
}

char *user_store_path(const user_store *store, const char *relative, bool creates, problem *error) {
    char *path = store->folder ? path_join(store->folder, relative) : NULL;
    if (!path)
        problem_set(error, "%s",
                    store->folder ? "out of memory" : "there is no user's folder: set HOME or MUSTER_USER");
    if (!path || !creates || disk_make_folders(path)) return path;
    problem_set(error, "%.*s: cannot be made: %s", (int)(path_file_name(path) - path), path,
                cause_words(errno));
    free(path);
    return NULL;
}

bool store_make_folder(const user_store *store, problem *error) {
    char *path = user_store_path(store, "", true, error);
    bool is_made = path != NULL;
    free(path);
    return is_made;
}

user_store *user_store_open(problem_list *messages) {
    user_store *store = calloc(1, sizeof *store);
    if (!store) return NULL;
    store->folder = find_folder();
    if (store_read_preferences(store, messages) && store_read_scores(store, messages) &&
        store_read_results(store, messages))
        return store;
    user_store_close(store);
    return NULL;
}

void user_store_close(user_store *store) {
    if (!store) return;
    for (uint32_t i = 0; i < store->recent_count; i++) free(store->recent[i]);
    cJSON_Delete(store->preferences);
    cJSON_Delete(store->unsaved);
    cJSON_Delete(store->usual);
    cJSON_Delete(store->scores);
    cJSON_Delete(store->results);
    free(store->folder);
    free(store);
}
