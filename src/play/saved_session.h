// Saving a session, and resuming it. The script goes on, the goals stand as they stood, and the time line
// begins at the saved tick.
#ifndef PLAY_SAVED_SESSION_H
#define PLAY_SAVED_SESSION_H

#include "files/user/saved_game.h"
#include "play/session.h"

// As the world is now, also in the past. `write_more` may add notes of the caller's, or be NULL.
bool session_save(const session *play, const char *path, notes_writer *write_more, const void *context,
                  problem *error);

// Like session_create, it borrows the saved game's `plan`. It reports to the `error` that the game was opened
// with. `info` may be NULL.
session *session_resume(const saved_game *saved, const session_options *options, muster_load_info *info);

// It has no record of how it began, so it gives no replay.
bool session_was_resumed(const session *play);

// As in its options, or in those of the session that was saved.
bool session_plays_solution(const session *play);

#endif
