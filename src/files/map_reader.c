// Reading Muster's own map format, and choosing the reader for a map file.
#include "files/map_reader.h"

#include "files/movingai.h"
#include "files/paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool same_point(muster_vec a, muster_vec b) {
    return a.x == b.x && a.y == b.y;
}

// Many tools repeat the first point at the end, so repeats are dropped. The caller frees the points.
static bool read_polygon(const json_node *node, muster_shape *shape) {
    if (!json_list(node)) return false;
    if (json_length(node) > MUSTER_MAX_WALL_VERTICES) {
        return JSON_FAIL(node, "passes the limit of %d wall vertices", MUSTER_MAX_WALL_VERTICES);
    }
    muster_vec *points = json_allocate_entries(node, sizeof *points);
    if (!points) return false;
    *shape = (muster_shape){.kind = MUSTER_SHAPE_POLYGON, .points = points};
    uint32_t count = 0;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!json_point(&entry, &points[count])) return false;
        if (count == 0 || !same_point(points[count], points[count - 1])) count++;
    }
    if (count > 1 && same_point(points[0], points[count - 1])) count--;
    shape->point_count = count;
    return count >= 3 || JSON_FAIL(node, "needs at least 3 different points, and has %u", count);
}

// Reads the `rect`, `circle` or `polygon` of an object. The caller frees the points, even on failure.
static bool read_shape(const json_node *object, muster_shape *shape) {
    json_node rect = json_member(object, "rect");
    json_node circle = json_member(object, "circle");
    json_node polygon = json_member(object, "polygon");
    if ((rect.item != NULL) + (circle.item != NULL) + (polygon.item != NULL) != 1) {
        return JSON_FAIL(object, "needs exactly one of \"rect\", \"circle\" and \"polygon\"");
    }
    float values[4] = {0};
    if (!json_coordinates(&rect, "[x, y, width, height]", 4, values)) return false;
    if (!json_coordinates(&circle, "[x, y, radius]", 3, values)) return false;
    muster_vec at = {values[0], values[1]};
    if (rect.item)
        *shape = (muster_shape){MUSTER_SHAPE_RECT, at, .size = {values[2], values[3]}};
    else if (circle.item)
        *shape = (muster_shape){MUSTER_SHAPE_CIRCLE, at, .radius = values[2]};
    else if (!read_polygon(&polygon, shape))
        return false;
    muster_error refusal;
    return muster_shape_check(shape, &refusal) == MUSTER_OK || JSON_FAIL(object, "%s", refusal.message);
}

static bool read_wall(const json_node *node, map_data *map) {
    static const char *const keys[] = {"rect", "circle", "polygon", "id"};
    const char *id = NULL;
    if (!json_object(node, WORDS(keys), SCOPE_NONE) || !json_text(MEMBER(node, "id"), &id)) return false;
    muster_shape shape = {0};
    problem refusal;
    bool read = read_shape(node, &shape) &&
                (map_add_wall(map, &shape, id, &refusal) || JSON_FAIL(node, "%s", refusal.text));
    free((void *)shape.points);
    return read;
}

static bool read_zone(const json_node *node, muster_zone *zone) {
    static const char *const keys[] = {"rect", "circle", "polygon", "kind"};
    static const char *const kinds[] = {[MUSTER_ZONE_RELEASE] = "release", [MUSTER_ZONE_REFORM] = "reform"};
    json_node name = json_member(node, "kind");
    int kind = 0;
    if (!json_object(node, WORDS(keys), SCOPE_NONE) || !json_required(&name) ||
        !json_choice(&name, WORDS(kinds), SCOPE_NONE, &kind)) {
        return false;
    }
    zone->kind = kind;
    return read_shape(node, &zone->shape);
}

static bool read_zones(const json_node *node, map_data *map) {
    if (!json_list(node)) return false;
    map->zones = json_allocate_entries(node, sizeof *map->zones);
    if (!map->zones) return false;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_zone(&entry, &map->zones[map->zone_count++])) return false;
    }
    return true;
}

static bool read_size(const json_node *node, muster_vec *size) {
    if (!json_required(node)) return false;
    if (!cJSON_IsArray(node->item) || json_length(node) != 2)
        return JSON_FAIL_MISMATCH(node, "[width, height]");
    json_node side = json_first(node);
    if (!json_float(&side, 1, MUSTER_MAX_MAP_SIDE, &size->x)) return false;
    json_next(&side);
    return json_float(&side, 1, MUSTER_MAX_MAP_SIDE, &size->y);
}

static bool read_map_object(const json_node *node, map_data *map) {
    static const char *const keys[] = {"size", "walls", "zones", "version", "name", "description"};
    json_node walls = json_member(node, "walls");
    if (!document_check_version(node) || !json_object(node, WORDS(keys), SCOPE_MAP_KEY) ||
        !read_size(MEMBER(node, "size"), &map->size) || !json_list(&walls)) {
        return false;
    }
    map->format = "Muster";
    for (json_node wall = json_first(&walls); wall.item; json_next(&wall)) {
        if (!read_wall(&wall, map)) return false;
    }
    return read_zones(MEMBER(node, "zones"), map);
}

bool map_read_document(const document *opened, const map_options *options, map_data *map) {
    switch (opened->kind) {
    case DOCUMENT_MUSTER_MAP: return read_map_object(&opened->root, map);
    case DOCUMENT_MOVINGAI_MAP: return movingai_read(&opened->file, options->cell, map, opened->source.error);
    case DOCUMENT_TILED_MAP: return JSON_FAIL(&opened->root, "is a Tiled map, which " UNSUPPORTED_TEXT);
    case DOCUMENT_SCENARIO: break;
    }
    if (json_has(&opened->root, "map")) return JSON_FAIL(&opened->root, "is a scenario, not a map");
    return JSON_FAIL(&opened->root, "is not a map: it has no \"size\"");
}

// A scenario written on Windows has backslashes in its paths.
static char *locate(const char *scenario_path, const char *relative) {
    char *path = path_beside(scenario_path, relative);
    if (path && access(path, F_OK) != 0) {
        for (char *slash = path + strlen(path) - strlen(relative); (slash = strchr(slash, '\\'));)
            *slash = '/';
    }
    return path;
}

static bool read_map_file(const json_node *node, const map_options *options, map_data *map) {
    const char *relative = "";
    if (!json_text(node, &relative)) return false;
    if (!*relative) return JSON_FAIL(node, "the path is empty");
    char *path = locate(node->source->name, relative);
    if (!path) return JSON_FAIL_NO_MEMORY(node);
    problem cause;
    document opened;
    bool read = document_open(&opened, path, node->source->warnings, &cause) &&
                map_read_document(&opened, options, map);
    document_close(&opened);
    free(path);
    return read || JSON_FAIL(node, "%s", cause.text);
}

bool map_read_node(const json_node *node, map_data *map) {
    map_options options = {0};
    if (cJSON_IsString(node->item)) return read_map_file(node, &options, map);
    if (!cJSON_IsObject(node->item)) return JSON_FAIL_MISMATCH(node, "a map object or a path");
    if (!json_has(node, "file")) return read_map_object(node, map);

    static const char *const keys[] = {"file", "cell"};
    json_node cell = json_member(node, "cell");
    if (!json_object(node, WORDS(keys), SCOPE_MAP_FILE_KEY) ||
        !json_float(&cell, 0.01, MUSTER_MAX_MAP_SIDE, &options.cell) ||
        !read_map_file(MEMBER(node, "file"), &options, map)) {
        return false;
    }
    if (cell.item && map->cell == 0) json_warn(&cell, "is ignored, because the map is not a grid");
    return true;
}
