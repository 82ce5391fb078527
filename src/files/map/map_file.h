// A map that is kept in a file of its own: where that is, and how it is to be read.
#ifndef FILES_MAP_MAP_FILE_H
#define FILES_MAP_MAP_FILE_H

#include "files/json/json.h"
#include "files/map/wall_survey.h"

static const double MAP_LEAST_CELL = 0.01;

// What a scenario or the command line says about a map file. Zeroed, it is the defaults.
typedef struct map_options {
    float cell;
    word_list wall_layers; // of a Tiled map; with no `words`, they are found by their names
    // If not NULL, it is taken when a Tiled map fails to load only for want of a choice of layers, or because
    // a chosen one is not there. It must be empty, and the caller frees it.
    wall_survey *survey;
    bool only_surveys; // a Tiled map fails so even if its walls are known
} map_options;

// As a chosen layer it means no walls, unless a layer has this name.
#define MAP_NO_LAYER "none"

// The `cell` and the layers of some options, kept. Zeroed, it is the defaults.
typedef struct map_choice {
    float cell;
    bool has_layers; // they may be none
    name_table layers;
} map_choice;

static inline bool map_choice_is_usual(const map_choice *choice) {
    return choice->cell == 0 && !choice->has_layers;
}

// These two are false for want of memory.
bool map_choice_add_layer(map_choice *choice, const char *name);
bool map_choice_keep(map_choice *choice, const map_options *options);
map_options map_choice_options(const map_choice *choice); // they point into the choice
void map_choice_free(map_choice *choice);

// Which `cell` would bring a grid within the limits, and how to give it. Its sides are in widths of a cell.
problem map_advise_cell(double across, double down, float cell);

// The path of the file that `node` names, which is noted among the map's sources and lasts as long as they
// do. NULL on failure.
const char *map_locate(const json_node *node, map_data *map);

#endif
