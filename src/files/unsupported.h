// Names that belong to Muster's formats but that this version cannot honour. They are refused, because a run
// that ignored one would look right and be wrong.
#ifndef FILES_UNSUPPORTED_H
#define FILES_UNSUPPORTED_H

#include <stdbool.h>

#define UNSUPPORTED_TEXT "is not supported by this version"

// Where a name stands.
typedef enum name_scope {
    SCOPE_NONE,
    SCOPE_MODE,

} name_scope;

typedef struct unsupported_name {
    name_scope scope;
    const char *name;
} unsupported_name;

// In any letter case. NULL if it is not one of them.
const unsupported_name *unsupported_find(name_scope scope, const char *name);

#endif
