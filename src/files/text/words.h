// Lists of known words: finding one in any letter case, the nearest to a misspelling, and listing them.
#ifndef FILES_TEXT_WORDS_H
#define FILES_TEXT_WORDS_H

#include <stdbool.h>
#include <stddef.h>

// An entry may be NULL, and is then passed over.
typedef struct word_list {
    const char *const *words;
    size_t count;
} word_list;

#define WORDS(array) ((word_list){(array), sizeof(array) / sizeof *(array)})

word_list words_until_null(const char *const *words);

// The index of the word in any letter case, or -1.
int words_find(word_list list, const char *word);

// NULL only if the list is empty.
const char *words_nearest(word_list list, const char *word);

// Whether a slip or two of the fingers turns one into the other.
bool words_are_alike(const char *a, const char *b);

typedef struct word_phrase {
    char text[400];
} word_phrase;

// "shared or allocation"
word_phrase words_join(word_list list);

#endif
