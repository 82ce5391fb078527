// The maps of the Tiled editor.
#ifndef FILES_TILED_TILED_H
#define FILES_TILED_TILED_H

#include "files/map/map_file.h"

bool tiled_read(const json_node *root, const map_options *options, map_data *map);

#endif
