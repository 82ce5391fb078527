// strndup, strsep and stpcpy, which C11 and Windows lack.
#ifndef PLATFORM_SUBSTRINGS_H
#define PLATFORM_SUBSTRINGS_H

#include <string.h>

#ifdef _WIN32
char *strndup(const char *text, size_t most);
char *strsep(char **rest, const char *separators);
char *stpcpy(char *to, const char *from);
#endif

#endif
