// Writes and reads a struct by its table of fields.
#include "play/saved_fields.h"

#include <float.h>

#define MOST_EXACT_TOTAL 9007199254740992.0

static void write_counts(json_writer *out, const saved_field *field, const uint32_t *counts) {
    uint32_t length = field->most;
    while (length && !counts[length - 1]) length--;
    if (!length) return;
    json_begin(out, field->key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < length; i++) json_put_whole(out, NULL, counts[i]);
    json_end(out);
}

static void write_field(json_writer *out, const saved_field *field, const void *member) {
    switch (field->kind) {
    case SAVED_AS_COUNTS: write_counts(out, field, member); break;
    case SAVED_AS_COUNT:
        if (*(const uint32_t *)member) json_put_whole(out, field->key, *(const uint32_t *)member);
        break;
    case SAVED_AS_TOTAL:
        if (*(const uint64_t *)member) json_put_whole(out, field->key, *(const uint64_t *)member);
        break;
    case SAVED_AS_FLOAT:
        if (*(const float *)member != 0) json_put_float(out, field->key, *(const float *)member);
        break;
    case SAVED_AS_SWITCH:
        if (*(const bool *)member) json_put_switch(out, field->key, true);
        break;
    }
}

void saved_fields_write(json_writer *out, const saved_field *fields, const void *record) {
    for (; fields->key; fields++) write_field(out, fields, (const char *)record + fields->offset);
}

static bool read_counts(const json_node *list, uint32_t most, uint32_t *counts) {
    if (!json_list(list)) return false;
    if (json_length(list) > most) return JSON_FAIL(list, "has more than %u entries", most);
    for (json_node entry = json_first(list); entry.item; json_next(&entry))
        if (!json_count(&entry, 0, UINT32_MAX, &counts[entry.index])) return false;
    return true;
}

static bool read_field(const json_node *node, const saved_field *field, void *member) {
    double total = 0;
    switch (field->kind) {
    case SAVED_AS_COUNTS: return read_counts(node, field->most, member);
    case SAVED_AS_COUNT: return json_count(node, 0, field->most, member);
    case SAVED_AS_FLOAT: return json_float(node, -FLT_MAX, FLT_MAX, member);
    case SAVED_AS_SWITCH: return json_switch(node, member);
    case SAVED_AS_TOTAL: break;
    }
    if (!json_whole(node, 0, MOST_EXACT_TOTAL, &total)) return false;
    *(uint64_t *)member = (uint64_t)total;
    return true;
}

bool saved_fields_read(const json_node *object, const saved_field *fields, void *record) {
    bool read = json_dictionary(object);
    for (; read && fields->key; fields++)
        read = read_field(MEMBER(object, fields->key), fields, (char *)record + fields->offset);
    return read;
}
