// The grid maps of the Moving AI pathfinding benchmarks.
#ifndef FILES_MAP_MOVINGAI_H
#define FILES_MAP_MOVINGAI_H

#include "files/map/map.h"
#include "files/text/text.h"

enum { MOVINGAI_DEFAULT_CELL = 32 };

bool movingai_recognise(const char *text);

// `cell` is world units a cell, or 0 for the default.
bool movingai_read(const text_file *file, float cell, map_data *map, problem *error);

#endif
