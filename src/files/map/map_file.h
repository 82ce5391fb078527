// A map that is kept in a file of its own: where that is, and how it is to be read.
#ifndef FILES_MAP_MAP_FILE_H
#define FILES_MAP_MAP_FILE_H

#include "files/json/json.h"
#include "files/map/map.h"

static const double MAP_LEAST_CELL = 0.01;

// What a scenario or the command line says about a map file. Zeroed, it is the defaults.
typedef struct map_options {
    float cell;
    word_list wall_layers; // of a Tiled map; with no `words`, they are found by their names
} map_options;

// The path of the file that `node` names, which is noted among the map's sources and lasts as long as they
// do. NULL on failure.
const char *map_locate(const json_node *node, map_data *map);

#endif
