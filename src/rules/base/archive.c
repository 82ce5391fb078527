// Passing each kind of value as words.
#include "rules/base/archive.h"

#include <math.h>
#include <string.h>

void archive_words(archive *walk, uint32_t *values, uint32_t count) {
    if (!walk->has_failed && count > 0) walk->has_failed = !walk->pass(walk->context, values, count);
}

void archive_count(archive *walk, uint32_t *value, uint32_t most) {
    uint32_t word = *value;
    archive_words(walk, &word, 1);
    if (!walk->is_loading) return;
    walk->has_failed |= word > most;
    if (!walk->has_failed) *value = word;
}

void archive_float(archive *walk, float *value) {
    uint32_t word = 0;
    memcpy(&word, value, sizeof word);
    archive_words(walk, &word, 1);
    if (!walk->is_loading) return;
    float loaded = 0;
    memcpy(&loaded, &word, sizeof loaded);
    walk->has_failed |= !isfinite(loaded);
    if (!walk->has_failed) *value = loaded;
}

void archive_switch(archive *walk, bool *value) {
    uint32_t word = *value;
    archive_count(walk, &word, 1);
    *value = word != 0;
}

void archive_point(archive *walk, muster_vec *value) {
    archive_float(walk, &value->x);
    archive_float(walk, &value->y);
}
