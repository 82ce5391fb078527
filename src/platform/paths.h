// Taking file paths apart and putting them together. The caller frees each new path; NULL means no memory.
#ifndef PLATFORM_PATHS_H
#define PLATFORM_PATHS_H

#include <stdbool.h>

bool path_is_absolute(const char *path);

// What follows the last slash; on Windows, also a backslash or a drive's letter.
const char *path_file_name(const char *path);

// The file name without its extension.
char *path_stem(const char *path);

char *path_join(const char *folder, const char *relative);

// `relative` as seen from the folder that holds `file`. An absolute path stays as it is.
char *path_beside(const char *file, const char *relative);

// Whether both exist and are one regular file, by whatever links.
bool path_is_same_file(const char *a, const char *b);

#endif
