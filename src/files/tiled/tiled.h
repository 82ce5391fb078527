// The maps of the Tiled editor.
#ifndef FILES_TILED_TILED_H
#define FILES_TILED_TILED_H

#include "files/map/document.h"
#include "files/map/map_file.h"

bool tiled_read(const json_node *root, const map_options *options, map_data *map);

// Sets the error for a world, a project or a session: what it is, and which maps to open in its place.
void tiled_explain_index(const document *opened);

#endif
