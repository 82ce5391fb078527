// Turning a Tiled map's tile layers into walls.
#include "files/tiled/tiled_tilesets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILES_SCANNED_FOR_ONE_READ = 16 }; // what a look over the grid counts for, toward the limit

// Reads the keys that are there, and leaves the rest of `block` alone.
static bool read_block(const json_node *node, tiled_block *block) {
    double x = block->x, y = block->y;
    if (!json_dictionary(node) || !json_whole(MEMBER(node, "x"), -TILED_MAX_TILES, TILED_MAX_TILES, &x) ||
        !json_whole(MEMBER(node, "y"), -TILED_MAX_TILES, TILED_MAX_TILES, &y)) {
        return false;
    }
    block->x = (int32_t)x;
    block->y = (int32_t)y;
    return json_count(MEMBER(node, "width"), 0, TILED_MAX_TILES, &block->width) &&
           json_count(MEMBER(node, "height"), 0, TILED_MAX_TILES, &block->height);
}

bool tiled_read_chunk(const json_node *node, tiled_block *block) {
    *block = (tiled_block){0};
    return read_block(node, block) && json_required(MEMBER(node, "width")) &&
           json_required(MEMBER(node, "height"));
}

bool tiled_flush_tiles(tiled_reader *reader) {
    if (reader->end_row == 0) return true;
    tiled_block bounds = reader->bounds;
    tiled_point corner = {bounds.x * reader->tile.x + reader->blocked_offset.x,
                          ((double)bounds.y + reader->first_row) * reader->tile.y + reader->blocked_offset.y};
    wall_grid grid = {reader->blocked + (size_t)reader->first_row * bounds.width,
                      bounds.width,
                      reader->end_row - reader->first_row,
                      tiled_to_world(reader->view, corner),
                      {reader->map->cell, (float)(reader->tile.y * reader->view.scale)}};
    reader->end_row = 0;
    reader->tiles_read += (uint64_t)grid.columns * grid.rows / TILES_SCANNED_FOR_ONE_READ;
    problem refusal;
    return map_add_grid(reader->walls, &grid, &refusal) || JSON_FAIL(reader->root, "%s", refusal.text);
}

// A layer or a chunk that is being decoded.
typedef struct tile_target {
    tiled_reader *reader;
    const json_node *node;
    uint8_t *blocked;  // at its first tile
    tiled_frame frame; // likewise
    tiled_tile last;   // tiles come in runs, so the last one's body is kept
    const tile_body *body;
} tile_target;

static bool block_cell(void *context, uint32_t column, uint32_t row, uint32_t number) {
    (void)number;
    tile_target *target = context;
    target->blocked[(size_t)row * target->reader->bounds.width + column] = 1;
    return true;
}

static bool is_drawn_on_its_cell(const drawn_tile *drawn, tiled_point picture, tiled_point cell) {
    const tiled_tileset *tileset = drawn->tile.tileset;
    return drawn->size.x == cell.x && drawn->size.y == cell.y && tileset->offset.x == 0 &&
           tileset->offset.y == 0 && (cell.x == cell.y || !(drawn->tile.number & TILED_FLIP_DIAGONAL)) &&
           (!tileset->keeps_proportions || picture.x * cell.y == picture.y * cell.x);
}

// A picture stands on the bottom left corner of its cell, whatever its size.
static bool add_own_shapes(void *context, uint32_t column, uint32_t row, uint32_t number) {
    tile_target *target = context;
    tiled_reader *reader = target->reader;
    if (number != target->last.number && (!tiled_find_tile(reader, NULL, number, &target->last) ||
                                          !tiled_find_body(reader, target->last, &target->body))) {
        return false;
    }
    if (!target->body->is_whole && target->body->figure_count == 0) return true;
    tile_body rest = *target->body;
    tiled_point cell = reader->tile, size = target->last.tileset->fits_grid ? cell : rest.size;
    drawn_tile drawn = {target->last, &target->frame, {column * cell.x, (row + 1) * cell.y - size.y},
                        size,         target->node,   NULL};
    if (rest.is_whole && is_drawn_on_its_cell(&drawn, rest.size, cell)) {
        block_cell(context, column, row, number);
        reader->solid_tiles++;
        rest.is_whole = false;
    }
    return tiled_add_body(reader, &drawn, &rest);
}

// `holder` is the layer itself or one of its chunks.
static bool add_block(tiled_reader *reader, const json_node *layer, const json_node *holder,
                      tiled_block block) {
    tiled_block bounds = reader->bounds;
    int64_t column = (int64_t)block.x - bounds.x, row = (int64_t)block.y - bounds.y;
    if (column < 0 || row < 0 || column + block.width > bounds.width || row + block.height > bounds.height) {
        return JSON_FAIL(holder, "its %u x %u tiles do not fit in the map's %u x %u", block.width,
                         block.height, bounds.width, bounds.height);
    }
    if (block.width == 0 || block.height == 0) return true;
    reader->tiles_read += (uint64_t)block.width * block.height;
    if (reader->tiles_read > TILED_MAX_TILES_READ)
        return JSON_FAIL(holder, "the wall layers pass the limit of %d tiles in all", TILED_MAX_TILES_READ);
    if (reader->end_row == 0 || row < reader->first_row) reader->first_row = (uint32_t)row;
    if (row + block.height > reader->end_row) reader->end_row = (uint32_t)row + block.height;
    json_node data = json_member(holder, "data");
    tiled_point corner = {block.x * reader->tile.x + reader->blocked_offset.x,
                          block.y * reader->tile.y + reader->blocked_offset.y};
    tile_target target = {reader, holder, reader->blocked + row * bounds.width + column,
                          .frame = tiled_frame_at(corner, 0)};
    tile_sink sink = {reader->takes_own_shapes ? add_own_shapes : block_cell, &target, block.width,
                      block.height};
    return json_required(&data) && tiled_decode(layer, &data, &sink);
}

static bool begin_layer(tiled_reader *reader, const tiled_layer *layer) {
    if (!reader->blocked)
        reader->blocked = calloc((size_t)reader->bounds.width * reader->bounds.height + 1, 1);
    if (!reader->blocked) return JSON_FAIL_NO_MEMORY(layer->node);
    tiled_point offset = layer->offset;
    if (offset.x == reader->blocked_offset.x && offset.y == reader->blocked_offset.y) return true;
    if (fmax(fabs(offset.x), fabs(offset.y)) * reader->view.scale > MUSTER_MAX_MAP_SIDE)
        return JSON_FAIL(layer->node, "its offset passes the limit of %d world units", MUSTER_MAX_MAP_SIDE);
    bool flushed = tiled_flush_tiles(reader);
    reader->blocked_offset = offset;
    return flushed;
}

bool tiled_add_tiles(tiled_reader *reader, const tiled_layer *layer) {
    if (!begin_layer(reader, layer)) return false;
    json_node chunks = json_member(layer->node, "chunks");
    tiled_block block = {.width = reader->bounds.width, .height = reader->bounds.height};
    // In an infinite map, a layer with no tiles has no chunks, and its data is blank.
    const char *text = cJSON_GetStringValue(json_member(layer->node, "data").item);
    bool is_blank = text ? !text[strspn(text, " \t\n")] : !json_has(layer->node, "data");
    if (!chunks.item && !(reader->is_infinite && is_blank))
        return read_block(layer->node, &block) && add_block(reader, layer->node, layer->node, block);
    for (json_node entry = json_first(&chunks); entry.item; json_next(&entry)) {
        if (!tiled_read_chunk(&entry, &block) || !add_block(reader, layer->node, &entry, block)) return false;
    }
    return true;
}
