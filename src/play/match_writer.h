// Writing a match as a scenario that needs no other file.
#ifndef PLAY_MATCH_WRITER_H
#define PLAY_MATCH_WRITER_H

#include "play/match_setup.h"

#include <stdio.h>

// The caller finds a failed write in the stream.
void match_write(FILE *stream, const match_setup *setup, const map_data *map, const match_sites *sites,
                 const char *name);

#endif
