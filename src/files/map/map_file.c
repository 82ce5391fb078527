// Finding the files that a scenario or a map names.
#include "files/map/map_file.h"

#include "platform/disk.h"
#include "platform/paths.h"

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
