// Reading a text file in whatever encoding and line ends an editor gave it.
#include "files/text/text.h"

#include "files/text/grow.h"
#include "files/text/utf8.h"
#include "platform/cause.h"
#include "platform/disk.h"
#include "platform/encoding.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_CHUNK = 1 << 16, MAX_BYTES = TEXT_MAX_MEBIBYTES << 20 };

// How a file begins. A '?' stands for any byte but zero.
typedef struct signature {
    const char *bytes;
    size_t length;
    const char *meaning;
} signature;

// UTF-32LE's mark begins with UTF-16LE's. Every format begins in ASCII, so zeros do for a mark.
static const signature wide_encodings[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
    {"\xFE\xFF", 2, "UTF-16BE"},     {"?\0?\0", 4, "UTF-16LE"},       {"\0?\0?", 4, "UTF-16BE"},
};

static const signature other_kinds[] = {
    {"\x1F\x8B", 2, "is compressed with gzip: unpack it first"},
    {"PK\3\4", 4, "is a zip archive: unpack it first"},
    {"\x89PNG", 4, "is a PNG picture, not a scenario or a map"},
    {"Muster saved game\n", 18, "is a saved game, which only the game's window opens"},
    {"{\\rtf", 5, "is rich text: save it as plain text"},
};

static const char *match_signature(const text_file *file, const signature *table, size_t count) {
    for (const signature *row = table; row < table + count; row++) {
        size_t at = 0;
        while (at < row->length && at < file->length &&
               (row->bytes[at] == '?' ? file->text[at] != '\0' : file->text[at] == row->bytes[at]))
            at++;
        if (at == row->length) return row->meaning;
    }
    return NULL;
}

// Reads to the end without asking for the size, so that pipes work.
static bool read_stream(text_file *file, FILE *stream, problem *error) {
    uint32_t capacity = 0;
    do {
        char *grown = grow_array(file->text, &capacity, file->length + READ_CHUNK + 1, 1);
        if (!grown) return FAIL(error, "%s: out of memory", file->path);
        file->text = grown;
        file->length += fread(grown + file->length, 1, READ_CHUNK, stream);
        if (ferror(stream)) return FAIL(error, "%s: cannot be read: %s", file->path, cause_words(errno));
        if (file->length > MAX_BYTES) {
            return FAIL(error, "%s: is larger than the limit of %d MiB", file->path, TEXT_MAX_MEBIBYTES);
        }
    } while (!feof(stream));
    file->text[file->length] = '\0';
    return true;
}

static bool read_bytes(text_file *file, problem *error) {
    FILE *stream = disk_open_to_read(file->path);
    if (!stream) return FAIL(error, "%s: cannot be opened: %s", file->path, cause_words(errno));
    bool read = read_stream(file, stream, error);
    (void)fclose(stream); // nothing was written
    return read;
}

static bool is_utf8(const text_file *file) {
    for (size_t at = 0; at < file->length;) {
        size_t length = utf8_sequence_length(file->text + at, file->length - at);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

// Release 1.0 read these encodings, so they stay.
static bool decode(text_file *file, problem_list *warnings, problem *error) {
    const char *kind = match_signature(file, other_kinds, sizeof other_kinds / sizeof *other_kinds);
    if (kind) return FAIL(error, "%s: %s", file->path, kind);
    const char *encoding =
        match_signature(file, wide_encodings, sizeof wide_encodings / sizeof *wide_encodings);
    bool is_legacy = !encoding && !is_utf8(file);
    if (is_legacy) encoding = "WINDOWS-1252";
    converted_text result = {file->text, file->length, true};
    if (encoding) {
        result = encoding_to_utf8(encoding, file->text, file->length);
        if (!result.text)
            return FAIL(error, "%s: cannot be read as %s: %s", file->path, encoding, cause_words(errno));
        free(file->text);
        file->text = result.text;
        file->length = result.length;
    }
    const char *end = file->text + strlen(file->text);
    if (end < file->text + file->length)
        return TEXT_FAIL(file, end, error, "holds a zero byte, so this is not a text file");
    if (!result.is_whole)
        return TEXT_FAIL(file, end, error, "is not valid UTF-8 or %s: save the file as UTF-8", encoding);
    if (is_legacy && warnings)
        problem_list_add(warnings, "%s: is not UTF-8, so it is read as Windows-1252", file->path);
    return true;
}

// Drops byte-order marks and DOS's end-of-file mark, and turns CR LF and a lone CR into LF.
static void normalise(text_file *file) {
    const char *from = file->text;
    while (strncmp(from, "\xEF\xBB\xBF", 3) == 0) from += 3;
    char *to = file->text;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    if (to > file->text && to[-1] == '\x1A') to--;
    *to = '\0';
    file->length = (size_t)(to - file->text);
}

bool text_read(text_file *file, const char *path, problem_list *warnings, problem *error) {
    *file = (text_file){.path = path};
    if (read_bytes(file, error) && decode(file, warnings, error)) {
        normalise(file);
        if (file->text[strspn(file->text, " \t\n")]) return true;
        problem_set(error, "%s: the file is empty", path);
    }
    text_free(file);
    return false;
}

void text_free(text_file *file) {
    free(file->text);
    file->text = NULL;
    file->length = 0;
}

void text_problem(const text_file *file, const char *at, problem *error, const char *format, ...) {
    size_t line = 1, column = 1;
    for (const char *letter = file->text; letter < at; letter++) {
        if (*letter == '\n') {
            line++;
            column = 1;
        } else if ((*letter & 0xC0) != 0x80) {
            column++;
        }
    }
    va_list values;
    va_start(values, format);
    problem_set_list(error, format, values);
    va_end(values);
    problem_set(error, "%s: line %zu, column %zu: %s", file->path, line, column, error->text);
}
