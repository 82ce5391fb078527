// Muster's own map format.
#ifndef FILES_MAP_MAP_OBJECT_H
#define FILES_MAP_MAP_OBJECT_H

#include "files/json/json.h"
#include "files/json/json_writer.h"
#include "files/map/map.h"

static const char *const MAP_ZONE_KINDS[] = {
    [MUSTER_ZONE_RELEASE] = "release", [MUSTER_ZONE_REFORM] = "reform"};

// On failure `map` may be partly filled, and must be freed.
bool map_object_read(const json_node *node, map_data *map);

// A wall's `kind`, which is numbered if it is new.
bool map_read_kind(map_data *map, const json_node *node, uint32_t *kind);

// A required point, with a warning if it is off the map.
bool map_read_spot(const map_data *map, const json_node *node, muster_vec *spot);

// Writes the members of the object, from `size` on, so that reading them gives the same map bit for bit.
void map_object_write(json_writer *writer, const map_data *map);

// Writes the one member that gives a shape.
void map_write_shape(json_writer *writer, const muster_shape *shape);

// A whole map file. Empty texts are left out.
void map_write(FILE *stream, const map_data *map, const char *name, const char *description);

#endif
