// Guessing what a layer is for. It only orders the suggestions: no wall is made on a guess.
#include "files/tiled/tiled_tilesets.h"
#include "platform/caseless.h"

#include <ctype.h>
#include <string.h>

// Each is the start of a word.
static const char *const scenery_stems[] = {
    "ground",   "floor", "terrain", "grass", "path",   "road", "back",   "bg",     "foreground",
    "parallax", "sky",   "cloud",   "shad",  "light",  "deco", "detail", "effect", "over",
    "above",    "spawn", "trigger", "event", "region", "zone", "item"};
static const char *const obstacle_stems[] = {"solid", "block",    "collid", "barrier", "platform", "building",
                                             "house", "castle",   "fence",  "tree",    "forest",   "rock",
                                             "cliff", "mountain", "water",  "fringe"};

static bool begins_word(const char *name, const char *at) {
    return at == name || !isalpha((unsigned char)at[-1]) ||
           (isupper((unsigned char)*at) && islower((unsigned char)at[-1]));
}

static bool has_stem(const char *name, word_list stems) {
    for (const char *at = name; *at; at++)
        for (size_t i = 0; begins_word(name, at) && i < stems.count; i++)
            if (strncasecmp(at, stems.words[i], strlen(stems.words[i])) == 0) return true;
    return false;
}

// Physics engines call a body that never moves static, under keys such as "bodyType" and "body_type".
static bool is_static_body(const json_node *properties) {
    for (json_node entry = json_first(properties); entry.item; json_next(&entry)) {
        const char *value = cJSON_GetStringValue(entry.key ? entry.item : json_member(&entry, "value").item);
        if (value && strcasecmp(value, "static") == 0) return true;
    }
    return false;
}

// Ledges and floors often share their layer with as many ornaments, so a quarter is enough.
static bool holds_bodies(const tiled_layer *layer) {
    json_node objects = json_member(layer->node, "objects");
    uint32_t bodies = 0;
    for (json_node object = json_first(&objects); object.item; json_next(&object)) {
        json_node properties = json_member(&object, "properties");
        bodies += is_static_body(&properties) || tiled_read_solidity(&properties) == SOLIDITY_TRUE;
    }
    return bodies > json_length(&objects) / 4;
}

wall_hint tiled_hint_of(const tiled_layer *layer) {
    if (layer->kind == CANDIDATE_OBJECTS && holds_bodies(layer)) return HINT_BODIES;
    if (has_stem(layer->name, WORDS(scenery_stems))) return HINT_SCENERY; // as in "tree shadows"
    bool is_obstacle = layer->verdict.word != WORD_NONE || has_stem(layer->name, WORDS(obstacle_stems));
    return is_obstacle ? HINT_OBSTACLES : HINT_NONE;
}
