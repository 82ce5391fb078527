// Tiled's objects: those of a layer, and those that make up a tile's collision shape.
#ifndef FILES_TILED_TILED_OBJECTS_H
#define FILES_TILED_TILED_OBJECTS_H

#include "files/tiled/tiled_tilesets.h"

// An object, and the template that gives the keys that it lacks.
typedef struct tiled_object {
    const json_node *node;
    tiled_part *template; // or NULL
    json_node pattern;    // the template's object
    tiled_figure figure;  // the caller frees its points, even after a failure
    bool is_tile;
    tiled_tile tile;
} tiled_object;

// Opens its template, and finds the kind of its figure.
bool tiled_open_object(tiled_reader *reader, const json_node *node, tiled_object *object);

// Reads the rest of its figure, and its tile.
bool tiled_read_figure(tiled_reader *reader, tiled_object *object);

// Reads the figure, and its shape in `frame`, whose points the caller frees. An object that makes no valid
// shape gets a warning, and `is_valid` is false.
bool tiled_read_shape(tiled_reader *reader, tiled_object *object, const tiled_frame *frame, tiled_view view,
                      muster_shape *shape, bool *is_valid);

bool tiled_add_objects(tiled_reader *reader, const tiled_layer *layer);

#endif
