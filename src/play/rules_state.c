// Walks over the state of the rules: to count it, hash it, copy it, and put it back.
#include "play/rules_state.h"

#include "files/text/grow.h"
#include "play/session_state.h"

#include <stdlib.h>
#include <string.h>

enum { WORDS_IN_A_LINE = 64, HEX_DIGITS = 16 };

static bool walk_rules(const session *play, archive walk) {
    battle_archive(play->fight, &walk);
    if (play->contest) play->contest->kind->archive(play->contest, &walk);
    return !walk.has_failed;
}

static bool pass_out(const session *play, bool (*pass)(void *, uint32_t *, uint32_t), void *context) {
    return walk_rules(play, (archive){pass, context, .version = ARCHIVE_VERSION});
}

bool session_has_rules(const session *play) {
    return play->contest || battle_is_armed(play->fight);
}

// ---- Hashing ------------------------------------------------------------------------------------------

// It goes by the words' values, so the byte order does not matter. Replays and saved games hold its results.
static bool hash_words(void *context, uint32_t *words, uint32_t count) {
    uint64_t *hash = context;
    for (uint32_t i = 0; i < count; i++) {
        *hash = (*hash + words[i] + 1) * 0x9E3779B97F4A7C15U;
        *hash ^= *hash >> 29;
    }
    return true;
}

uint64_t session_hash(const session *play) {
    uint64_t hash = muster_hash(play->world);
    if (session_has_rules(play)) (void)pass_out(play, hash_words, &hash);
    return hash;
}

// ---- Copying ------------------------------------------------------------------------------------------

static bool count_bytes(void *context, uint32_t *words, uint32_t count) {
    *(size_t *)context += count * sizeof *words;
    return true;
}

size_t rules_copy_size(const session *play) {
    size_t size = 0;
    (void)pass_out(play, count_bytes, &size);
    return size;
}

static bool append_words(void *context, uint32_t *words, uint32_t count) {
    rules_copy *copy = context;
    uint32_t *all = grow_array(copy->words, &copy->capacity, (size_t)copy->count + count, sizeof *all);
    if (!all) return false;
    copy->words = all;
    memcpy(all + copy->count, words, count * sizeof *words);
    copy->count += count;
    return true;
}

bool rules_copy_take(const session *play, rules_copy *copy) {
    size_t size = rules_copy_size(play);
    *copy = (rules_copy){malloc(size + 1), 0, (uint32_t)(size / sizeof *copy->words)};
    return copy->words && pass_out(play, append_words, copy);
}

// Its context is what is left of a copy.
static bool take_words(void *context, uint32_t *words, uint32_t count) {
    rules_copy *rest = context;
    if (count > rest->count) return false;
    memcpy(words, rest->words, count * sizeof *words);
    rest->words += count;
    rest->count -= count;
    return true;
}

bool rules_copy_restore(session *play, const rules_copy *copy, uint32_t version) {
    rules_copy rest = *copy;
    return walk_rules(play, (archive){take_words, &rest, version, .is_loading = true}) && rest.count == 0;
}

// ---- Saved games: the words in hex, with spaces between, and their hash -------------------------------

typedef struct word_lines {
    json_writer *out;
    uint64_t hash;
    char line[WORDS_IN_A_LINE * sizeof "ffffffff" + 1];
    size_t length;
    uint32_t count;
} word_lines;

static void end_line(word_lines *lines) {
    if (lines->length) json_put_text(lines->out, NULL, lines->line + 1);
    lines->length = 0;
}

static bool write_words(void *context, uint32_t *words, uint32_t count) {
    word_lines *lines = context;
    for (uint32_t i = 0; i < count; i++) {
        lines->length += (size_t)snprintf(lines->line + lines->length, sizeof lines->line - lines->length,
                                          " %x", words[i]);
        if (++lines->count % WORDS_IN_A_LINE == 0) end_line(lines);
    }
    return hash_words(&lines->hash, words, count);
}

void saved_rules_write(json_writer *out, const char *key, const session *play) {
    if (!session_has_rules(play)) return;
    word_lines lines = {.out = out};
    json_begin(out, key, JSON_OBJECT);
    json_put_whole(out, "version", ARCHIVE_VERSION);
    json_begin(out, "words", JSON_LIST);
    (void)pass_out(play, write_words, &lines);
    end_line(&lines);
    json_end(out);
    json_put_hash(out, "hash", lines.hash);
    json_end(out);
}

static bool read_words(const json_node *list, rules_copy *copy) {
    if (!json_list(list)) return false;
    for (json_node line = json_first(list); line.item; json_next(&line)) {
        const char *text = "";
        if (!json_text(&line, &text)) return false;
        for (char *end; *text; text = end) {
            uint32_t word = (uint32_t)strtoul(text, &end, HEX_DIGITS);
            if (end == text) return JSON_FAIL_MISMATCH(&line, "numbers in hex");
            if (!append_words(copy, &word, 1)) return JSON_FAIL_NO_MEMORY(&line);
        }
    }
    return true;
}

static bool is_whole(const rules_copy *copy, const char *written_hash) {
    uint64_t hash = 0;
    return hash_words(&hash, copy->words, copy->count) && hash == strtoull(written_hash, NULL, HEX_DIGITS);
}

bool saved_rules_read(const json_node *node, session *play) {
    if (!node->item) return !session_has_rules(play) || json_required(node);
    uint32_t version = 0;
    const char *hash = "";
    json_node given = json_member(node, "version");
    if (!json_dictionary(node) || !json_required(&given) || !json_count(&given, 1, UINT32_MAX, &version) ||
        !json_text(MEMBER(node, "hash"), &hash))
        return false;
    if (version > ARCHIVE_VERSION) return JSON_FAIL(node, "a newer release of Muster saved this battle");
    rules_copy copy = {0};
    bool read = read_words(MEMBER(node, "words"), &copy) &&
                ((is_whole(&copy, hash) && rules_copy_restore(play, &copy, version)) ||
                 JSON_FAIL(node, "the state of the battle is damaged"));
    free(copy.words);
    return read;
}
