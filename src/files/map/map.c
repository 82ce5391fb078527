// Building a map's list of walls.
#include "files/map/map.h"

#include "files/text/grow.h"
#include "platform/caseless.h"
#include "rules/base/plane.h"

#include <stdlib.h>
#include <string.h>

const char *const MAP_WALL_LOOKS[LOOK_COUNT] = {"stone", "water", "tree", "house"};

static bool make_room(map_data *map) {
    size_t needed = (size_t)map->wall_count + 1;
    uint32_t capacity = map->wall_capacity;
    muster_shape *walls = grow_array(map->walls, &capacity, needed, sizeof *walls);
    if (!walls) return false;
    map->walls = walls;
    capacity = map->wall_capacity;
    uint8_t *looks = grow_array(map->wall_looks, &capacity, needed, sizeof *looks);
    if (!looks) return false;
    map->wall_looks = looks;
    capacity = map->wall_capacity;
    uint32_t *kinds = grow_array(map->wall_kinds, &capacity, needed, sizeof *kinds);
    if (!kinds) return false;
    map->wall_kinds = kinds;
    char **ids = grow_array(map->wall_ids, &map->wall_capacity, needed, sizeof *ids);
    if (ids) map->wall_ids = ids;
    return ids != NULL;
}

bool map_has_layers(const map_data *map) {
    return strcmp(map->format, "Tiled") == 0;
}

bool map_add_wall(map_data *map, const muster_shape *shape, const char *id, problem *error) {
    bool is_polygon = shape->kind == MUSTER_SHAPE_POLYGON;
    uint32_t vertices = is_polygon ? shape->point_count : shape->kind == MUSTER_SHAPE_RECT ? 4 : 1;
    if (vertices > MUSTER_MAX_WALL_VERTICES - map->vertex_count) {
        return FAIL(error, "the walls pass the limit of %d vertices", MUSTER_MAX_WALL_VERTICES);
    }
    muster_vec *points = is_polygon ? malloc(vertices * sizeof *points) : NULL;
    char *id_copy = id ? strdup(id) : NULL;
    if ((is_polygon && !points) || (id && !id_copy) || !make_room(map)) {
        free(points);
        free(id_copy);
        return FAIL_NO_MEMORY(error);
    }
    if (points) memcpy(points, shape->points, vertices * sizeof *points);
    map->walls[map->wall_count] = *shape;
    map->walls[map->wall_count].points = points;
    map->wall_looks[map->wall_count] = LOOK_STONE;
    map->wall_kinds[map->wall_count] = 0;
    map->wall_ids[map->wall_count++] = id_copy;
    map->vertex_count += vertices;
    return true;
}

bool map_find_kind(const map_data *map, const char *name, uint32_t *kind) {
    *kind = strcmp(name, MAP_EVERY_KIND) == 0 ? MUSTER_EVERY_KIND : 0;
    if (*kind || !*name || strcasecmp(name, MAP_PLAIN_KIND) == 0) return true;
    if (!name_table_match(&map->kind_names, name, kind)) return false;
    ++*kind;
    return true;
}

bool map_add_kind(map_data *map, const char *name, uint32_t *kind) {
    if (map_find_kind(map, name, kind)) return true;
    if (!name_table_intern(&map->kind_names, name, kind)) return false;
    ++*kind;
    return true;
}

const char *map_kind_name(const map_data *map, uint32_t kind) {
    if (kind == MUSTER_EVERY_KIND) return MAP_EVERY_KIND;
    return kind && kind <= map->kind_names.count ? map->kind_names.names[kind - 1] : MAP_PLAIN_KIND;
}

// Grows a rectangle from its top left cell, first right and then down, and clears the cells that it covers.
static muster_vec take_rectangle(uint8_t *corner, size_t stride, uint32_t most_columns, uint32_t most_rows) {
    uint32_t width = 1, height = 0;
    while (width < most_columns && corner[width]) width++;
    for (; height < most_rows && !memchr(corner + height * stride, 0, width); height++) {
        memset(corner + height * stride, 0, width);
    }
    return (muster_vec){(float)width, (float)height};
}

bool map_add_grid(map_data *map, const wall_grid *grid, problem *error) {
    muster_vec cell = grid->cell;
    for (uint32_t y = 0; y < grid->rows; y++) {
        uint8_t *row = grid->blocked + (size_t)y * grid->columns, *end = row + grid->columns;
        for (uint8_t *corner = row; (corner = memchr(corner, 1, (size_t)(end - corner)));) {
            muster_vec cells =
                take_rectangle(corner, grid->columns, (uint32_t)(end - corner), grid->rows - y);
            muster_shape wall = {
                .kind = MUSTER_SHAPE_RECT,
                .at = {grid->corner.x + (float)(corner - row) * cell.x, grid->corner.y + (float)y * cell.y},
                .size = {cells.x * cell.x, cells.y * cell.y}};
            if (!map_add_wall(map, &wall, NULL, error)) return false;
        }
    }
    return true;
}

static void enlarge_shape(muster_shape *shape, float factor) {
    muster_vec *points = (muster_vec *)shape->points; // the map owns them
    shape->at = vec_scale(shape->at, factor);
    shape->size = vec_scale(shape->size, factor);
    shape->radius *= factor;
    for (uint32_t i = 0; points && i < shape->point_count; i++) points[i] = vec_scale(points[i], factor);
}

void map_enlarge(map_data *map, float factor) {
    map->size = vec_scale(map->size, factor);
    map->cell *= factor;
    for (uint32_t i = 0; i < map->wall_count; i++) enlarge_shape(&map->walls[i], factor);
    for (uint32_t i = 0; i < map->area_count; i++) enlarge_shape(&map->areas[i].shape, factor);
    for (uint32_t i = 0; i < map->zone_count; i++) enlarge_shape(&map->zones[i].shape, factor);
    for (uint32_t i = 0; i < map->link_count; i++) {
        muster_link *link = &map->links[i];
        link->from = vec_scale(link->from, factor);
        link->to = vec_scale(link->to, factor);
    }
}

muster_world_def map_ground_def(const map_data *map) {
    muster_world_def def = muster_world_def_default();
    def.size = map->size;
    def.walls = map->walls;
    def.wall_kinds = map->wall_kinds;
    def.wall_count = map->wall_count;
    def.areas = map->areas;
    def.area_count = map->area_count;
    return def;
}

void map_free(map_data *map) {
    for (uint32_t i = 0; i < map->wall_count; i++) {
        free((void *)map->walls[i].points);
        free(map->wall_ids[i]);
    }
    for (uint32_t i = 0; i < map->zone_count; i++) free((void *)map->zones[i].shape.points);
    for (uint32_t i = 0; i < map->area_count; i++) free((void *)map->areas[i].shape.points);
    name_table_free(&map->area_names);
    name_table_free(&map->kind_names);
    name_table_free(&map->wall_layers);
    name_table_free(&map->sources);
    free(map->areas);
    free(map->links);
    free(map->zones);
    free(map->walls);
    free(map->wall_ids);
    free(map->wall_looks);
    free(map->wall_kinds);
    *map = (map_data){0};
}
