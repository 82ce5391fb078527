// Writing JSON to a stream, with numbers that read back exactly, which cJSON's do not.
//
// Every value takes its key, or NULL in a list. The stream remembers a failure, for output_finish to report.
#ifndef FILES_JSON_JSON_WRITER_H
#define FILES_JSON_JSON_WRITER_H

#include "muster.h"

#include <stdio.h>

typedef enum json_form {
    JSON_OBJECT, // these two give each entry a line
    JSON_LIST,
    JSON_SHORT_OBJECT, // and these stay on one
    JSON_SHORT_LIST,
} json_form;

enum { JSON_WRITER_MAX_DEPTH = 128 /* more than a file may nest */ };

// Set `stream`, and zero the rest.
typedef struct json_writer {
    FILE *stream;
    json_form open[JSON_WRITER_MAX_DEPTH];
    int depth;
    bool has_entry; // the innermost container
} json_writer;

void json_begin(json_writer *writer, const char *key, json_form form);
void json_end(json_writer *writer);

void json_put_text(json_writer *writer, const char *key, const char *text); // NULL is null
void json_put_switch(json_writer *writer, const char *key, bool value);
void json_put_whole(json_writer *writer, const char *key, uint64_t value);
void json_put_hash(json_writer *writer, const char *key, uint64_t value); // as 16 hex digits
void json_put_float(json_writer *writer, const char *key, float value);
void json_put_double(json_writer *writer, const char *key, double value);
void json_put_rounded(json_writer *writer, const char *key, double value, int decimals);
void json_put_floats(json_writer *writer, const char *key, const float *values, uint32_t count);
void json_put_point(json_writer *writer, const char *key, muster_vec point);

// Parsed JSON of any depth. A part goes on one line if it is small.
struct cJSON;
void json_put_tree(json_writer *writer, const char *key, const struct cJSON *item);

#endif
