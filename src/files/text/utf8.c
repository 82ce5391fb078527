// Checking UTF-8.
#include "files/text/utf8.h"

#include <utf8proc.h>

size_t utf8_sequence_length(const char *text, size_t left) {
    utf8proc_int32_t letter;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)left, &letter);
    return length > 0 ? (size_t)length : 0;
}
