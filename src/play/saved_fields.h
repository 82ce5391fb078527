// Tables that name the plain members of a struct, so that one list both writes and reads them as JSON.
#ifndef PLAY_SAVED_FIELDS_H
#define PLAY_SAVED_FIELDS_H

#include "files/json/json.h"
#include "files/json/json_writer.h"

typedef enum saved_kind {
    SAVED_AS_COUNT,
    SAVED_AS_COUNTS,
    SAVED_AS_TOTAL,
    SAVED_AS_FLOAT,
    SAVED_AS_SWITCH
} saved_kind;

// A table ends with a zeroed one. Keys are part of the file format.
typedef struct saved_field {
    const char *key;
    size_t offset;
    saved_kind kind;
    uint32_t most; // of a count, its value; of counts, how many there are
} saved_field;

// A count is a uint32_t or an enum, counts are an array of those or of ids, and a total is a uint64_t.
#define SAVED_COUNT(type, key, member, most)                                                                 \
    { key, offsetof(type, member), SAVED_AS_COUNT, most }
#define SAVED_COUNTS(type, key, member)                                                                      \
    { key, offsetof(type, member), SAVED_AS_COUNTS, sizeof(((type *)0)->member) / 4 }
#define SAVED(kind, type, key, member)                                                                       \
    { key, offsetof(type, member), SAVED_AS_##kind, 0 }

// Into an open object. Zeros are left out, so the reader's struct must start from zero.
void saved_fields_write(json_writer *out, const saved_field *fields, const void *record);
bool saved_fields_read(const json_node *object, const saved_field *fields, void *record);

#endif
