// The one table of what this version refuses. When a feature arrives, delete its line.
#include "files/unsupported.h"

#include <stddef.h>
#include <strings.h>

static const unsupported_name table[] = {
    {SCOPE_MODE, "corridor"},

};

const unsupported_name *unsupported_find(name_scope scope, const char *name) {
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (table[i].scope == scope && strcasecmp(table[i].name, name) == 0) return &table[i];
    }
    return NULL;
}
