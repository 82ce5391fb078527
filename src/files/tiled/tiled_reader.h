// What the parts of the Tiled reader share. Lengths are Tiled's pixels unless they say otherwise.
#ifndef FILES_TILED_TILED_READER_H
#define FILES_TILED_TILED_READER_H

#include "files/tiled/tiled.h"
#include "files/tiled/tiled_figures.h"
#include "files/tiled/tiled_names.h"

// The high four bits of a tile's number say how it is flipped or turned.
enum { TILED_TILE_BITS = 0x0FFFFFFF };
static const uint32_t TILED_FLIP_X = 1U << 31, TILED_FLIP_Y = 1U << 30, TILED_FLIP_DIAGONAL = 1U << 29;

// A few compressed bytes can stand for any number of tiles, so the work has limits of its own.
enum { TILED_MAX_TILES = 8192 * 8192, TILED_MAX_TILES_READ = 4 * TILED_MAX_TILES };
enum { TILED_MAX_TILE_WORK = 16000000 }; // the vertices of tiles' own shapes, and the tiles that are listed

// A rectangle of tiles.
typedef struct tiled_block {
    int32_t x, y;
    uint32_t width, height;
} tiled_block;

typedef struct tiled_tileset tiled_tileset;

// A file that the map names: a template or a tileset.
typedef struct tiled_part {
    cJSON *json; // NULL if it cannot be read
    char *cause; // and then why not
    json_source source;
    json_node root;
    tiled_tileset *tileset; // that a template names, once it is needed
} tiled_part;

typedef struct tiled_reader {
    const json_node *root;
    map_data *map;
    map_data *walls;  // where they go: the map, or a preview
    tiled_point tile; // its size
    tiled_view view;
    tiled_block bounds; // of the tile layers
    bool is_infinite;
    bool takes_own_shapes; // of the tiles, in place of their cells and boxes
    // Tile layers with one offset are gathered here, so that their walls merge.
    uint8_t *blocked;
    tiled_point blocked_offset;
    uint32_t first_row, end_row; // those that may hold walls
    uint64_t tiles_read, tile_work;
    uint64_t solid_tiles;  // how many have been placed that have shapes of their own
    uint32_t merged_walls; // how many walls the last merge left
    json_node tileset_list;
    tiled_tileset *tilesets; // listed when the first tile needs them
    uint32_t tileset_count;
    const char *lost_tileset; // why one that was needed cannot be read
    tiled_part **parts;       // by their index among the map's sources
    uint32_t part_capacity;
    size_t part_bytes;
    problem part_error; // what is wrong inside one of them
} tiled_reader;

// ---- tiled_reader.c

// A second reader of the same map, whose errors and warnings go nowhere. It must stay where it was begun.
typedef struct tiled_trial {
    tiled_reader reader;
    problem error;
    problem_list warnings;
    json_source source;
    json_node root;
} tiled_trial;

void tiled_begin_trial(tiled_trial *trial, const tiled_reader *reader);
void tiled_free_reader(tiled_reader *reader);

// Reads two numbers of an object, of which either may be absent.
bool tiled_read_pair(const json_node *node, const char *x_key, const char *y_key, tiled_point *pair);

// Counts toward TILED_MAX_TILE_WORK.
bool tiled_spend(tiled_reader *reader, const json_node *node, uint32_t work);

// ---- tiled_parts.c

// Opens the file that `reference` names, which lasts as long as the reader. One that cannot be read is no
// failure. NULL on failure.
tiled_part *tiled_open_part(tiled_reader *reader, const json_node *reference);
void tiled_free_parts(tiled_reader *reader);

// ---- tiled_layers.c

typedef struct tiled_layer {
    const json_node *node;
    const char *name;
    uint32_t name_index; // in the walk's `names`
    candidate_kind kind;
    uint32_t depth;     // 1 if it is in no group
    tiled_point offset; // with those of its groups
    name_verdict verdict;
    bool is_chosen; // as walls
} tiled_layer;

// A walk over all groups, and all layers that have tiles or objects.
typedef struct tiled_walk {
    tiled_reader *reader;
    bool (*visit)(struct tiled_walk *walk, const tiled_layer *layer);
    void *context;
    name_table *names;     // each is added if it is new
    const bool *is_chosen; // one for each of those; with NULL, layers are chosen by what their names say
} tiled_walk;

bool tiled_walk_layers(tiled_walk *walk);

// Adds the walls of the layers that are chosen or, with no choice, of those that the rules give.
bool tiled_add_layers(tiled_reader *reader, name_table *names, const bool *is_chosen);

// ---- tiled_extent.c

// Sets the reader's tile, view and bounds, and the map's size and grid. `cell` may be 0.
bool tiled_measure(tiled_reader *reader, name_table *names, float cell);

// ---- tiled_hints.c

wall_hint tiled_hint_of(const tiled_layer *layer);

// ---- tiled_survey.c

// `names` has those of all the layers. False for want of memory. Free the survey even then.
bool tiled_survey(const tiled_reader *reader, name_table *names, wall_survey *survey);

// Sets the error for a map that does not say what its walls are.
void tiled_ask_for_choice(const tiled_reader *reader, const wall_survey *survey);

// ---- tiled_tiles.c

// Reads `x`, `y`, `width` and `height` of a chunk.
bool tiled_read_chunk(const json_node *node, tiled_block *block);

bool tiled_add_tiles(tiled_reader *reader, const tiled_layer *layer);
bool tiled_flush_tiles(tiled_reader *reader); // turns the gathered tiles into walls

// ---- tiled_data.c

// Where decoded tiles go. `put` is called for those that are not empty.
typedef struct tile_sink {
    bool (*put)(void *context, uint32_t column, uint32_t row, uint32_t number);
    void *context;
    uint32_t width, height;
} tile_sink;

// Decodes the `data` of a layer or a chunk, as its layer says.
bool tiled_decode(const json_node *layer, const json_node *data, const tile_sink *sink);

#endif
