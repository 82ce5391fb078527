// Finding the words for walls in a layer's name, and whether the words around them deny them.
#include "files/tiled/tiled_names.h"

#include "files/text/words.h"
#include "platform/caseless.h"

#include <limits.h>
#include <string.h>

#define JOINERS " _-."

enum { LONGEST_WORD = 15, FARTHEST_DENIAL = 4 }; // in letters, and in words

static const struct {
    const char *letters;
    wall_word word;
    bool only_denies; // "non-solid walls" are none, but "solid colour" makes none
} stems[] = {
    {"wall", WORD_WALL, false},           {"obstacle", WORD_OBSTACLE, false},
    {"collision", WORD_COLLISION, false}, {"collid", WORD_COLLISION, true},
    {"solid", WORD_COLLISION, true},      {"blocking", WORD_COLLISION, true},
};

static const char *const prefixes[] = {"non", "un"};
static const char *const denials[] = {"no",    "not",   "nota", "notan",   "without", "w/o",
                                      "never", "don't", "dont", "doesn't", "doesnt"};
// A denial reaches across these, as in "not an obstacle" and "no walls or obstacles".
static const char *const links[] = {"a",    "an",    "any",      "the",       "or",        "nor",
                                    "wall", "walls", "obstacle", "obstacles", "collision", "collisions"};
static const char *const suffixes[] = {"less", "free"};
static const char *const answers[] = {"no", "none", "off", "false", "disabled"};

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_in_word(char letter) {
    return is_lower(letter) || is_upper(letter) || (unsigned char)letter > SCHAR_MAX || letter == '\'' ||
           letter == '/';
}

// Copies the word that ends before `end`, and gives its start. A capital begins a word, as in "TopNoWalls".
static const char *word_before(const char *name, const char *end, char word[LONGEST_WORD + 1]) {
    while (end > name && strchr(JOINERS, end[-1])) end--;
    const char *start = end;
    while (start > name && end - start < LONGEST_WORD && is_in_word(start[-1])) {
        start--;
        if (is_upper(*start) && start > name &&
            (is_lower(start[-1]) || (start + 1 < end && is_lower(start[1]))))
            break;
    }
    memcpy(word, start, (size_t)(end - start));
    word[end - start] = '\0';
    return start;
}

// "decor/no walls" has the word "no", and "w/o" is one word.
static bool is_among(word_list list, const char *word) {
    const char *slash = strrchr(word, '/');
    return words_find(list, word) >= 0 || (slash && words_find(list, slash + 1) >= 0);
}

static bool is_denied_before(const char *name, const char *stem) {
    char word[LONGEST_WORD + 1];
    for (int distance = 0; distance < FARTHEST_DENIAL; distance++) {
        stem = word_before(name, stem, word);
        if (is_among(WORDS(denials), word) || (distance == 0 && is_among(WORDS(prefixes), word))) return true;
        if (words_find(WORDS(links), word) < 0) break;
    }
    return false;
}

// What follows the word of the list that the text begins with, or NULL.
static const char *past_one_of(word_list list, const char *text) {
    for (size_t i = 0; i < list.count; i++) {
        size_t length = strlen(list.words[i]);
        if (strncasecmp(text, list.words[i], length) == 0 && !is_lower(text[length])) return text + length;
    }
    return NULL;
}

// An answer has to end its phrase: "collision: no" denies, and "wall no. 2" and "walls off screen" do not.
static bool is_denied_after(const char *rest) {
    rest += *rest == 's' || *rest == 'S';
    if (past_one_of(WORDS(suffixes), rest + strspn(rest, JOINERS))) return true;
    rest = past_one_of(WORDS(answers), rest + strspn(rest, JOINERS ":=(["));
    return rest && strchr("()[],;", rest[strspn(rest, " ")]);
}

static name_verdict stronger(name_verdict a, name_verdict b) {
    return b.word > a.word || (b.word == a.word && b.is_denied) ? b : a;
}

name_verdict tiled_judge_name(const char *name, name_verdict group) {
    name_verdict own = {WORD_NONE, false};
    for (const char *at = name; *at; at++) {
        for (size_t i = 0; i < sizeof stems / sizeof *stems; i++) {
            size_t length = strlen(stems[i].letters);
            if (strncasecmp(at, stems[i].letters, length) != 0) continue;
            bool is_denied = is_denied_before(name, at) || is_denied_after(at + length);
            if (is_denied || !stems[i].only_denies)
                own = stronger(own, (name_verdict){stems[i].word, is_denied});
        }
    }
    return own.is_denied ? own : stronger(group, own);
}
