// A copy of all that changes in a session, taken between a step and the next tick's commands.
#ifndef PLAY_SNAPSHOT_H
#define PLAY_SNAPSHOT_H

#include "play/session.h"

typedef struct session_snapshot session_snapshot;

size_t session_snapshot_size(const session *play);            // the memory that one would take now
session_snapshot *session_snapshot_take(const session *play); // NULL for want of memory
bool session_snapshot_restore(session *play, const session_snapshot *snapshot, problem *error);
void session_snapshot_free(session_snapshot *snapshot);

#endif
