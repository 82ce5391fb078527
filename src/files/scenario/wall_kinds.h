// Lists of kinds of wall, such as those that a type passes or shoots over.
#ifndef FILES_SCENARIO_WALL_KINDS_H
#define FILES_SCENARIO_WALL_KINDS_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "files/map/map.h"

// One name or a list of them. If the node is there, it frees and replaces `kinds`, even on failure.
bool wall_kinds_read(const json_node *node, const map_data *map, const uint32_t **kinds, uint32_t *count);

// An empty list is left out.
void wall_kinds_write(json_writer *out, const char *key, const map_data *map, const uint32_t *kinds,
                      uint32_t count);

#endif
