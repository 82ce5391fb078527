// Converting text with the C library's iconv.
#include "platform/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>

converted_text encoding_to_utf8(const char *encoding, const char *bytes, size_t size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return (converted_text){0};
    size_t room = ENCODING_MOST_GROWTH * size;
    converted_text result = {.text = malloc(room + 1)};
    if (result.text) {
        char *input = (char *)bytes, *end = result.text; // iconv does not write to its input
        result.is_whole = iconv(converter, &input, &size, &end, &room) != (size_t)-1;
        *end = '\0';
        result.length = (size_t)(end - result.text);
    }
    iconv_close(converter);
    return result;
}
