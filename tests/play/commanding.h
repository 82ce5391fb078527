// Playing a session as the player, for the tests of tracks and exports.
#ifndef TESTS_PLAY_COMMANDING_H
#define TESTS_PLAY_COMMANDING_H

#include "support/playing.h"

// A map with a door, water, a marsh, a layout, two groups of six, and a script that spawns a third.
extern const char *const PARADE_GROUND;

session *must_record(const scenario *plan, const session *repeats); // which may be NULL
session *must_save_and_resume(const session *play);                 // end it with end_session
void must_seek(session *play, uint32_t tick);

muster_outcome must_give(session *play, muster_command command);
muster_command order_for(const session *play, uint32_t group, muster_verb verb, muster_vec to);
void must_set(session *play, const char *key, double value);
void must_set_mode(session *play, muster_mode mode);

// On PARADE_GROUND, with whatever other fields a game might leave in it. False if it is refused.
bool give_any(session *play, muster_verb verb, uint32_t *seed);

// Writes a file, and loads it. That must give no warning.
typedef bool run_writer(const session *play, FILE *stream, problem *error);
scenario *must_export(const session *play, run_writer *write);

// Plays its replay to the end, where it must have this run's hash. End it with end_session.
session *must_verify_replay(const session *play);

bool have_same_hash(const session *a, const session *b);

#endif
