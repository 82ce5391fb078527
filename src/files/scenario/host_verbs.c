// The table of the verbs that belong to the rules.
#include "files/scenario/host_verbs.h"

const host_verb HOST_VERBS[HOST_VERBS_MOST] = {
    {"attack_move", MUSTER_DO_MOVE, PURPOSE_ATTACK, 0},
    {"attack", MUSTER_DO_APPROACH, PURPOSE_ATTACK, 0},
    {"rally", MUSTER_DO_HOST, PURPOSE_RALLY, HOST_KEY_TO},
    {"recruit", MUSTER_DO_HOST, PURPOSE_RECRUIT, HOST_KEY_TYPE},
    {"build", MUSTER_DO_HOST, PURPOSE_BUILD, HOST_KEY_TO | HOST_KEY_BY | HOST_KEY_TYPE},
    {"demolish", MUSTER_DO_HOST, PURPOSE_DEMOLISH, HOST_KEY_TO | HOST_KEY_BY},
    {"call_wave", MUSTER_DO_HOST, PURPOSE_CALL_WAVE, 0},
    {"command", MUSTER_DO_HOST, PURPOSE_COMMAND, 0},
    {"watch", MUSTER_DO_HOST, PURPOSE_WATCH, 0},
};

const host_verb *host_verb_find(muster_verb verb, uint32_t purpose) {
    for (const host_verb *row = HOST_VERBS; row->name; row++)
        if (row->verb == verb && row->purpose == purpose) return row;
    return NULL;
}

const char *script_verb_name(muster_verb verb, uint32_t purpose) {
    const host_verb *row = host_verb_find(verb, purpose);
    return row ? row->name : muster_verb_name(verb);
}
