// On POSIX, every cause is the C library's.
#include "platform/cause.h"

#include <string.h>

const char *cause_words(int cause) {
    return strerror(cause);
}
