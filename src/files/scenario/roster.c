// Reading a bundled file of unit types.
#include "files/scenario/roster.h"

#include "files/map/document.h"
#include "files/scenario/bundle.h"
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>

static bool read_type(stock_roster *stock, const json_node *node, const map_data *map) {
    uint32_t index;
    type_change body;
    if (!name_table_intern(&stock->names, node->key, &index)) return JSON_FAIL_NO_MEMORY(node);
    if (!json_dictionary(node) || !type_change_read(node, TYPE_KEY_RADIUS, &body)) return false;
    stock->types[index] = body.values;
    return type_traits_read(node, map, &stock->traits[index]);
}

static bool read_types(stock_roster *stock, const json_node *root, const map_data *map) {
    json_node member = json_member(root, "types");
    const json_node *types = member.item ? &member : root;
    if (!json_dictionary(types)) return false;
    stock->types = json_allocate_entries(types, sizeof *stock->types);
    stock->traits = json_allocate_entries(types, sizeof *stock->traits);
    if (!stock->types || !stock->traits) return false;
    for (json_node entry = json_first(types); entry.item; json_next(&entry))
        if (!read_type(stock, &entry, map)) return false;
    return true;
}

bool stock_roster_load(stock_roster *stock, const char *file, const map_data *map, problem *error) {
    *stock = (stock_roster){0};
    char *path = bundle_path(file, error);
    if (!path) return false;
    problem_list unheard = {0}; // it suits every map, so it names walls that this one lacks
    document opened;
    bool read = document_open(&opened, path, &unheard, error) && read_types(stock, &opened.root, map);
    document_close(&opened);
    free(path);
    return read;
}

void stock_roster_free(stock_roster *stock) {
    for (uint32_t i = 0; i < stock->names.count; i++) type_traits_free(&stock->traits[i]);
    free(stock->traits);
    free(stock->types);
    name_table_free(&stock->names);
    *stock = (stock_roster){0};
}
