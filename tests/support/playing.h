// Loading and playing scenarios in scratch tests.
#ifndef TESTS_PLAYING_H
#define TESTS_PLAYING_H

#include "play/session.h"
#include "support/support.h"

// These fail the test, showing the error, if they cannot do their job.
scenario *must_load(const char *path);
scenario *must_load_json(const char *text); // as for write_json, through the file "test.json"
session *must_start(const scenario *plan);
void must_step(session *play, uint32_t ticks);
void must_play_to_the_end(session *play);

void end_session(session *play); // and frees its scenario

// The error for a file that must not load.
const char *refusal_of(const char *path);

#endif
