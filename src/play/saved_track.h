// A session's track, in a saved game's notes. Its ids are the world's own, so it is no script.
#ifndef PLAY_SAVED_TRACK_H
#define PLAY_SAVED_TRACK_H

#include "files/scenario/scenario.h"
#include "play/track.h"

// `reached` is how many of its entries the saved world has had.
void saved_track_write(json_writer *out, const char *key, const scenario *plan, const track *list,
                       uint32_t reached);

// Into an empty track, which must be freed even if this fails. With no node, the track lacks its start.
bool saved_track_read(const json_node *node, const scenario *plan, track *list);

#endif
