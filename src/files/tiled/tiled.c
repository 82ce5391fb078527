// Reading a Tiled map: its extent, and which of its layers are walls.
#include "files/tiled/tiled_reader.h"
#include "platform/caseless.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_LAYER, OBJECT_LAYER, GROUP_LAYER, IMAGE_LAYER };
static const char *const layer_types[] = {"tilelayer", "objectgroup", "group", "imagelayer"};

// One walk over the layers that have tiles or objects.
typedef struct layer_walk {
    tiled_reader *reader;
    bool (*visit)(struct layer_walk *walk, const tiled_layer *layer);
    word_list wanted;   // as in map_options
    name_table present; // the names of all layers and groups
    bool *is_wanted;    // one for each of those, once they are known
    bool has_chunks;
    bool has_walls;
} layer_walk;

muster_vec tiled_to_world(const tiled_reader *reader, tiled_point point) {
    return (muster_vec){(float)((point.x - reader->bounds.x * reader->tile.x) * reader->scale),
                        (float)((point.y - reader->bounds.y * reader->tile.y) * reader->scale)};
}

bool tiled_read_pair(const json_node *node, const char *x_key, const char *y_key, tiled_point *pair) {
    return json_number(MEMBER(node, x_key), -INT32_MAX, INT32_MAX, &pair->x) &&
           json_number(MEMBER(node, y_key), -INT32_MAX, INT32_MAX, &pair->y);
}

static bool holds_word(const char *text, const char *word) {
    for (; *text; text++) {
        if (strncasecmp(text, word, strlen(word)) == 0) return true;
    }
    return false;
}

static bool names_walls(const layer_walk *walk, const char *name, uint32_t index) {
    if (walk->wanted.words) return walk->is_wanted && walk->is_wanted[index];
    return holds_word(name, "wall") || holds_word(name, "collision") || holds_word(name, "obstacle");
}

static bool walk_layers(layer_walk *walk, const tiled_layer *group);

static bool walk_layer(layer_walk *walk, const json_node *node, const tiled_layer *group) {
    tiled_layer layer = {.node = node, .name = ""};
    int type = 0;
    if (!json_dictionary(node) || !json_required(MEMBER(node, "type")) ||
        !json_choice(MEMBER(node, "type"), WORDS(layer_types), &type) ||
        !json_text(MEMBER(node, "name"), &layer.name) ||
        !tiled_read_pair(node, "offsetx", "offsety", &layer.offset)) {
        return false;
    }
    if (type == IMAGE_LAYER) return true;
    uint32_t index;
    if (!name_table_intern(&walk->present, layer.name, &index)) return JSON_FAIL_NO_MEMORY(node);
    layer.offset = (tiled_point){layer.offset.x + group->offset.x, layer.offset.y + group->offset.y};
    layer.has_tiles = type == TILE_LAYER;
    layer.is_wall = group->is_wall || names_walls(walk, layer.name, index);
    walk->has_walls |= layer.is_wall;
    if (type == GROUP_LAYER) return walk_layers(walk, &layer);
    if (walk->visit(walk, &layer)) return true;
    if (*walk->reader->part_error.text) json_problem(node, "%s", walk->reader->part_error.text);
    problem *error = node->source->error;
    return FAIL(error, "%s (in the layer \"%.60s\")", error->text, layer.name);
}

static bool walk_layers(layer_walk *walk, const tiled_layer *group) {
    json_node list = json_member(group->node, "layers");
    if (!json_list(&list)) return false;
    for (json_node entry = json_first(&list); entry.item; json_next(&entry)) {
        if (!walk_layer(walk, &entry, group)) return false;
    }
    return true;
}

// ---- The extent ---------------------------------------------------------------------------------------

static void widen(int32_t *start, uint32_t *length, int32_t other_start, uint32_t other_length) {
    int32_t end = *start + (int32_t)*length, other_end = other_start + (int32_t)other_length;
    if (other_start < *start) *start = other_start;
    *length = (uint32_t)((other_end > end ? other_end : end) - *start);
}

// An infinite map is as large as the chunks of all its layers.
static bool measure_layer(layer_walk *walk, const tiled_layer *layer) {
    json_node chunks = json_member(layer->node, "chunks");
    if (!layer->has_tiles) return true;
    if (!json_list(&chunks)) return false;
    tiled_block *bounds = &walk->reader->bounds, chunk;
    for (json_node entry = json_first(&chunks); entry.item; json_next(&entry)) {
        if (!tiled_read_chunk(&entry, &chunk)) return false;
        if (!walk->has_chunks) *bounds = chunk;
        walk->has_chunks = true;
        widen(&bounds->x, &bounds->width, chunk.x, chunk.width);
        widen(&bounds->y, &bounds->height, chunk.y, chunk.height);
    }
    return true;
}

