// The script's verbs that the library does not know: each is one of its verbs with a `purpose`.
#ifndef FILES_SCENARIO_HOST_VERBS_H
#define FILES_SCENARIO_HOST_VERBS_H

#include "muster.h"
#include "rules/base/purpose.h"

// The members of a MUSTER_DO_HOST that a verb has, besides `team`. Only `to` must be given.
typedef enum host_key {
    HOST_KEY_TO = 1,
    HOST_KEY_BY = 2,
    HOST_KEY_TYPE = 4, // block.type
    HOST_KEY_VALUE = 8,
} host_key;

typedef struct host_verb {
    const char *name;
    muster_verb verb;
    command_purpose purpose;
    uint32_t keys;
} host_verb;

enum { HOST_VERBS_MOST = 24 };

// It ends at the first with no name.
extern const host_verb HOST_VERBS[HOST_VERBS_MOST];

const host_verb *host_verb_find(muster_verb verb, uint32_t purpose); // NULL for one of the library's own

// As scripts and reports spell it, such as "move" or "attack_move".
const char *script_verb_name(muster_verb verb, uint32_t purpose);

#endif
