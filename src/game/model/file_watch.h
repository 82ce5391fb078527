// Notices that the files of a scenario have changed on disk.
#ifndef GAME_MODEL_FILE_WATCH_H
#define GAME_MODEL_FILE_WATCH_H

#include "files/scenario.h"

#define FILE_WATCH_SECONDS 0.25F

typedef struct file_watch {
    uint64_t known, last_seen; // stamps
    float seconds;             // since the last look
} file_watch;

// Differs whenever one of the files is written, replaced or removed.
uint64_t file_watch_stamp(const scenario *plan);

file_watch file_watch_begin(const scenario *plan);

// True once for each change, when two looks in a row agree: an editor may save in several steps.
bool file_watch_poll(file_watch *watch, const scenario *plan, float seconds);

#endif
