// The names of temporary files, which tell whose they are.
#ifndef PLATFORM_TEMPORARY_NAME_H
#define PLATFORM_TEMPORARY_NAME_H

#include <stdbool.h>
#include <stdint.h>

#define TEMPORARY_PREFIX ".muster-"

enum { TEMPORARY_MOST_ATTEMPTS = 1000 };

// The path to try for one of this process, in the folder of `target`. The caller frees it.
char *temporary_path(const char *target, uint32_t attempt);

// Whether it is such a name, and its process has ended.
bool temporary_name_is_abandoned(const char *name);

#endif
