// Cells are quoted as RFC 4180 has it.
#include "files/output/csv.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_number(const char *text) {
    char *end;
    (void)strtod(text, &end);
    return end != text && !*end && !text[strspn(text, "0123456789+-.eE")];
}

// Some spreadsheets trim a cell before they look at it.
static bool looks_like_formula(const char *text) {
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@\t\r\n", first) && !is_number(text);
}

void csv_put_text(FILE *stream, const char *text) {
    bool is_quoted = strpbrk(text, ",;\t\"\r\n") != NULL; // a reader may also split at ; and tab
    if (is_quoted) (void)fputc('"', stream);
    if (looks_like_formula(text)) (void)fputc('\'', stream);
    for (; *text; text++) {
        if (*text == '"') (void)fputc('"', stream);
        (void)fputc(*text, stream);
    }
    if (is_quoted) (void)fputc('"', stream);
}
