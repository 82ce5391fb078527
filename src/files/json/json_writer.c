// Writing JSON to a stream.
#include "files/json/json_writer.h"

#include "files/text/problem.h"
#include "files/text/utf8.h"

#include <assert.h>
#include <cJSON.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

PRINTF_LIKE(2, 3) static void put(json_writer *writer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vfprintf(writer->stream, format, values);
    va_end(values);
}

// A name may come from a file name, which need not be UTF-8.
static void put_string(json_writer *writer, const char *text) {
    put(writer, "\"");
    for (size_t left = strlen(text); left > 0;) {
        size_t length = utf8_sequence_length(text, left);
        if (length == 0)
            put(writer, "\\ufffd");
        else if (*text == '"' || *text == '\\')
            put(writer, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            put(writer, "\\u%04x", (unsigned)*text);
        else
            (void)fwrite(text, 1, length, writer->stream);
        text += length ? length : 1;
        left -= length ? length : 1;
    }
    put(writer, "\"");
}

static bool is_short(json_form form) {
    return form == JSON_SHORT_OBJECT || form == JSON_SHORT_LIST;
}

static bool is_object(json_form form) {
    return form == JSON_OBJECT || form == JSON_SHORT_OBJECT;
}

static void new_line(json_writer *writer) {
    int indent = 0;
    for (int i = 0; i < writer->depth; i++) indent += is_short(writer->open[i]) ? 0 : 2;
    put(writer, "\n%*s", indent, "");
}

static void begin_entry(json_writer *writer, const char *key) {
    if (writer->depth == 0) return;
    bool stays = is_short(writer->open[writer->depth - 1]);
    if (writer->has_entry) put(writer, "%s", stays ? ", " : ",");
    if (!stays) new_line(writer);
    writer->has_entry = true;
    if (!key) return;
    put_string(writer, key);
    put(writer, ": ");
}

void json_begin(json_writer *writer, const char *key, json_form form) {
    assert(writer->depth < JSON_WRITER_MAX_DEPTH);
    begin_entry(writer, key);
    put(writer, "%c", is_object(form) ? '{' : '[');
    writer->open[writer->depth++] = form;
    writer->has_entry = false;
}

void json_end(json_writer *writer) {
    assert(writer->depth > 0);
    json_form form = writer->open[--writer->depth];
    if (writer->has_entry && !is_short(form)) new_line(writer);
    put(writer, "%c%s", is_object(form) ? '}' : ']', writer->depth ? "" : "\n");
    writer->has_entry = true;
}

void json_put_text(json_writer *writer, const char *key, const char *text) {
    begin_entry(writer, key);
    if (text)
        put_string(writer, text);
    else
        put(writer, "null");
}

void json_put_switch(json_writer *writer, const char *key, bool value) {
    begin_entry(writer, key);
    put(writer, "%s", value ? "true" : "false");
}

void json_put_whole(json_writer *writer, const char *key, uint64_t value) {
    begin_entry(writer, key);
    put(writer, "%" PRIu64, value);
}

void json_put_hash(json_writer *writer, const char *key, uint64_t value) {
    begin_entry(writer, key);
    put(writer, "\"%016" PRIx64 "\"", value);
}

// The fewest digits that give the value back when read as the readers do: as a double, and then narrowed.
static void put_exact(json_writer *writer, const char *key, double value, bool is_float) {
    char text[32] = "";
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        double read = strtod(text, NULL);
        if (is_float ? (float)read == (float)value : read == value) break;
    }
    begin_entry(writer, key);
    put(writer, "%s", text);
}

void json_put_float(json_writer *writer, const char *key, float value) {
    put_exact(writer, key, value, true);
}

void json_put_double(json_writer *writer, const char *key, double value) {
    put_exact(writer, key, value, false);
}

void json_put_rounded(json_writer *writer, const char *key, double value, int decimals) {
    begin_entry(writer, key);
    put(writer, "%.*f", decimals, value);
}

void json_put_floats(json_writer *writer, const char *key, const float *values, uint32_t count) {
    json_begin(writer, key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < count; i++) json_put_float(writer, NULL, values[i]);
    json_end(writer);
}

void json_put_point(json_writer *writer, const char *key, muster_vec point) {
    json_put_floats(writer, key, (float[]){point.x, point.y}, 2);
}

// Whether an object lies anywhere inside it.
static bool holds_object(const cJSON *item) {
    for (const cJSON *inner = item->child; inner; inner = inner->next) {
        if (cJSON_IsObject(inner) || holds_object(inner)) return true;
    }
    return false;
}

// The reader lets a number too large for a double through under a key that it does not know.
void json_put_tree(json_writer *writer, const char *key, const cJSON *item) {
    if (cJSON_IsObject(item) || cJSON_IsArray(item)) {
        bool is_long = holds_object(item), is_list = cJSON_IsArray(item);
        json_begin(writer, key,
                   is_list   ? (is_long ? JSON_LIST : JSON_SHORT_LIST)
                   : is_long ? JSON_OBJECT
                             : JSON_SHORT_OBJECT);
        for (const cJSON *inner = item->child; inner; inner = inner->next)
            json_put_tree(writer, is_list ? NULL : inner->string, inner);
        json_end(writer);
    } else if (cJSON_IsNumber(item)) {
        json_put_double(writer, key, fmax(fmin(item->valuedouble, DBL_MAX), -DBL_MAX));
    } else if (cJSON_IsBool(item)) {
        json_put_switch(writer, key, cJSON_IsTrue(item));
    } else {
        json_put_text(writer, key, item->valuestring);
    }
}
