// Tiled's tilesets: how large each tile is, where it is drawn, and which parts of it are solid.
#ifndef FILES_TILED_TILED_TILESETS_H
#define FILES_TILED_TILED_TILESETS_H

#include "files/tiled/tiled_reader.h"

// The solid parts of a tile, from the top left corner of its picture.
typedef struct tile_body {
    bool is_read;
    bool is_whole;         // all of its picture is solid
    tiled_point size;      // of that
    tiled_figure *figures; // those that are not inside the whole
    uint32_t figure_count, figure_capacity;
} tile_body;

// A tile that its tileset says something about.
typedef struct tile_entry {
    uint32_t id;
    json_node node;
    json_node old_properties; // before Tiled 1.2, JSON had these apart
    tile_body body;
} tile_entry;

// Each stage is read only once a wall depends on it.
struct tiled_tileset {
    json_node node; // in the map or the template
    uint32_t first_tile;
    // Once it is opened:
    const json_node *root;
    tiled_point anchor; // the point of a tile object that its position names, as shares of its box
    // Once its tiles are listed:
    tile_entry *entries; // by id
    uint32_t entry_count;
    json_node tile_list, old_property_list;
    tiled_point tile_size, offset;
    bool fits_grid;         // its tiles are drawn at the size of the map's
    bool keeps_proportions; // when they are stretched
};

typedef struct tiled_tile {
    tiled_tileset *tileset; // NULL if none has it
    uint32_t number;        // with its flips
} tiled_tile;

// ---- tiled_tilesets.c

// Opens the tile's tileset: that of a template, or with NULL one of the map's own.
bool tiled_find_tile(tiled_reader *reader, tiled_part *template, uint32_t number, tiled_tile *tile);

// Lists the tileset's tiles. The entry is NULL if the tile has none.
bool tiled_find_entry(tiled_reader *reader, tiled_tile tile, tile_entry **entry);

// The size of its picture, or of the map's tiles if that is not known.
bool tiled_find_size(tiled_reader *reader, tiled_tile tile, tiled_point *size);

void tiled_free_tileset(tiled_tileset *tileset);

// ---- tiled_bodies.c

typedef enum solidity { SOLIDITY_UNSAID, SOLIDITY_FALSE, SOLIDITY_TRUE } solidity;

// What a list or a dictionary of custom properties says with `collides` or `solid`.
solidity tiled_read_solidity(const json_node *properties);

// The body lasts as long as the reader.
bool tiled_find_body(tiled_reader *reader, tiled_tile tile, const tile_body **body);

// A tile as it is drawn: in a box, before its tileset's offset.
typedef struct drawn_tile {
    tiled_tile tile;
    const tiled_frame *frame;
    tiled_point corner, size;
    const json_node *node; // for errors
    const char *id;        // of its walls, or NULL
} drawn_tile;

bool tiled_add_body(tiled_reader *reader, const drawn_tile *drawn, const tile_body *body);
bool tiled_merge_bodies(tiled_reader *reader);

#endif
