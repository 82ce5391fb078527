// Reading and writing a replay's checks.
#include "files/scenario/replay.h"

#include "files/scenario/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { FINGERPRINT_DIGITS = 4, HASH_DIGITS = 16, FINGERPRINTS_IN_A_LINE = 30 };

static const char DIGITS[] = "0123456789abcdef";

static uint64_t value_of(const char *digits, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++) value = value << 4 | (uint64_t)(strchr(DIGITS, digits[i]) - DIGITS);
    return value;
}

static bool read_hash(const json_node *node, uint64_t *hash) {
    const char *text = "";
    if (!json_required(node) || !json_text(node, &text)) return false;
    if (strspn(text, DIGITS) != HASH_DIGITS || text[HASH_DIGITS])
        return JSON_FAIL_MISMATCH(node, "16 hex digits");
    *hash = value_of(text, HASH_DIGITS);
    return true;
}

static bool read_hashes(const json_node *list, replay_checks *checks) {
    static const char *const keys[] = {"tick", "hash"};
    checks->hashes = json_list(list) ? json_allocate_entries(list, sizeof *checks->hashes) : NULL;
    if (!checks->hashes) return false;
    uint32_t earliest = 0;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        replay_hash *check = &checks->hashes[checks->hash_count++];
        json_node tick = json_member(&entry, "tick");
        if (!json_object(&entry, WORDS(keys)) || !json_required(&tick) ||
            !json_count(&tick, earliest, checks->ticks, &check->tick) ||
            !read_hash(MEMBER(&entry, "hash"), &check->hash))
            return false;
        earliest = check->tick + 1;
    }
    return true;
}

static bool read_fingerprints(const json_node *list, replay_checks *checks) {
    if (!json_list(list)) return false;
    size_t count = 0;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        const char *text = "";
        if (!json_text(&entry, &text)) return false;
        size_t length = strspn(text, DIGITS);
        if (text[length] || length % FINGERPRINT_DIGITS)
            return JSON_FAIL_MISMATCH(&entry, "four hex digits a tick");
        count += length / FINGERPRINT_DIGITS;
    }
    if (list->item && count != (size_t)checks->ticks + 1)
        return JSON_FAIL(list, "has %zu, and ticks 0 to %u need one each: the replay is damaged", count,
                         checks->ticks);
    checks->fingerprints = calloc(count + 1, sizeof *checks->fingerprints);
    if (!checks->fingerprints) return JSON_FAIL_NO_MEMORY(list);
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        for (const char *at = entry.item->valuestring; *at; at += FINGERPRINT_DIGITS)
            checks->fingerprints[checks->fingerprint_count++] = (uint16_t)value_of(at, FINGERPRINT_DIGITS);
    }
    return true;
}

bool replay_read(const json_node *node, replay_checks *checks) {
    json_node simulation = json_member(node, "simulation"), ticks = json_member(node, "ticks");
    checks->given = true;
    if (!json_required(&simulation) || !json_count(&simulation, 0, UINT32_MAX, &checks->simulation) ||
        !json_required(&ticks) || !json_count(&ticks, 0, SCENARIO_MAX_TICKS, &checks->ticks))
        return false;
    if (replay_is_of_another_version(checks)) {
        json_warn(&simulation,
                  "it was recorded by version %u of the simulation, and this is version %d, so "
                  "the result may differ",
                  checks->simulation, MUSTER_SIMULATION_VERSION);
    }
    return read_hash(MEMBER(node, "mesh"), &checks->mesh_hash) &&
           read_hashes(MEMBER(node, "hashes"), checks) &&
           read_fingerprints(MEMBER(node, "fingerprints"), checks);
}

static void write_fingerprints(json_writer *writer, const replay_checks *checks) {
    json_begin(writer, "fingerprints", JSON_LIST);
    for (uint32_t tick = 0; tick < checks->fingerprint_count;) {
        char line[FINGERPRINTS_IN_A_LINE * FINGERPRINT_DIGITS + 1];
        for (size_t i = 0; i < FINGERPRINTS_IN_A_LINE && tick < checks->fingerprint_count; i++)
            (void)snprintf(line + i * FINGERPRINT_DIGITS, FINGERPRINT_DIGITS + 1, "%04x",
                           checks->fingerprints[tick++]);
        json_put_text(writer, NULL, line);
    }
    json_end(writer);
}

void replay_write(json_writer *writer, const replay_checks *checks) {
    json_put_whole(writer, "simulation", checks->simulation);
    json_put_whole(writer, "ticks", checks->ticks);
    json_put_hash(writer, "mesh", checks->mesh_hash);
    json_begin(writer, "hashes", JSON_LIST);
    for (uint32_t i = 0; i < checks->hash_count; i++) {
        json_begin(writer, NULL, JSON_SHORT_OBJECT);
        json_put_whole(writer, "tick", checks->hashes[i].tick);
        json_put_hash(writer, "hash", checks->hashes[i].hash);
        json_end(writer);
    }
    json_end(writer);
    if (checks->fingerprint_count) write_fingerprints(writer, checks);
}

void replay_free(replay_checks *checks) {
    free(checks->fingerprints);
    free(checks->hashes);
    *checks = (replay_checks){0};
}
