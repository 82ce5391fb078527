// The system's conversion of text.
#ifndef PLATFORM_ENCODING_H
#define PLATFORM_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct converted_text {
    char *text; // with a zero after it; the caller frees it
    size_t length;
    bool is_whole; // if not, it ends before the first bytes that are not of the encoding
} converted_text;

// `encoding` is a name as IANA has it. On failure `text` is NULL, and the cause is in errno.
converted_text encoding_to_utf8(const char *encoding, const char *bytes, size_t size);

#endif
