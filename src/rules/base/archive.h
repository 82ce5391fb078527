// One walk over a module's state serves to hash it, to save it and to load it, so that they cannot disagree.
#ifndef RULES_BASE_ARCHIVE_H
#define RULES_BASE_ARCHIVE_H

#include "muster.h"

// Values travel as 32-bit words, so a host can store them in any byte order. What is added to a walk goes at
// its end, behind a test of `version`.
enum { ARCHIVE_VERSION = 1 };

typedef struct archive {
    // Takes or fills `count` words. False if it cannot.
    bool (*pass)(void *context, uint32_t *words, uint32_t count);
    void *context;
    uint32_t version;
    bool is_loading;
    bool has_failed; // and then nothing more is passed
} archive;

// A loaded value that is past `most`, or a float that is not finite, fails the archive.
void archive_count(archive *walk, uint32_t *value, uint32_t most);
void archive_float(archive *walk, float *value);
void archive_switch(archive *walk, bool *value);
void archive_point(archive *walk, muster_vec *value);
void archive_words(archive *walk, uint32_t *values, uint32_t count);

#endif
