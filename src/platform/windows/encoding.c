// Converting text on Windows, whose own calls know no UTF-32 or big-endian UTF-16, and do not say where a
// text goes wrong.
#include "platform/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <windows.h>

enum { WESTERN_CODE_PAGE = 1252, FIRST_CONTROL = 0x80, LAST_CONTROL = 0x9F, NOT_A_CHARACTER = -1 };

typedef struct encoding_form {
    const char *name;
    size_t unit_size;
    bool is_big_endian;
} encoding_form;

static const encoding_form FORMS[] = {{"WINDOWS-1252", 1, false},
                                      {"UTF-16LE", 2, false},
                                      {"UTF-16BE", 2, true},
                                      {"UTF-32LE", 4, false},
                                      {"UTF-32BE", 4, true}};

typedef struct source {
    const encoding_form *form;
    const uint8_t *at, *end;
} source;

static int32_t take_unit(source *text) {
    size_t size = text->form->unit_size;
    if ((size_t)(text->end - text->at) < size) return NOT_A_CHARACTER;
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | text->at[text->form->is_big_endian ? i : size - 1 - i];
    text->at += size;
    return (int32_t)unit;
}

// The system passes the five bytes that the code page lacks through as control characters.
static int32_t from_western(char byte) {
    wchar_t wide;
    bool is_known = MultiByteToWideChar(WESTERN_CODE_PAGE, 0, &byte, 1, &wide, 1) == 1;
    return is_known && (wide < FIRST_CONTROL || wide > LAST_CONTROL) ? wide : NOT_A_CHARACTER;
}

static int32_t take_character(source *text) {
    int32_t unit = take_unit(text);
    if (text->form->unit_size == 1) return from_western((char)unit);
    if (text->form->unit_size == 4 || !IS_HIGH_SURROGATE(unit)) return unit;
    int32_t low = take_unit(text);
    if (!IS_LOW_SURROGATE(low)) return NOT_A_CHARACTER;
    return 0x10000 + ((unit - HIGH_SURROGATE_START) << 10) + (low - LOW_SURROGATE_START);
}

converted_text encoding_to_utf8(const char *encoding, const char *bytes, size_t size) {
    source text = {NULL, (const uint8_t *)bytes, (const uint8_t *)bytes + size};
    for (size_t i = 0; i < ARRAYSIZE(FORMS); i++)
        if (strcmp(FORMS[i].name, encoding) == 0) text.form = &FORMS[i];
    if (!text.form) {
        errno = EINVAL;
        return (converted_text){0};
    }
    converted_text result = {calloc(ENCODING_MOST_GROWTH * size + 1, 1), 0, true};
    while (result.text && result.is_whole && text.at < text.end) {
        int32_t character = take_character(&text);
        result.is_whole = utf8proc_codepoint_valid(character);
        if (result.is_whole)
            result.length += (size_t)utf8proc_encode_char(character, (uint8_t *)result.text + result.length);
    }
    return result;
}
