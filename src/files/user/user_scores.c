// Best scores, and their replays.
#include "files/output/output.h"
#include "files/scenario/bundle.h"
#include "files/user/user_store_state.h"
#include "platform/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static bool read_score(const json_node *node, best_score *best) {
    return json_dictionary(node) && json_required(MEMBER(node, "stars")) &&
           json_count(MEMBER(node, "stars"), 1, 3, &best->stars) && json_required(MEMBER(node, "ticks")) &&
           json_count(MEMBER(node, "ticks"), 0, UINT32_MAX, &best->ticks) &&
           json_count(MEMBER(node, "orders"), 0, UINT32_MAX, &best->orders);
}

bool store_check_scores(const json_node *root) {
    json_node levels = json_member(root, "levels");
    bool sound = json_dictionary(&levels);
    for (json_node entry = json_first(&levels); sound && entry.item; json_next(&entry))
        sound = read_score(&entry, &(best_score){0});
    return sound;
}

// A bundled level goes by its path within the bundle, and any other by its full path.
static problem key_of(const char *level) {
    problem key;
    char *full = realpath(level, NULL), *bundle = bundle_path(".", &key);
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
    return user_store_path(store, relative.text, creates, error);
}

best_score user_store_best(const user_store *store, const char *level) {
    problem ignored;
    json_source source = {level, &ignored, NULL};
    json_node entry =
        json_root(&source, cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(store->scores.json, "levels"),
                                                            key_of(level).text));
    best_score best = {0};
    return entry.item && read_score(&entry, &best) ? best : (best_score){0};
}

char *user_store_best_replay(const user_store *store, const char *level) {
    problem key = key_of(level), ignored;
    char *path = user_store_best(store, level).stars ? replay_path(store, &key, false, &ignored) : NULL;
    if (path && access(path, F_OK) == 0) return path;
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
        return store_put(store_section(&store->scores, "levels"), key->text, entry);
    cJSON_Delete(entry);
    return false;
}

// The old replay is replaced last, once the new one is whole and its score is safe.
bool user_store_offer_score(user_store *store, const char *level, best_score result,
                            replay_source *write_replay, const void *context, bool *is_best, problem *error) {
    *is_best = result.stars > 0 && is_better(result, user_store_best(store, level));
    if (!*is_best) return true;
    problem key = key_of(level);
    if (!note_score(store, &key, result)) return FAIL_NO_MEMORY(error);
    char *path = replay_path(store, &key, true, error);
    output_file replay = {0};
    if (path && !write_replay) {
        bool kept = store_write(store, &store->scores, error);
        if (kept) (void)unlink(path); // it is of a worse run, and there may be none
        free(path);
        return kept;
    }
    bool saved = path && output_open(&replay, path, error) && write_replay(context, replay.stream, error) &&
                 output_finish(&replay, error) && store_write(store, &store->scores, error) &&
                 output_commit(&replay, error);
    output_discard(&replay);
    free(path);
    return saved;
}
