// Checking UTF-8.
#ifndef FILES_TEXT_UTF8_H
#define FILES_TEXT_UTF8_H

#include <stddef.h>

// The bytes of the character at `text`, of which `left` (at least 1) may be read. 0 if they are not UTF-8.
size_t utf8_sequence_length(const char *text, size_t left);

#endif
