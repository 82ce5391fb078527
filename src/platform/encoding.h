// The system's conversion of text.
#ifndef PLATFORM_ENCODING_H
#define PLATFORM_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

enum { ENCODING_MOST_GROWTH = 3 }; // the euro sign is one byte in Windows-1252

typedef struct converted_text {
    char *text; // with a zero after it; the caller frees it
    size_t length;
    bool is_whole; // if not, it ends before the first bytes that are not of the encoding
} converted_text;

// `encoding` is WINDOWS-1252, UTF-16LE, UTF-16BE, UTF-32LE or UTF-32BE. On failure `text` is NULL, and the
// cause is in errno.
converted_text encoding_to_utf8(const char *encoding, const char *bytes, size_t size);

#endif
