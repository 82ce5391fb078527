// The size of a Tiled map, and which of its pixels lies at (0, 0).
#include "files/map/shapes.h"
#include "files/tiled/tiled_objects.h"
#include "platform/caseless.h"

#include <math.h>
#include <stdlib.h>

// In tiles. Objects may lie farther out than a tiled_block reaches.
typedef struct tile_span {
    tiled_point low, high;
} tile_span;

static void widen(int32_t *start, uint32_t *length, int32_t other_start, uint32_t other_length) {
    int32_t end = *start + (int32_t)*length, other_end = other_start + (int32_t)other_length;
    if (other_start < *start) *start = other_start;
    *length = (uint32_t)((other_end > end ? other_end : end) - *start);
}

static bool take_in_chunks(tiled_walk *walk, const tiled_layer *layer) {
    json_node chunks = json_member(layer->node, "chunks");
    if (layer->kind != CANDIDATE_TILES) return true;
    if (!json_list(&chunks)) return false;
    bool *has_chunks = walk->context;
    tiled_block *bounds = &walk->reader->bounds, chunk;
    for (json_node entry = json_first(&chunks); entry.item; json_next(&entry)) {
        if (!tiled_read_chunk(&entry, &chunk)) return false;
        if (!*has_chunks) *bounds = chunk;
        *has_chunks = true;
        widen(&bounds->x, &bounds->width, chunk.x, chunk.width);
        widen(&bounds->y, &bounds->height, chunk.y, chunk.height);
    }
    return true;
}

static void take_in_shape(tile_span *span, const tiled_reader *reader, const muster_shape *shape) {
    muster_vec low, high;
    shape_extent(shape, &low, &high);
    tiled_point tile = reader->tile, first = {reader->bounds.x, reader->bounds.y};
    span->low = (tiled_point){fmin(span->low.x, first.x + floor(low.x / tile.x)),
                              fmin(span->low.y, first.y + floor(low.y / tile.y))};
    span->high = (tiled_point){fmax(span->high.x, first.x + ceil(high.x / tile.x)),
                               fmax(span->high.y, first.y + ceil(high.y / tile.y))};
}

// An object that cannot be read has no place. If it is to be a wall, it is refused later.
static bool take_in_objects(tiled_walk *walk, const tiled_layer *layer) {
    if (layer->kind != CANDIDATE_OBJECTS) return true;
    tiled_reader *reader = walk->reader;
    tiled_frame frame = tiled_frame_at(layer->offset, 0);
    tiled_view pixels = {{reader->bounds.x * reader->tile.x, reader->bounds.y * reader->tile.y}, 1};
    json_node list = json_member(layer->node, "objects");
    bool has_memory = true;
    for (json_node entry = json_first(&list); has_memory && entry.item; json_next(&entry)) {
        tiled_object object;
        muster_shape shape = {0};
        if (tiled_open_object(reader, &entry, &object) && tiled_read_figure(reader, &object)) {
            has_memory = tiled_make_shape(&object.figure, &frame, pixels, &shape);
            if (has_memory) take_in_shape(walk->context, reader, &shape);
        }
        free(object.figure.points);
        free((void *)shape.points);
    }
    return has_memory;
}

// The objects of all layers count, so that a choice of walls never moves the map.
static bool span_objects(const tiled_reader *reader, name_table *names, tile_span *span) {
    tiled_trial trial;
    tiled_begin_trial(&trial, reader);
    bool spanned = tiled_walk_layers(&(tiled_walk){&trial.reader, take_in_objects, span, names, NULL});
    tiled_free_reader(&trial.reader);
    return spanned || JSON_FAIL_NO_MEMORY(reader->root);
}

static bool read_length(const json_node *node, uint32_t least, uint32_t *length) {
    return (least == 0 || json_required(node)) && json_count(node, least, TILED_MAX_TILES, length);
}

static bool read_tile_size(tiled_reader *reader, float cell) {
    const json_node *root = reader->root;
    const char *orientation = "orthogonal";
    if (!json_text(MEMBER(root, "orientation"), &orientation) ||
        !json_switch(MEMBER(root, "infinite"), &reader->is_infinite))
        return false;
    if (strcasecmp(orientation, "orthogonal") != 0) {
        return JSON_FAIL(MEMBER(root, "orientation"), "is \"%.60s\", and only orthogonal maps can be read",
                         orientation);
    }
    uint32_t width = 1, height = 1;
    if (!read_length(MEMBER(root, "tilewidth"), 1, &width) ||
        !read_length(MEMBER(root, "tileheight"), 1, &height))
        return false;
    reader->tile = (tiled_point){width, height};
    reader->map->cell = cell > 0 ? cell : (float)width;
    reader->view.scale = (double)reader->map->cell / width;
    return true;
}

static bool set_size(tiled_reader *reader, tile_span span) {
    tiled_block bounds = reader->bounds;
    tiled_point tile = reader->tile, count = {span.high.x - span.low.x, span.high.y - span.low.y};
    double width = count.x * tile.x * reader->view.scale, height = count.y * tile.y * reader->view.scale;
    bool has_too_many = (uint64_t)bounds.width * bounds.height > TILED_MAX_TILES;
    if (width < 1 || height < 1 || (float)width > MUSTER_MAX_MAP_SIDE ||
        (float)height > MUSTER_MAX_MAP_SIDE) {
        problem advice = map_advise_cell(count.x, count.y * tile.y / tile.x, reader->map->cell);
        if (has_too_many)
            problem_set(&advice, "no \"cell\" helps, since the limit on tiles is %d", TILED_MAX_TILES);
        return JSON_FAIL(
            reader->root,
            "%.10g x %.10g tiles%s make a map of %.10g x %.10g, and a side must be from 1 to the "
            "limit of %d: %s",
            count.x, count.y, count.x > bounds.width || count.y > bounds.height ? ", with its objects," : "",
            width, height, MUSTER_MAX_MAP_SIDE, advice.text);
    }
    if (has_too_many)
        return JSON_FAIL(reader->root, "%u x %u tiles pass the limit of %d", bounds.width, bounds.height,
                         TILED_MAX_TILES);
    reader->view.origin = (tiled_point){span.low.x * tile.x, span.low.y * tile.y};
    reader->map->size = (muster_vec){(float)width, (float)height};
    reader->map->columns = (uint32_t)count.x;
    reader->map->rows = (uint32_t)fmin(count.y, UINT32_MAX);
    return true;
}

bool tiled_measure(tiled_reader *reader, name_table *names, float cell) {
    tiled_block *bounds = &reader->bounds;
    bool has_chunks = false;
    if (!read_tile_size(reader, cell) ||
        !tiled_walk_layers(&(tiled_walk){reader, take_in_chunks, &has_chunks, names, NULL})) {
        return false;
    }
    uint32_t least = reader->is_infinite ? 0 : 1;
    if (!has_chunks && (!read_length(MEMBER(reader->root, "width"), least, &bounds->width) ||
                        !read_length(MEMBER(reader->root, "height"), least, &bounds->height))) {
        return false;
    }
    tiled_point first = {bounds->x, bounds->y};
    tile_span span = {first, {first.x + bounds->width, first.y + bounds->height}};
    if (reader->is_infinite && !span_objects(reader, names, &span)) return false;
    if (has_chunks) span.low = first;
    return set_size(reader, span);
}
