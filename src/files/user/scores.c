// Best scores, and their replays.
#include "files/output/output.h"
#include "files/scenario/bundle.h"
#include "files/user/store_state.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define LEVELS "levels"

static bool read_score(const json_node *node, best_score *best) {
    return json_dictionary(node) && json_required(MEMBER(node, "stars")) &&
           json_count(MEMBER(node, "stars"), 1, 3, &best->stars) && json_required(MEMBER(node, "ticks")) &&
           json_count(MEMBER(node, "ticks"), 0, UINT32_MAX, &best->ticks) &&
           json_count(MEMBER(node, "orders"), 0, UINT32_MAX, &best->orders);
}

static bool is_score(const json_node *entry) {
    return read_score(entry, &(best_score){0});
}

static const store_section SECTION = {LEVELS, json_dictionary, is_score};
static const store_format FORMAT = {"scores.json", &SECTION, 1, LEVELS};

bool store_read_scores(user_store *store, problem_list *messages) {
    store->scores = store_file_read(store->folder, &FORMAT, messages);
    return store->scores != NULL;
}

static best_score score_under(const cJSON *scores, const char *key) {
    problem ignored;
    json_source source = {key, &ignored, NULL};
    json_node entry = json_root(&source, store_get(scores, LEVELS, key));
    best_score best = {0};
    return entry.item && read_score(&entry, &best) ? best : (best_score){0};
}

// A bundled level goes by its path within the bundle, and any other by its full path.
static problem key_of(const char *level) {
    problem key;
    char *full = disk_full_path(level), *bundle = bundle_path(".", &key);
    size_t length = bundle ? strlen(bundle) : 0;
    bool is_bundled = full && bundle && strncmp(full, bundle, length) == 0 && full[length] == '/';
    problem_set(&key, "%s", is_bundled ? full + length + 1 : full ? full : level);
    free(bundle);
    free(full);
    return key;
}

// The hash keeps apart two levels with one file name.
static char *replay_path(const user_store *store, const problem *key, bool creates, problem *error) {
    const char *name = path_file_name(key->text);
    size_t length = strcspn(name, ".");
    problem relative;
    problem_set(&relative, "replays/%.*s-%08" PRIx32 ".replay", length < 80 ? (int)length : 80, name,
                XXH32(key->text, strlen(key->text), 0));
    char *path = user_store_path(store, relative.text, creates, error);
    // A character that was cut in two has become '?', which Windows refuses. A file of that name keeps it.
    if (path && !disk_has(path)) {
        for (char *mark = path + strlen(path) - strlen(relative.text); (mark = strchr(mark, '?'));)
            *mark = '_';
    }
    return path;
}

best_score user_store_best(const user_store *store, const char *level) {
    return score_under(store->scores, key_of(level).text);
}

char *user_store_best_replay(const user_store *store, const char *level) {
    problem key = key_of(level), ignored;
    char *path = user_store_best(store, level).stars ? replay_path(store, &key, false, &ignored) : NULL;
    if (path && disk_has(path)) return path;
    free(path);
    return NULL;
}

static bool is_better(best_score a, best_score b) {
    if (a.stars != b.stars) return a.stars > b.stars;
    return a.ticks != b.ticks ? a.ticks < b.ticks : a.orders < b.orders;
}

static bool note_score(user_store *store, const problem *key, best_score result) {
    cJSON *entry = cJSON_CreateObject();
    if (cJSON_AddNumberToObject(entry, "stars", result.stars) &&
        cJSON_AddNumberToObject(entry, "ticks", result.ticks) &&
        cJSON_AddNumberToObject(entry, "orders", result.orders))
        return store_put(store->scores, LEVELS, key->text, entry);
    cJSON_Delete(entry);
    return false;
}

// Gives `into` each score that is better in `from`.
static bool merge_scores(cJSON *into, const cJSON *from) {
    const cJSON *levels = cJSON_GetObjectItem(from, LEVELS);
    for (const cJSON *entry = levels ? levels->child : NULL; entry; entry = entry->next) {
        const char *key = entry->string;
        if (is_better(score_under(from, key), score_under(into, key)) &&
            !store_put(into, LEVELS, key, cJSON_Duplicate(store_get(from, LEVELS, key), true)))
            return false;
    }
    return true;
}

// The old replay is replaced last, once the new one is whole and its score is safe.
static bool write_with_replay(const store_change *change, const char *path, replay_source *write_replay,
                              const void *context, problem *error) {
    if (!write_replay) {
        bool kept = store_change_write(change, error);
        if (kept) (void)disk_remove(path); // it is of a worse run, and there may be none
        return kept;
    }
    output_file replay;
    bool saved = output_open(&replay, path, error) && write_replay(context, replay.stream, error) &&
                 output_finish(&replay, error) && store_change_write(change, error) &&
                 output_commit(&replay, error);
    output_discard(&replay);
    return saved;
}

// A score that cannot be saved still counts in this window, and goes into the file with the next.
bool user_store_offer_score(user_store *store, const char *level, best_score result,
                            replay_source *write_replay, const void *context, bool *is_best, problem *error) {
    problem key = key_of(level);
    *is_best = result.stars > 0 && is_better(result, score_under(store->scores, key.text));
    if (!*is_best) return true;
    if (!note_score(store, &key, result)) return FAIL_NO_MEMORY(error);
    char *path = replay_path(store, &key, true, error);
    if (!path) return false;
    store_change change;
    bool is_done = store_change_begin(&change, store->folder, &FORMAT, error);
    if (is_done) {
        *is_best =
            is_better(result, score_under(change.json, key.text)); // another window may have done better
        is_done = (merge_scores(store->scores, change.json) && merge_scores(change.json, store->scores)) ||
                  FAIL_NO_MEMORY(error);
    }
    if (is_done && *is_best) is_done = write_with_replay(&change, path, write_replay, context, error);
    store_change_end(&change);
    free(path);
    return is_done;
}
