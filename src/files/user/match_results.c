// Reading and changing results.json.
#include "files/user/match_results.h"

#include "files/scenario/scenario_writer.h"
#include "files/user/store_state.h"
#include "platform/memory_stream.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#define BEST "best"
#define SERIES "series"

enum { MOST_PLAYED = 1000000000 };

static bool read_result(const json_node *node, match_result *result) {
    return json_dictionary(node) && json_required(MEMBER(node, "score")) &&
           json_count(MEMBER(node, "score"), 0, UINT32_MAX, &result->score) &&
           json_count(MEMBER(node, "ticks"), 0, UINT32_MAX, &result->ticks) &&
           json_switch(MEMBER(node, "won"), &result->has_won);
}

static bool read_tally(const json_node *node, match_record *record) {
    return json_dictionary(node) && json_count(MEMBER(node, "played"), 0, MOST_PLAYED, &record->played) &&
           json_count(MEMBER(node, "won"), 0, record->played, &record->won);
}

static bool is_result(const json_node *entry) {
    return read_result(entry, &(match_result){0});
}

static bool is_tally(const json_node *entry) {
    return read_tally(entry, &(match_record){0});
}

static const store_section SECTIONS[] = {{BEST, json_dictionary, is_result},
                                         {SERIES, json_dictionary, is_tally}};
static const store_format FORMAT = {"results.json", SECTIONS, sizeof SECTIONS / sizeof *SECTIONS, BEST};

bool store_read_results(user_store *store, problem_list *messages) {
    store->results = store_file_read(store->folder, &FORMAT, messages);
    return store->results != NULL;
}

bool match_identify(const scenario *plan, const char *kind, match_identity *identity) {
    const skirmish_plan *terms = &plan->skirmish;
    bool has_opponent = terms->given && terms->has_computer[1];
    (void)snprintf(identity->series, sizeof identity->series, "%s%s%s", kind, has_opponent ? " against " : "",
                   has_opponent ? opponent_strength_name(terms->strengths[1]) : "");
    memory_stream whole;
    if (!memory_stream_open(&whole)) return false;
    bool is_written = scenario_write_alone(whole.stream, plan);
    if (!memory_stream_close(&whole)) return false;
    (void)snprintf(identity->key, sizeof identity->key, "%016" PRIx64, XXH64(whole.bytes, whole.size, 0));
    free(whole.bytes);
    return is_written;
}

static match_record record_in(const cJSON *results, const match_identity *identity) {
    problem ignored; // what is in memory has been checked
    json_source source = {identity->key, &ignored, NULL};
    json_node best = json_root(&source, store_get(results, BEST, identity->key));
    json_node tally = json_root(&source, store_get(results, SERIES, identity->series));
    match_record record = {0};
    record.has_best = best.item && read_result(&best, &record.best);
    if (tally.item) (void)read_tally(&tally, &record);
    return record;
}

match_record user_store_match_record(const user_store *store, const match_identity *identity) {
    return record_in(store->results, identity);
}

static cJSON *result_entry(const char *name, match_result result) {
    cJSON *entry = cJSON_CreateObject();
    if (cJSON_AddStringToObject(entry, "name", name) && cJSON_AddBoolToObject(entry, "won", result.has_won) &&
        cJSON_AddNumberToObject(entry, "score", result.score) &&
        cJSON_AddNumberToObject(entry, "ticks", result.ticks))
        return entry;
    cJSON_Delete(entry);
    return NULL;
}

static cJSON *tally_entry(uint32_t played, uint32_t won) {
    cJSON *entry = cJSON_CreateObject();
    if (cJSON_AddNumberToObject(entry, "played", played) && cJSON_AddNumberToObject(entry, "won", won))
        return entry;
    cJSON_Delete(entry);
    return NULL;
}

// False for want of memory.
static bool note_result(cJSON *results, const match_identity *identity, const char *name, match_result result,
                        bool *is_best) {
    match_record record = record_in(results, identity);
    *is_best = !record.has_best || result.score > record.best.score;
    return (!*is_best || store_put(results, BEST, identity->key, result_entry(name, result))) &&
           store_put(results, SERIES, identity->series,
                     tally_entry(record.played + 1, record.won + result.has_won));
}

// The file may have other windows' results by now, so it is that which is changed, and then taken over.
bool user_store_offer_result(user_store *store, const match_identity *identity, const char *name,
                             match_result result, bool *is_best, problem *error) {
    if (!note_result(store->results, identity, name, result, is_best)) return FAIL_NO_MEMORY(error);
    if (!store_make_folder(store, error)) return false;
    store_change change;
    bool is_kept = store_change_begin(&change, store->folder, &FORMAT, error) &&
                   (note_result(change.json, identity, name, result, is_best) || FAIL_NO_MEMORY(error)) &&
                   store_change_write(&change, error);
    if (is_kept) {
        cJSON *older = store->results;
        store->results = change.json;
        change.json = older;
    }
    store_change_end(&change);
    return is_kept;
}
