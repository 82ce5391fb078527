// What the parts of the Tiled reader share. Lengths are Tiled's pixels unless they say otherwise.
#ifndef FILES_TILED_TILED_READER_H
#define FILES_TILED_TILED_READER_H

#include "files/tiled/tiled.h"

// The high four bits of a tile's number say how it is flipped or turned.
enum { TILED_TILE_BITS = 0x0FFFFFFF };

// A few compressed bytes can stand for any number of tiles, so the work has limits of its own.
enum { TILED_MAX_TILES = 8192 * 8192, TILED_MAX_TILES_READ = 4 * TILED_MAX_TILES };

typedef struct tiled_point {
    double x, y;
} tiled_point;

// A rectangle of tiles.
typedef struct tiled_block {
    int32_t x, y;
    uint32_t width, height;
} tiled_block;

typedef struct tiled_layer {
    const json_node *node;
    const char *name;
    tiled_point offset; // with those of its groups
    bool has_tiles;     // or else it has objects
    bool is_wall;
} tiled_layer;

typedef struct tiled_tileset tiled_tileset;
typedef struct tiled_part tiled_part;

typedef struct tiled_reader {
    const json_node *root;
    map_data *map;
    tiled_point tile;   // its size
    double scale;       // world units a pixel
    tiled_block bounds; // of the map
    bool is_infinite;
    // Tile layers with one offset are gathered here, so that their walls merge.
    uint8_t *blocked;
    tiled_point blocked_offset;
    uint32_t first_row, end_row; // those that may hold walls
    uint64_t tiles_read;
    tiled_tileset *tilesets; // read when the first tile object needs them
    uint32_t tileset_count;
    tiled_part **parts; // by their index among the map's sources
    uint32_t part_capacity;
    size_t part_bytes;
    problem part_error; // what is wrong inside one of them
} tiled_reader;

// Where a pixel of the file lies in the world.
muster_vec tiled_to_world(const tiled_reader *reader, tiled_point point);

// Reads two numbers of an object, of which either may be absent.
bool tiled_read_pair(const json_node *node, const char *x_key, const char *y_key, tiled_point *pair);

// Reads `x`, `y`, `width` and `height` of a chunk.
bool tiled_read_chunk(const json_node *node, tiled_block *block);

bool tiled_add_tiles(tiled_reader *reader, const tiled_layer *layer);
bool tiled_flush_tiles(tiled_reader *reader); // turns the gathered tiles into walls
bool tiled_add_objects(tiled_reader *reader, const tiled_layer *layer);

// Opens the template or tileset that `reference` names. One that cannot be read is no failure: its root is
// then absent, and `cause` says why. Both last as long as the reader.
bool tiled_open_part(tiled_reader *reader, const json_node *reference, const json_node **root,
                     const char **cause);
void tiled_free_parts(tiled_reader *reader);

// The point of a tile object that its position names, as shares of its width and height.
// `tileset` is that of a template, or NULL to find the map's own by the tile's number.
bool tiled_find_anchor(tiled_reader *reader, const json_node *tileset, uint32_t tile, tiled_point *anchor);

// Where decoded tiles go: one byte each, set to 1 for every tile that is not empty.
typedef struct tile_sink {
    uint8_t *first;
    size_t stride;
    uint32_t width, height;
} tile_sink;

// Decodes the `data` of a layer or a chunk, as its layer says.
bool tiled_decode(const json_node *layer, const json_node *data, const tile_sink *sink);

#endif
