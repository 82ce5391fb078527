// The file that holds new content until it is whole.
#ifndef PLATFORM_POSIX_TEMPORARY_H
#define PLATFORM_POSIX_TEMPORARY_H

#include <stdbool.h>

typedef struct temporary_file {
    int descriptor; // -1 if it is not open
    char *path;     // NULL while it has no name
} temporary_file;

// In the folder of `target`. Each of these two leaves the cause of a failure in errno.
bool temporary_open(temporary_file *file, const char *target);
bool temporary_move(temporary_file *file, const char *target);

// Removes it, unless it was moved.
void temporary_close(temporary_file *file);

// Removes from the folder of `target` those whose process has ended.
void temporary_sweep(const char *target);

#endif
