// A temporary file is named for its process, so that a later run can tell what a killed one has left.
#include "platform/temporary_name.h"

#include "platform/paths.h"
#include "platform/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DECIMAL = 10 };

typedef struct short_name {
    char text[64];
} short_name;

static short_name name_of(uint32_t process, uint32_t attempt) {
    short_name name;
    (void)snprintf(name.text, sizeof name.text, TEMPORARY_PREFIX "%u-%u.tmp", process, attempt);
    return name;
}

char *temporary_path(const char *target, uint32_t attempt) {
    return path_beside(target, name_of(process_id(), attempt).text);
}

bool temporary_name_is_abandoned(const char *name) {
    if (strncmp(name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0) return false;
    char *end;
    uint32_t process = (uint32_t)strtoul(name + strlen(TEMPORARY_PREFIX), &end, DECIMAL);
    if (*end != '-') return false;
    uint32_t attempt = (uint32_t)strtoul(end + 1, NULL, DECIMAL);
    return strcmp(name, name_of(process, attempt).text) == 0 && process_has_ended(process);
}
