// Checking UTF-8.
#include "files/text/utf8.h"

#include <stdint.h>

size_t utf8_sequence_length(const char *text, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000}; // below these, a shorter form exists
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return 0;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (length > left) return 0;
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3F);
    }
    if (code_point < least[length] || code_point > 0x10FFFF) return 0;
    return code_point >= 0xD800 && code_point <= 0xDFFF ? 0 : length;
}
