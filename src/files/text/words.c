// Lists of known words.
#include "files/text/words.h"

#include "platform/caseless.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 40 };

word_list words_until_null(const char *const *words) {
    word_list list = {words, 0};
    while (words[list.count]) list.count++;
    return list;
}

int words_find(word_list list, const char *word) {
    for (size_t i = 0; i < list.count; i++) {
        if (list.words[i] && strcasecmp(list.words[i], word) == 0) return (int)i;
    }
    return -1;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// How many letters must be added, dropped, changed or swapped with a neighbour.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) cost[i][0] = (uint8_t)i;
    for (size_t j = 0; j <= columns; j++) cost[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            size_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                best = smaller(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *words_nearest(word_list list, const char *word) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < list.count; i++) {
        const char *known = list.words[i];
        if (!known) continue;
        // "tolerance" is nearer to "arrival_tolerance" than its count of edits says.
        size_t distance = strlen(word) > 3 && strstr(known, word) ? 1 : edit_distance(word, known);
        if (distance < least) {
            least = distance;
            nearest = known;
        }
    }
    return nearest;
}

bool words_are_alike(const char *a, const char *b) {
    return edit_distance(a, b) <= (strlen(a) > 5 ? 2U : 1U);
}

word_phrase words_join(word_list list) {
    word_phrase phrase = {""};
    size_t left = 0, used = 0;
    for (size_t i = 0; i < list.count; i++) left += list.words[i] != NULL;
    for (size_t i = 0; i < list.count && used < sizeof phrase.text; i++) {
        if (!list.words[i]) continue;
        left--;
        const char *separator = left > 1 ? ", " : left == 1 ? " or " : "";
        int written =
            snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s", list.words[i], separator);
        if (written < 0) break;
        used += (size_t)written;
    }
    return phrase;
}
