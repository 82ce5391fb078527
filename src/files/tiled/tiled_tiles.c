// Turning a Tiled map's tile layers into walls.
#include "files/tiled/tiled_reader.h"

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
                      tiled_to_world(reader, corner),
                      {reader->map->cell, (float)(reader->tile.y * reader->scale)}};
    reader->end_row = 0;
    reader->tiles_read += (uint64_t)grid.columns * grid.rows / TILES_SCANNED_FOR_ONE_READ;
    problem refusal;
    return map_add_grid(reader->map, &grid, &refusal) || JSON_FAIL(reader->root, "%s", refusal.text);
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
    tile_sink sink = {reader->blocked + row * bounds.width + column, bounds.width, block.width, block.height};
    return json_required(&data) && tiled_decode(layer, &data, &sink);
}

static bool begin_layer(tiled_reader *reader, const tiled_layer *layer) {
    if (!reader->blocked) reader->blocked = calloc(reader->bounds.width, reader->bounds.height);
    if (!reader->blocked) return JSON_FAIL_NO_MEMORY(layer->node);
    tiled_point offset = layer->offset;
    if (offset.x == reader->blocked_offset.x && offset.y == reader->blocked_offset.y) return true;
    if (fmax(fabs(offset.x), fabs(offset.y)) * reader->scale > MUSTER_MAX_MAP_SIDE)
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
