// Reading a Tiled map. Its walls are the layers that are chosen, or else those that are named for walls, or
// else its tiles' own shapes.
#include "files/tiled/tiled_reader.h"
#include "platform/caseless.h"
#include "platform/substrings.h"

#include <stdlib.h>
#include <string.h>

static bool look_for_walls(tiled_walk *walk, const tiled_layer *layer) {
    *(bool *)walk->context |= layer->is_chosen;
    return true;
}

static bool ask_for_choice(const tiled_reader *reader, name_table *names, const map_options *options) {
    wall_survey own = {0}, *survey = options->survey ? options->survey : &own;
    if (tiled_survey(reader, names, survey)) tiled_ask_for_choice(reader, survey);
    wall_survey_free(&own);
    return false;
}

static bool add_by_rules(tiled_reader *reader, name_table *names, const map_options *options) {
    bool has_wall_layer = false;
    if (!tiled_walk_layers(&(tiled_walk){reader, look_for_walls, &has_wall_layer, names, NULL})) return false;
    reader->takes_own_shapes = reader->map->has_tiles_own_shapes = !has_wall_layer;
    return tiled_add_layers(reader, names, NULL) &&
           (has_wall_layer || reader->solid_tiles > 0 || ask_for_choice(reader, names, options));
}

// A name that no layer has may be several, with commas between them.
static bool choose_listed(const name_table *names, const char *list, bool *is_chosen) {
    for (const char *rest = list;; rest++) {
        size_t length = strcspn(rest, ",");
        char *name = strndup(rest, length);
        uint32_t index = 0;
        bool is_found = name && (name_table_match(names, name, &index) ||
                                 name_table_match(names, name + strspn(name, " "), &index));
        free(name);
        if (!is_found) return false;
        is_chosen[index] = true;
        rest += length;
        if (!*rest) return true;
    }
}

static bool choose(const tiled_reader *reader, name_table *names, const map_options *options,
                   bool *is_chosen) {
    for (size_t i = 0; i < options->wall_layers.count; i++) {
        const char *wanted = options->wall_layers.words[i];
        uint32_t index = 0;
        if (name_table_match(names, wanted, &index)) {
            is_chosen[index] = true;
        } else if (strcasecmp(wanted, MAP_NO_LAYER) != 0 && !choose_listed(names, wanted, is_chosen)) {
            if (options->survey && !tiled_survey(reader, names, options->survey)) return false;
            return JSON_FAIL(reader->root, "has no layer \"%.60s\" of tiles or objects; the layers are %s",
                             wanted, name_table_listing(names).text);
        }
    }
    return true;
}

static bool add_chosen(tiled_reader *reader, name_table *names, const map_options *options) {
    bool *is_chosen = calloc((size_t)names->count + 1, sizeof *is_chosen);
    if (!is_chosen) return JSON_FAIL_NO_MEMORY(reader->root);
    bool added = choose(reader, names, options, is_chosen) && tiled_add_layers(reader, names, is_chosen);
    free(is_chosen);
    return added;
}

static bool add_walls(tiled_reader *reader, name_table *names, const map_options *options) {
    if (options->only_surveys) return ask_for_choice(reader, names, options);
    return options->wall_layers.words ? add_chosen(reader, names, options)
                                      : add_by_rules(reader, names, options);
}

bool tiled_read(const json_node *root, const map_options *options, map_data *map) {
    map->format = "Tiled";
    tiled_reader reader = {.root = root, .map = map, .walls = map};
    name_table names = {0};
    bool read = tiled_measure(&reader, &names, options->cell) && add_walls(&reader, &names, options);
    name_table_free(&names);
    tiled_free_reader(&reader);
    return read;
}
