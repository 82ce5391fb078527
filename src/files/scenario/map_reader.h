// Reading a map from a scenario's `map` key, or from a file of its own in any format.
#ifndef FILES_SCENARIO_MAP_READER_H
#define FILES_SCENARIO_MAP_READER_H

#include "files/map/document.h"
#include "files/map/map_file.h"

// On failure `map` may be partly filled, and must be freed.
bool map_read_document(const document *opened, const map_options *options, map_data *map);

// `node` is a map object, a path, or {"file": PATH, ...}. A path is relative to the node's own file.
// The layers that are `given` replace the node's own.
bool map_read_node(const json_node *node, const map_options *given, map_data *map);

#endif
