// The life of a Tiled reader, and what all its parts need.
#include "files/tiled/tiled_tilesets.h"

#include <stdlib.h>

void tiled_begin_trial(tiled_trial *trial, const tiled_reader *reader) {
    *trial = (tiled_trial){.reader = {.root = &trial->root,
                                      .map = reader->map,
                                      .tile = reader->tile,
                                      .view = reader->view,
                                      .bounds = reader->bounds,
                                      .is_infinite = reader->is_infinite},
                           .source = {reader->root->source->name, &trial->error, &trial->warnings},
                           .root = json_root(&trial->source, reader->root->item)};
}

void tiled_free_reader(tiled_reader *reader) {
    for (uint32_t i = 0; i < reader->tileset_count; i++) tiled_free_tileset(&reader->tilesets[i]);
    free(reader->tilesets);
    tiled_free_parts(reader);
    free(reader->blocked);
}

bool tiled_read_pair(const json_node *node, const char *x_key, const char *y_key, tiled_point *pair) {
    return json_number(MEMBER(node, x_key), -INT32_MAX, INT32_MAX, &pair->x) &&
           json_number(MEMBER(node, y_key), -INT32_MAX, INT32_MAX, &pair->y);
}

bool tiled_spend(tiled_reader *reader, const json_node *node, uint32_t work) {
    reader->tile_work += work;
    return reader->tile_work <= TILED_MAX_TILE_WORK ||
           JSON_FAIL(node, "the tiles' own shapes pass the limit of %d vertices before they are merged",
                     TILED_MAX_TILE_WORK);
}
