// Puts the keys in force into a text.
#include "game/input/key_text.h"

#include <stdlib.h>
#include <string.h>

// The action whose name, in braces, the text begins with.
static action_id placeholder_at(const char *text) {
    for (action_id id = 0; id < ACTION_COUNT && text[0] == '{'; id++) {
        const char *name = ACTIONS[id].name;
        if (name && strncmp(text + 1, name, strlen(name)) == 0 && text[1 + strlen(name)] == '}') return id;
    }
    return ACTION_NONE;
}

// Returns the length. With no `filled`, it only measures.
static size_t fill(const keymap *keys, const char *text, bool is_format, char *filled) {
    size_t length = 0;
    for (; *text; text++) {
        action_id id = placeholder_at(text);
        const char *piece = (const char[]){*text, '\0'};
        if (id) {
            piece = keymap_key(keys, id)[0] ? keymap_key(keys, id) : "(no key)";
            text = strchr(text, '}');
        }
        for (; *piece; piece++) {
            size_t copies = id && is_format && *piece == '%' ? 2 : 1;
            if (filled) memset(filled + length, *piece, copies);
            length += copies;
        }
    }
    return length;
}

static char *filled_copy(const keymap *keys, const char *text, bool is_format) {
    char *filled = calloc(fill(keys, text, is_format, NULL) + 1, 1);
    if (filled) fill(keys, text, is_format, filled);
    return filled;
}

char *key_text_copy(const keymap *keys, const char *text) {
    return filled_copy(keys, text, false);
}

char *key_text_format(const keymap *keys, const char *format) {
    return filled_copy(keys, format, true);
}

phrase key_text(const keymap *keys, const char *text) {
    char *filled = key_text_copy(keys, text);
    phrase line = phrase_of("%s", filled ? filled : text);
    free(filled);
    return line;
}
