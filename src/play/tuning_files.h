// A live session's settings and types, from a settings file and to one.
#ifndef PLAY_TUNING_FILES_H
#define PLAY_TUNING_FILES_H

#include "files/scenario/settings_file.h"
#include "play/session.h"

// Gives a command for each setting and type that the file changes, so a replay holds them.
bool session_use_settings_file(session *play, const settings_file *file, problem *error);

// Writes what differs from the defaults or from the scenario. The caller finds a failed write in the stream.
void session_write_settings_file(const session *play, FILE *stream);

#endif
