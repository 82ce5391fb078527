// Finding a map's file, and choosing the reader for it.
#include "files/scenario/map_reader.h"

#include "files/land/land.h"
#include "files/map/map_object.h"
#include "files/map/movingai.h"
#include "files/tiled/tiled.h"

#include <stdlib.h>

#define NO_LAYERS "has no layers, so the choice of \"walls\" is ignored"

static bool read_by_kind(const document *opened, const map_options *options, map_data *map) {
    switch (opened->kind) {
    case DOCUMENT_MUSTER_MAP: return map_object_read(&opened->root, map);
    case DOCUMENT_MOVINGAI_MAP: return movingai_read(&opened->file, options->cell, map, opened->source.error);
    case DOCUMENT_TILED_MAP: return tiled_read(&opened->root, options, map);
    case DOCUMENT_TILED_PART:
        return JSON_FAIL(&opened->root, "is a Tiled tileset or template: open the map that uses it");
    case DOCUMENT_TILED_WORLD:
    case DOCUMENT_TILED_PROJECT:
    case DOCUMENT_TILED_SESSION: tiled_explain_index(opened); return false;
    case DOCUMENT_SETTINGS:
        return JSON_FAIL(&opened->root, "has settings but no \"map\": give it to a scenario with --settings");
    case DOCUMENT_SCENARIO: break;
    }
    if (json_has(&opened->root, "map")) return JSON_FAIL(&opened->root, "is a scenario, not a map");
    return JSON_FAIL(&opened->root, "is not a map: it has no \"size\"");
}

bool map_read_document(const document *opened, const map_options *options, map_data *map) {
    if (!read_by_kind(opened, options, map)) return false;
    if (options->cell > 0 && map->cell == 0)
        json_warn(&opened->root, "is not a grid, so \"cell\" is ignored");
    if (options->wall_layers.words && opened->kind != DOCUMENT_TILED_MAP) json_warn(&opened->root, NO_LAYERS);
    return true;
}

static bool read_map_file(const json_node *node, const map_options *options, map_data *map) {
    const char *path = map_locate(node, map);
    if (!path) return false;
    problem cause;
    document opened;
    bool read = document_open(&opened, path, node->source->warnings, &cause) &&
                map_read_document(&opened, options, map);
    document_close(&opened);
    return read || JSON_FAIL(node, "%s", cause.text);
}

// One name or a list of them. The caller frees `words`, even on failure.
static bool read_layer_names(const json_node *node, word_list *layers) {
    if (!node->item) return true;
    const char **names = json_allocate_entries(node, sizeof *names);
    if (!names) return false;
    *layers = (word_list){names, 0};
    if (cJSON_IsString(node->item)) return json_text(node, &names[layers->count++]);
    if (!cJSON_IsArray(node->item)) return JSON_FAIL_MISMATCH(node, "a list of the names of layers");
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!json_text(&entry, &names[layers->count++])) return false;
    }
    return true;
}

static bool read_file_with_options(const json_node *node, const map_options *given, map_data *map) {
    static const char *const keys[] = {"file", "cell", "walls"};
    map_options options = *given;
    word_list layers = {0};
    bool read = json_object(node, WORDS(keys)) &&
                json_float(MEMBER(node, "cell"), MAP_LEAST_CELL, MUSTER_MAX_MAP_SIDE, &options.cell) &&
                read_layer_names(MEMBER(node, "walls"), &layers);
    if (!given->wall_layers.words) options.wall_layers = layers;
    read = read && read_map_file(MEMBER(node, "file"), &options, map);
    free((void *)layers.words);
    return read;
}

static bool read_generated(const json_node *node, map_data *map) {
    static const char *const keys[] = {"generate"}, *const recipe_keys[] = {"seed", "kind"};
    json_node recipe = json_member(node, "generate");
    uint32_t seed = 0;
    if (!json_object(node, WORDS(keys)) || !json_object(&recipe, WORDS(recipe_keys)) ||
        !json_required(MEMBER(&recipe, "seed")) ||
        !json_count(MEMBER(&recipe, "seed"), 0, LAND_MOST_SEED, &seed))
        return false;
    int kind = (int)land_kind_of(seed);
    land_legend legend;
    return json_choice(MEMBER(&recipe, "kind"), WORDS(LAND_KINDS), &kind) &&
           (land_generate(seed, (land_kind)kind, map, &legend) || JSON_FAIL_NO_MEMORY(node));
}

bool map_read_node(const json_node *node, const map_options *given, map_data *map) {
    if (given->cell > 0)
        return JSON_FAIL(node->parent,
                         "is a scenario, whose positions depend on its cell: give \"cell\" under \"map\"");
    if (cJSON_IsString(node->item)) return read_map_file(node, given, map);
    if (!cJSON_IsObject(node->item)) return JSON_FAIL_MISMATCH(node, "a map object or a path");
    if (json_has(node, "file")) return read_file_with_options(node, given, map);
    if (given->wall_layers.words) json_warn(node, NO_LAYERS);
    return json_has(node, "generate") ? read_generated(node, map) : map_object_read(node, map);
}
