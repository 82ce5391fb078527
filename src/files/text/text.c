// Reading a text file in whatever encoding and line ends an editor gave it.
#include "files/text/text.h"

#include "files/text/grow.h"
#include "files/text/utf8.h"
#include "platform/disk.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_CHUNK = 1 << 16, MAX_BYTES = TEXT_MAX_MEBIBYTES << 20 };

typedef struct signature {
    const char *bytes;
    size_t length;
    const char *meaning;
} signature;

// The longer marks come first, since UTF-32LE's begins with UTF-16LE's.
static const signature byte_order_marks[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE"},
    {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},
    {"\xFE\xFF", 2, "UTF-16BE"},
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
        if (file->length >= row->length && memcmp(file->text, row->bytes, row->length) == 0) {
            return row->meaning;
        }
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
        if (ferror(stream)) return FAIL(error, "%s: cannot be read: %s", file->path, strerror(errno));
        if (file->length > MAX_BYTES) {
            return FAIL(error, "%s: is larger than the limit of %d MiB", file->path, TEXT_MAX_MEBIBYTES);
        }
    } while (!feof(stream));
    file->text[file->length] = '\0';
    return true;
}

static bool read_bytes(text_file *file, problem *error) {
    FILE *stream = disk_open_to_read(file->path);
    if (!stream) return FAIL(error, "%s: cannot be opened: %s", file->path, strerror(errno));
    bool read = read_stream(file, stream, error);
    (void)fclose(stream); // nothing was written
    return read;
}

// NULL for an encoding of single bytes. Every format begins in ASCII, so zeros give away unmarked UTF-16.
static const char *wide_encoding(const text_file *file) {
    const char *marked =
        match_signature(file, byte_order_marks, sizeof byte_order_marks / sizeof *byte_order_marks);
    if (marked || file->length < 4) return marked;
    const char *bytes = file->text;
    if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return "UTF-16LE";
    if (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]) return "UTF-16BE";
    return NULL;
}

static bool is_utf8(const text_file *file) {
    for (size_t at = 0; at < file->length;) {
        size_t length = utf8_sequence_length(file->text + at, file->length - at);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

static bool convert(text_file *file, const char *encoding, problem *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return FAIL(error, "%s: this system cannot read %s: save the file as UTF-8", file->path, encoding);
    }
    size_t input_left = file->length, output_left = 3 * file->length;
    char *converted = malloc(output_left + 1);
    char *input = file->text, *output = converted;
    bool whole = converted && iconv(converter, &input, &input_left, &output, &output_left) != (size_t)-1;
    iconv_close(converter);
    if (!converted) return FAIL(error, "%s: out of memory", file->path);
    *output = '\0';
    free(file->text);
    file->text = converted;
    file->length = (size_t)(output - converted);
    return whole ||
           TEXT_FAIL(file, output, error, "is not valid UTF-8 or %s: save the file as UTF-8", encoding);
}

static bool decode(text_file *file, problem_list *warnings, problem *error) {
    const char *kind = match_signature(file, other_kinds, sizeof other_kinds / sizeof *other_kinds);
    if (kind) return FAIL(error, "%s: %s", file->path, kind);
    const char *encoding = wide_encoding(file);
    if (encoding && !convert(file, encoding, error)) return false;
    const char *zero = memchr(file->text, '\0', file->length);
    if (zero) return TEXT_FAIL(file, zero, error, "holds a zero byte, so this is not a text file");
    if (is_utf8(file)) return true;
    if (warnings) problem_list_add(warnings, "%s: is not UTF-8, so it is read as Windows-1252", file->path);
    return convert(file, "WINDOWS-1252", error);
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
