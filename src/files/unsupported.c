// The one table of what this version refuses. When a feature arrives, delete its line.
#include "files/unsupported.h"

#include <stddef.h>
#include <strings.h>

static const unsupported_name table[] = {
    {SCOPE_TYPE_KEY, true, "priority"},      {SCOPE_TYPE_KEY, false, "turn_rate"},
    {SCOPE_BLOCK_KEY, true, "team"},         {SCOPE_ORDER_KEY, false, "line"},
    {SCOPE_ORDER_KEY, true, "match_speed"},  {SCOPE_ORDER_KEY, true, "range"},
    {SCOPE_MODE, false, "corridor"},         {SCOPE_VERB, false, "follow"},
    {SCOPE_COMMAND_LINE, false, "--record"}, {SCOPE_COMMAND_LINE, false, "bench"},
};

const unsupported_name *unsupported_find(name_scope scope, const char *name) {
    for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
        if (table[i].scope == scope && strcasecmp(table[i].name, name) == 0) return &table[i];
    }
    return NULL;
}
