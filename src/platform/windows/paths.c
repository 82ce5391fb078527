// How Windows spells a path: with either slash, and perhaps after a drive's letter.
#include "platform/paths.h"

#include <ctype.h>
#include <string.h>

#define SLASHES "/\\"

static bool has_drive(const char *path) {
    return isascii(*path) && isalpha(*path) && path[1] == ':';
}

// "C:name" and "\name" depend on the working folder, but no other folder can be put before them.
bool path_is_absolute(const char *path) {
    return has_drive(path) || strspn(path, SLASHES) > 0;
}

const char *path_file_name(const char *path) {
    const char *name = has_drive(path) ? path + 2 : path;
    for (const char *slash; (slash = strpbrk(name, SLASHES));) name = slash + 1;
    return name;
}
