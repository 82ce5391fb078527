// Finding the files that a scenario or a map names, and keeping the choices of how to read them.
#include "files/map/map_file.h"

#include "platform/disk.h"
#include "platform/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A file written on Windows has backslashes in its paths.
static char *path_from(const char *file, const char *relative) {
    char *path = path_beside(file, relative);
    if (path && !disk_has(path)) {
        for (char *slash = path + strlen(path) - strlen(relative); (slash = strchr(slash, '\\'));)
            *slash = '/';
    }
    return path;
}

const char *map_locate(const json_node *node, map_data *map) {
    const char *relative = "";
    if (!json_text(node, &relative)) return NULL;
    char *path = *relative ? path_from(node->source->name, relative) : NULL;
    uint32_t index = 0;
    bool noted = path && name_table_intern(&map->sources, path, &index);
    free(path);
    if (noted) return map->sources.names[index];
    json_problem(node, "%s", *relative ? "out of memory" : "the path is empty");
    return NULL;
}

bool map_choice_add_layer(map_choice *choice, const char *name) {
    uint32_t index;
    choice->has_layers = true;
    return name_table_intern(&choice->layers, name, &index);
}

bool map_choice_keep(map_choice *choice, const map_options *options) {
    *choice = (map_choice){.cell = options->cell, .has_layers = options->wall_layers.words != NULL};
    for (size_t i = 0; options->wall_layers.words && i < options->wall_layers.count; i++) {
        if (!map_choice_add_layer(choice, options->wall_layers.words[i])) return false;
    }
    return true;
}

map_options map_choice_options(const map_choice *choice) {
    static const char *const no_names[] = {NULL};
    map_options options = {.cell = choice->cell, .wall_layers = name_table_words(&choice->layers)};
    if (choice->has_layers && choice->layers.count == 0) options.wall_layers.words = no_names;
    return options;
}

void map_choice_free(map_choice *choice) {
    name_table_free(&choice->layers);
    *choice = (map_choice){0};
}

problem map_advise_cell(double across, double down, float cell) {
    double least = fmax(1 / fmin(across, down), MAP_LEAST_CELL),
           most = MUSTER_MAX_MAP_SIDE / fmax(across, down);
    double step = most >= 1 ? 1 : MAP_LEAST_CELL;
    double fitting = cell > most ? floor(most / step) * step : ceil(least / step) * step;
    problem advice = {"no \"cell\" makes it fit"};
    if (fitting >= least && fitting <= most) {
        problem_set(&advice,
                    "a \"cell\" of %g fits; give --cell %g, or in a scenario {\"file\": PATH, \"cell\": %g}",
                    fitting, fitting, fitting);
    }
    return advice;
}
