// Taking file paths apart and putting them together.
#include "platform/paths.h"

#include "platform/substrings.h"

#include <stdlib.h>

char *path_stem(const char *path) {
    const char *name = path_file_name(path);
    const char *dot = strrchr(name, '.');
    return strndup(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

static char *join(const char *folder, size_t folder_length, const char *relative) {
    size_t relative_size = strlen(relative) + 1;
    char *path = malloc(folder_length + 1 + relative_size);
    if (!path) return NULL;
    memcpy(path, folder, folder_length);
    path[folder_length] = '\0';
    if (*path_file_name(path)) path[folder_length++] = '/';
    memcpy(path + folder_length, relative, relative_size);
    return path;
}

char *path_join(const char *folder, const char *relative) {
    return join(folder, strlen(folder), relative);
}

char *path_beside(const char *file, const char *relative) {
    return join(file, path_is_absolute(relative) ? 0 : (size_t)(path_file_name(file) - file), relative);
}
