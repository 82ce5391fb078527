// Walking the layers of a Tiled map, and adding the walls of those that have them.
#include "files/tiled/tiled_objects.h"

enum { IMAGE_LAYER = CANDIDATE_GROUP + 1 };
static const char *const layer_types[] = {[CANDIDATE_TILES] = "tilelayer",
                                          [CANDIDATE_OBJECTS] = "objectgroup",
                                          [CANDIDATE_GROUP] = "group",
                                          [IMAGE_LAYER] = "imagelayer"};

static bool walk_group(tiled_walk *walk, const tiled_layer *group);

static bool visit(tiled_walk *walk, const tiled_layer *layer) {
    problem *in_part = &walk->reader->part_error, *error = layer->node->source->error;
    *in_part->text = '\0';
    if (walk->visit(walk, layer)) return true;
    if (*in_part->text) json_problem(layer->node, "%s", in_part->text);
    return FAIL(error, "%s (in the layer \"%.60s\")", error->text, layer->name);
}

static bool walk_layer(tiled_walk *walk, const json_node *node, const tiled_layer *group) {
    tiled_layer layer = {.node = node, .name = "", .depth = group->depth + 1};
    int type = 0;
    if (!json_dictionary(node) || !json_required(MEMBER(node, "type")) ||
        !json_choice(MEMBER(node, "type"), WORDS(layer_types), &type) ||
        !json_text(MEMBER(node, "name"), &layer.name) ||
        !tiled_read_pair(node, "offsetx", "offsety", &layer.offset)) {
        return false;
    }
    if (type == IMAGE_LAYER) return true;
    if (!name_table_intern(walk->names, layer.name, &layer.name_index)) return JSON_FAIL_NO_MEMORY(node);
    layer.kind = type;
    layer.offset = (tiled_point){layer.offset.x + group->offset.x, layer.offset.y + group->offset.y};
    layer.verdict = tiled_judge_name(layer.name, group->verdict);
    layer.is_chosen = walk->is_chosen ? group->is_chosen || walk->is_chosen[layer.name_index]
                                      : layer.verdict.word != WORD_NONE && !layer.verdict.is_denied;
    return visit(walk, &layer) && (type != CANDIDATE_GROUP || walk_group(walk, &layer));
}

static bool walk_group(tiled_walk *walk, const tiled_layer *group) {
    json_node list = json_member(group->node, "layers");
    if (!json_list(&list)) return false;
    for (json_node entry = json_first(&list); entry.item; json_next(&entry)) {
        if (!walk_layer(walk, &entry, group)) return false;
    }
    return true;
}

bool tiled_walk_layers(tiled_walk *walk) {
    return walk_group(walk, &(tiled_layer){.node = walk->reader->root});
}

static bool add_layer(tiled_walk *walk, const tiled_layer *layer) {
    tiled_reader *reader = walk->reader;
    bool is_wanted = reader->takes_own_shapes ? !layer->verdict.is_denied : layer->is_chosen;
    if (!is_wanted || layer->kind == CANDIDATE_GROUP) return true;
    if (reader->takes_own_shapes && layer->kind == CANDIDATE_TILES && !json_has(reader->root, "tilesets"))
        return true;
    uint64_t solid_before = reader->solid_tiles;
    if (!(layer->kind == CANDIDATE_TILES ? tiled_add_tiles : tiled_add_objects)(reader, layer)) return false;
    if (reader->takes_own_shapes && reader->solid_tiles == solid_before) return true;
    uint32_t index;
    return name_table_intern(&reader->walls->wall_layers, layer->name, &index) ||
           JSON_FAIL_NO_MEMORY(layer->node);
}

bool tiled_add_layers(tiled_reader *reader, name_table *names, const bool *is_chosen) {
    return tiled_walk_layers(&(tiled_walk){reader, add_layer, NULL, names, is_chosen}) &&
           (!reader->takes_own_shapes || tiled_merge_bodies(reader)) && tiled_flush_tiles(reader);
}
