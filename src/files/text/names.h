// A list of distinct names that finds a name's index in constant time.
#ifndef FILES_TEXT_NAMES_H
#define FILES_TEXT_NAMES_H

#include "files/text/problem.h"
#include "files/text/words.h"

#include <stdbool.h>
#include <stdint.h>

// Zeroed, it is empty.
typedef struct name_table {
    char **names;
    uint32_t count;
    uint32_t *slots; // open addressing: one more than an index into `names`, or 0
    uint32_t slot_count;
} name_table;

bool name_table_find(const name_table *table, const char *name, uint32_t *index);

// The exact name, or else the only one that differs just in letter case.
bool name_table_match(const name_table *table, const char *name, uint32_t *index);

// Finds the name, or appends a copy of it. False for want of memory.
bool name_table_intern(name_table *table, const char *name, uint32_t *index);
word_list name_table_words(const name_table *table);

// The names in quotes, or as many as fit a message.
problem name_table_listing(const name_table *table);
void name_table_free(name_table *table);

#endif
