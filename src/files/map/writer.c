// Writing Muster's own map format.
#include "files/map/document.h"
#include "files/map/map_object.h"

void map_write_shape(json_writer *writer, const muster_shape *shape) {
    muster_vec at = shape->at;
    if (shape->kind == MUSTER_SHAPE_RECT) {
        json_put_floats(writer, "rect", (float[]){at.x, at.y, shape->size.x, shape->size.y}, 4);
    } else if (shape->kind == MUSTER_SHAPE_CIRCLE) {
        json_put_floats(writer, "circle", (float[]){at.x, at.y, shape->radius}, 3);
    } else {
        json_begin(writer, "polygon", JSON_SHORT_LIST);
        for (uint32_t i = 0; i < shape->point_count; i++) json_put_point(writer, NULL, shape->points[i]);
        json_end(writer);
    }
}

static void put_wall(json_writer *writer, const map_data *map, uint32_t index) {
    map_write_shape(writer, &map->walls[index]);
    if (map->wall_ids[index]) json_put_text(writer, "id", map->wall_ids[index]);
    if (map->wall_kinds[index]) json_put_text(writer, "kind", map_kind_name(map, map->wall_kinds[index]));
    if (map->wall_looks[index]) json_put_text(writer, "look", MAP_WALL_LOOKS[map->wall_looks[index]]);
}

static void put_area(json_writer *writer, const map_data *map, uint32_t index) {
    const muster_area *area = &map->areas[index];
    const char *name = map->area_names.names[area->kind];
    map_write_shape(writer, &area->shape);
    if (*name) json_put_text(writer, "name", name);
    json_put_float(writer, "cost", area->cost);
}

static void put_zone(json_writer *writer, const map_data *map, uint32_t index) {
    map_write_shape(writer, &map->zones[index].shape);
    json_put_text(writer, "kind", MAP_ZONE_KINDS[map->zones[index].kind]);
}

static void put_link(json_writer *writer, const map_data *map, uint32_t index) {
    json_put_point(writer, "from", map->links[index].from);
    json_put_point(writer, "to", map->links[index].to);
    if (!map->links[index].both_ways) json_put_switch(writer, "both_ways", false);
}

static void put_list(json_writer *writer, const char *key, const map_data *map, uint32_t count,
                     void (*put_members)(json_writer *, const map_data *, uint32_t)) {
    if (count == 0) return;
    json_begin(writer, key, JSON_LIST);
    for (uint32_t i = 0; i < count; i++) {
        json_begin(writer, NULL, JSON_SHORT_OBJECT);
        put_members(writer, map, i);
        json_end(writer);
    }
    json_end(writer);
}

void map_object_write(json_writer *writer, const map_data *map) {
    json_put_point(writer, "size", map->size);
    put_list(writer, "walls", map, map->wall_count, put_wall);
    put_list(writer, "areas", map, map->area_count, put_area);
    put_list(writer, "zones", map, map->zone_count, put_zone);
    put_list(writer, "links", map, map->link_count, put_link);
}

void map_write(FILE *stream, const map_data *map, const char *name, const char *description) {
    json_writer writer = {.stream = stream};
    json_begin(&writer, NULL, JSON_OBJECT);
    json_put_whole(&writer, "version", DOCUMENT_VERSION);
    if (*name) json_put_text(&writer, "name", name);
    if (*description) json_put_text(&writer, "description", description);
    map_object_write(&writer, map);
    json_end(&writer);
}
