// Building a map's list of walls.
#include "files/map.h"

#include "files/grow.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(map_data *map) {
    size_t needed = (size_t)map->wall_count + 1;
    uint32_t capacity = map->wall_capacity;
    muster_shape *walls = grow_array(map->walls, &capacity, needed, sizeof *walls);
    if (!walls) return false;
    map->walls = walls;
    char **ids = grow_array(map->wall_ids, &map->wall_capacity, needed, sizeof *ids);
    if (ids) map->wall_ids = ids;
    return ids != NULL;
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
    map->wall_ids[map->wall_count++] = id_copy;
    map->vertex_count += vertices;
    return true;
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

bool map_add_grid(map_data *map, uint8_t *blocked, uint32_t columns, uint32_t rows, problem *error) {
    for (uint32_t y = 0; y < rows; y++) {
        for (uint32_t x = 0; x < columns; x++) {
            uint8_t *corner = &blocked[(size_t)y * columns + x];
            if (!*corner) continue;
            muster_vec cells = take_rectangle(corner, columns, columns - x, rows - y);
            muster_shape wall = {.kind = MUSTER_SHAPE_RECT,
                                 .at = {(float)x * map->cell, (float)y * map->cell},
                                 .size = {cells.x * map->cell, cells.y * map->cell}};
            if (!map_add_wall(map, &wall, NULL, error)) return false;
        }
    }
    return true;
}

void map_free(map_data *map) {
    for (uint32_t i = 0; i < map->wall_count; i++) {
        free((void *)map->walls[i].points);
        free(map->wall_ids[i]);
    }
    for (uint32_t i = 0; i < map->zone_count; i++) free((void *)map->zones[i].shape.points);
    free(map->zones);
    free(map->walls);
    free(map->wall_ids);
    *map = (map_data){0};
}
