// Notices that the files of a scenario have changed on disk.
#ifndef GAME_MODEL_FILE_WATCH_H
#define GAME_MODEL_FILE_WATCH_H

#include "files/scenario/scenario.h"

#define FILE_WATCH_SECONDS 0.25F

typedef struct file_watch {
    uint64_t known, last_seen; // stamps
    float seconds;             // since the last look
    float retry_seconds;       // until a load that failed is tried again; 0 if none did
    problem last_error;        // of such a load, so that it is told only once
} file_watch;

// Differs whenever one of the files is written, replaced or removed.
uint64_t file_watch_stamp(const scenario *plan);

file_watch file_watch_begin(const scenario *plan);

// True once for each change, when two looks in a row agree: an editor may save in several steps.
bool file_watch_poll(file_watch *watch, const scenario *plan, float seconds);

// A scenario that failed to load may name files that are not watched, so it is simply tried again.
void file_watch_note_failure(file_watch *watch, float load_seconds);
bool file_watch_retry_is_due(file_watch *watch, float seconds);

#endif
