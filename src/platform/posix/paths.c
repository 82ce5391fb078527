// How POSIX spells a path.
#include "platform/paths.h"

#include <string.h>

bool path_is_absolute(const char *path) {
    return *path == '/';
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
