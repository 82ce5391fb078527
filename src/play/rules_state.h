// The state of a session's battle and match as words, for hashes, snapshots and saved games.
#ifndef PLAY_RULES_STATE_H
#define PLAY_RULES_STATE_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "play/session.h"

typedef struct rules_copy {
    uint32_t *words;
    uint32_t count, capacity;
} rules_copy;

size_t rules_copy_size(const session *play); // in bytes

// False for want of memory. The caller frees the words even then.
bool rules_copy_take(const session *play, rules_copy *copy);

// The world must be at the copy's tick already. False if the words do not fit it, or for want of memory.
bool rules_copy_restore(session *play, const rules_copy *copy, uint32_t version);

// A session with nobody armed and no match saves nothing.
void saved_rules_write(json_writer *out, const char *key, const session *play);
bool saved_rules_read(const json_node *node, session *play);

#endif
