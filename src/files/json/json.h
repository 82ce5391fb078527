// Typed, range-checked reading of parsed JSON. A node knows its path, so every error names its place.
//
// A reader of a value succeeds and leaves its output alone when the node is absent: set the default first,
// and call json_required for a key that has none. Keys and choices match in any letter case.
#ifndef FILES_JSON_JSON_H
#define FILES_JSON_JSON_H

#include "files/text/names.h"
#include "files/text/problem.h"
#include "files/text/words.h"
#include "muster.h"

#include <cJSON.h>

// Far beyond any map, and still exact to a sixteenth in a float.
enum { JSON_MAX_COORDINATE = 1000000 };

typedef struct json_source {
    const char *name; // the file, or whatever else messages should begin with
    problem *error;
    problem_list *warnings;
} json_source;

// It points to its parent, so it must not outlive it.
typedef struct json_node {
    const cJSON *item; // NULL if absent
    const json_source *source;
    const struct json_node *parent;
    const char *key; // NULL in a list
    uint32_t index;
} json_node;

json_node json_root(const json_source *source, const cJSON *item);
json_node json_member(const json_node *object, const char *key); // a null counts as absent
bool json_has(const json_node *object, const char *key);

// A member, to pass straight to a reader. It lasts to the end of the enclosing block.
#define MEMBER(object, key) ((const json_node[]){json_member(object, key)})

// for (json_node entry = json_first(list); entry.item; json_next(&entry))
json_node json_first(const json_node *container);
void json_next(json_node *entry);
uint32_t json_length(const json_node *container);

void json_problem(const json_node *node, const char *format, ...) PRINTF_LIKE(2, 3);
void json_warn(const json_node *node, const char *format, ...) PRINTF_LIKE(2, 3);
#define JSON_FAIL(...) (json_problem(__VA_ARGS__), false)
#define JSON_FAIL_NO_MEMORY(node) JSON_FAIL(node, "out of memory")

// Sets "must be WANTED, not <the value>".
void json_mismatch(const json_node *node, const char *wanted);
#define JSON_FAIL_MISMATCH(node, wanted) (json_mismatch(node, wanted), false)

bool json_required(const json_node *node);

// An object with fixed keys. A repeated key is an error, and one that is not `known` is a warning.
bool json_object(const json_node *node, word_list known);

// An object with any keys.
bool json_dictionary(const json_node *node);
bool json_list(const json_node *node);

// Allocates a zeroed item for each entry of a list or dictionary. NULL, with the error set, on failure.
void *json_allocate_entries(const json_node *container, size_t item_size);

bool json_number(const json_node *node, double least, double most, double *value);
bool json_float(const json_node *node, double least, double most, float *value);
bool json_whole(const json_node *node, double least, double most, double *value);
bool json_count(const json_node *node, uint32_t least, uint32_t most, uint32_t *value);
bool json_switch(const json_node *node, bool *value);
bool json_text(const json_node *node, const char **value); // borrowed from the node
bool json_choice(const json_node *node, word_list choices, int *index);

// A list of exactly `count` coordinates. `form` shows it in messages, as in "[x, y, radius]".
bool json_coordinates(const json_node *node, const char *form, uint32_t count, float *values);
bool json_point(const json_node *node, muster_vec *point);

// A name from `table`: the exact one, or else the only one that differs just in letter case.
// `kind` is for messages, as in "group".
bool json_reference(const json_node *node, const name_table *table, const char *kind, uint32_t *index);

#endif
