// Making or resuming a session a piece at a time, so that a frame loop can draw between the pieces.
// session_create and session_resume are these same steps in a loop.
#ifndef PLAY_LOADER_H
#define PLAY_LOADER_H

#include "play/saved_session.h"

typedef struct session_loader session_loader;

// These do no long work. They borrow what session_create and session_resume borrow, and a saved game must
// stay open until the loader's end. NULL on failure.
session_loader *loader_begin(const scenario *plan, const session_options *options, problem *error);
session_loader *loader_begin_saved(const saved_game *saved, const session_options *options, problem *error);

// Does one piece: builds the map, bakes a few tiles, places a block of units, or starts the record. Every
// navmesh that the units and the script need is baked. After a failure the loader can only be ended.
bool loader_step(session_loader *loader, problem *error);

float loader_fraction(const session_loader *loader); // from 0 to 1; it never falls
bool loader_is_done(const session_loader *loader);

// Frees the loader, and gives the session if it is done. Otherwise the work is abandoned, and it gives NULL.
// `info` is for a saved game. Either may be NULL.
session *loader_end(session_loader *loader, muster_load_info *info);

#endif
