// A list of distinct names with a hash index.
#include "files/text/names.h"

#include "platform/caseless.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

// Letter case is left out, so that the search for a name passes all its other spellings.
static uint32_t hash_of(const char *name) {
    uint32_t hash = 0;
    while (*name) {
        char piece[64];
        size_t length = 0;
        while (*name && length < sizeof piece) piece[length++] = (char)tolower((unsigned char)*name++);
        hash = XXH32(piece, length, hash);
    }
    return hash;
}

// The slot that holds the name, or the empty one where it belongs.
static uint32_t *slot_of(const name_table *table, const char *name) {
    uint32_t mask = table->slot_count - 1;
    uint32_t at = hash_of(name) & mask;
    while (table->slots[at] && strcmp(table->names[table->slots[at] - 1], name) != 0) at = (at + 1) & mask;
    return &table->slots[at];
}

// There are always twice as many slots as there is room for names.
static bool grow(name_table *table) {
    uint32_t slot_count = table->slot_count ? table->slot_count * 2 : 16;
    char **names = realloc(table->names, slot_count / 2 * sizeof *names);
    if (!names) return false;
    table->names = names;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots) return false;
    free(table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (uint32_t i = 0; i < table->count; i++) *slot_of(table, names[i]) = i + 1;
    return true;
}

bool name_table_find(const name_table *table, const char *name, uint32_t *index) {
    uint32_t slot = table->count ? *slot_of(table, name) : 0;
    if (slot) *index = slot - 1;
    return slot != 0;
}

bool name_table_match(const name_table *table, const char *name, uint32_t *index) {
    if (table->count == 0) return false;
    if (name_table_find(table, name, index)) return true;
    uint32_t mask = table->slot_count - 1, matches = 0, found = 0;
    for (uint32_t at = hash_of(name) & mask; table->slots[at]; at = (at + 1) & mask) {
        if (strcasecmp(table->names[table->slots[at] - 1], name) != 0) continue;
        found = table->slots[at] - 1;
        matches++;
    }
    if (matches == 1) *index = found;
    return matches == 1;
}

bool name_table_intern(name_table *table, const char *name, uint32_t *index) {
    if (name_table_find(table, name, index)) return true;
    if (table->count == table->slot_count / 2 && !grow(table)) return false;
    char *copy = strdup(name);
    if (!copy) return false;
    *index = table->count++;
    table->names[*index] = copy;
    *slot_of(table, name) = *index + 1;
    return true;
}

word_list name_table_words(const name_table *table) {
    return (word_list){(const char *const *)table->names, table->count};
}

problem name_table_listing(const name_table *table) {
    enum { LONGEST_LISTING = 500 };
    problem listing = {"none"};
    for (uint32_t i = 0; i < table->count; i++) {
        if (strlen(listing.text) > LONGEST_LISTING) {
            problem_set(&listing, "%s and %u more", listing.text, table->count - i);
            break;
        }
        problem_set(&listing, "%s%s\"%.60s\"", i ? listing.text : "", i ? ", " : "", table->names[i]);
    }
    return listing;
}

void name_table_free(name_table *table) {
    for (uint32_t i = 0; i < table->count; i++) free(table->names[i]);
    free(table->names);
    free(table->slots);
    *table = (name_table){0};
}