static bool read_length(const json_node *node, uint32_t *length) {
    return json_required(node) && json_count(node, 1, TILED_MAX_TILES, length);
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
    if (!read_length(MEMBER(root, "tilewidth"), &width) || !read_length(MEMBER(root, "tileheight"), &height))
        return false;
    reader->tile = (tiled_point){width, height};
    reader->map->cell = cell > 0 ? cell : (float)width;
    reader->scale = (double)reader->map->cell / width;
    return true;
}

static bool set_size(tiled_reader *reader, bool has_chunks) {
    const json_node *root = reader->root;
    tiled_block *bounds = &reader->bounds;
    if (!has_chunks && (!read_length(MEMBER(root, "width"), &bounds->width) ||
                        !read_length(MEMBER(root, "height"), &bounds->height))) {
        return false;
    }
    double width = bounds->width * reader->tile.x * reader->scale;
    double height = bounds->height * reader->tile.y * reader->scale;
    if (width < 1 || height < 1 || (float)width > MUSTER_MAX_MAP_SIDE ||
        (float)height > MUSTER_MAX_MAP_SIDE) {
        return JSON_FAIL(root,
                         "%u x %u tiles make a map of %.10g x %.10g, and a side must be from 1 to the limit "
                         "of %d: give another \"cell\"",
                         bounds->width, bounds->height, width, height, MUSTER_MAX_MAP_SIDE);
    }
    if ((uint64_t)bounds->width * bounds->height > TILED_MAX_TILES) {
        return JSON_FAIL(root, "%u x %u tiles pass the limit of %d", bounds->width, bounds->height,
                         TILED_MAX_TILES);
    }
    map_data *map = reader->map;
    map->size = (muster_vec){(float)width, (float)height};
    map->columns = bounds->width;
    map->rows = bounds->height;
    return true;
}

// ---- The walls ----------------------------------------------------------------------------------------

static bool choose_layers(layer_walk *walk) {
    const json_node *root = walk->reader->root;
    if (!walk->wanted.words) {
        return walk->has_walls ||
               JSON_FAIL(
                   root,
                   "no layer has \"wall\", \"collision\" or \"obstacle\" in its name; the layers are %s. "
                   "Rename one, or choose with {\"file\": PATH, \"walls\": [NAME]} in a scenario or "
                   "with muster convert --walls NAME",
                   name_table_listing(&walk->present).text);
    }
    walk->is_wanted = calloc((size_t)walk->present.count + 1, sizeof *walk->is_wanted);
    if (!walk->is_wanted) return JSON_FAIL_NO_MEMORY(root);
    for (size_t i = 0; i < walk->wanted.count; i++) {
        uint32_t index = 0;
        if (!name_table_match(&walk->present, walk->wanted.words[i], &index)) {
            return JSON_FAIL(root, "has no layer \"%.60s\" of tiles or objects; the layers are %s",
                             walk->wanted.words[i], name_table_listing(&walk->present).text);
        }
        walk->is_wanted[index] = true;
    }
    return true;
}

static bool add_layer(layer_walk *walk, const tiled_layer *layer) {
    if (!layer->is_wall) return true;
    uint32_t index;
    if (!name_table_intern(&walk->reader->map->wall_layers, layer->name, &index))
        return JSON_FAIL_NO_MEMORY(layer->node);
    return layer->has_tiles ? tiled_add_tiles(walk->reader, layer) : tiled_add_objects(walk->reader, layer);
}

bool tiled_read(const json_node *root, const map_options *options, map_data *map) {
    map->format = "Tiled";
    tiled_reader reader = {.root = root, .map = map};
    tiled_layer top = {.node = root};
    layer_walk walk = {&reader, measure_layer, .wanted = options->wall_layers};
    bool read = read_tile_size(&reader, options->cell) && walk_layers(&walk, &top) &&
                set_size(&reader, walk.has_chunks) && choose_layers(&walk);
    walk.visit = add_layer;
    read = read && walk_layers(&walk, &top) && tiled_flush_tiles(&reader);
    free(walk.is_wanted);
    name_table_free(&walk.present);
    tiled_free_parts(&reader);
    free(reader.tilesets);
    free(reader.blocked);
    return read;
}
