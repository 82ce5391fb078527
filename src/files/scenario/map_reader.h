// Reading a map from a scenario's `map` key, or from a file of its own in any format.
#ifndef FILES_SCENARIO_MAP_READER_H
#define FILES_SCENARIO_MAP_READER_H

#include "files/map/document.h"
#include "files/map/map.h"

static const double MAP_LEAST_CELL = 0.01;

// What a scenario or the command line says about a map file. Zeroed, it is the defaults.
typedef struct map_options {
    float cell;
    word_list wall_layers; // of a Tiled map; with no `words`, they are found by their names
} map_options;

// On failure `map` may be partly filled, and must be freed.
bool map_read_document(const document *opened, const map_options *options, map_data *map);

// `node` is a map object, a path, or {"file": PATH, ...}. A path is relative to the node's own file.
bool map_read_node(const json_node *node, map_data *map);

// The path of the file that `node` names, which is noted among the map's sources and lasts as long as they
// do. NULL on failure.
const char *map_locate(const json_node *node, map_data *map);

#endif
