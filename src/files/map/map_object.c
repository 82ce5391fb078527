// Reading Muster's own map format.
#include "files/map/map_object.h"

#include "files/map/document.h"
#include "files/map/shapes.h"

#include <stdlib.h>

static bool is_on_map(const map_data *map, muster_vec spot) {
    return spot.x >= 0 && spot.y >= 0 && spot.x <= map->size.x && spot.y <= map->size.y;
}

#define OUTSIDE(map, spot)                                                                                   \
    "[%g, %g] is outside the map of %g x %g", (spot)->x, (spot)->y, (map)->size.x, (map)->size.y

bool map_read_spot(const map_data *map, const json_node *node, muster_vec *spot) {
    if (!json_required(node) || !json_point(node, spot)) return false;
    if (!is_on_map(map, *spot)) json_warn(node, OUTSIDE(map, spot));
    return true;
}

static bool read_link_end(const map_data *map, const json_node *node, muster_vec *end) {
    return json_required(node) && json_point(node, end) &&
           (is_on_map(map, *end) || JSON_FAIL(node, OUTSIDE(map, end)));
}

bool map_read_kind(map_data *map, const json_node *node, uint32_t *kind) {
    const char *name = MAP_PLAIN_KIND;
    if (!json_text(node, &name)) return false;
    if (!map_add_kind(map, name, kind)) return JSON_FAIL_NO_MEMORY(node);
    return *kind != MUSTER_EVERY_KIND ||
           JSON_FAIL(node, "must be a name, such as \"water\"; \"*\" is only for a type's \"passes\"");
}

static bool read_wall(const json_node *node, map_data *map) {
    static const char *const keys[] = {SHAPE_KEYS, "id", "look", "kind"};
    const char *id = "";
    int look = LOOK_STONE;
    uint32_t kind = 0;
    if (!json_object(node, WORDS(keys)) || !json_text(MEMBER(node, "id"), &id) ||
        !json_choice(MEMBER(node, "look"), WORDS(MAP_WALL_LOOKS), &look) ||
        !map_read_kind(map, MEMBER(node, "kind"), &kind))
        return false;
    muster_shape shape = {0};
    problem refusal;
    bool read = shape_read(node, map->size, &shape) &&
                (map_add_wall(map, &shape, *id ? id : NULL, &refusal) || JSON_FAIL(node, "%s", refusal.text));
    if (read) {
        map->wall_looks[map->wall_count - 1] = (uint8_t)look;
        map->wall_kinds[map->wall_count - 1] = kind;
    }
    free((void *)shape.points);
    return read;
}

static bool read_area(const json_node *node, map_data *map) {
    static const char *const keys[] = {SHAPE_KEYS, "name", "cost"};
    muster_area *area = &map->areas[map->area_count++];
    const char *name = "";
    area->cost = 1;
    return json_object(node, WORDS(keys)) && json_text(MEMBER(node, "name"), &name) &&
           (name_table_intern(&map->area_names, name, &area->kind) || JSON_FAIL_NO_MEMORY(node)) &&
           json_float(MEMBER(node, "cost"), 1, MUSTER_MAX_COST, &area->cost) &&
           shape_read(node, map->size, &area->shape);
}

static bool read_zone(const json_node *node, map_data *map) {
    static const char *const keys[] = {SHAPE_KEYS, "kind"};
    muster_zone *zone = &map->zones[map->zone_count++];
    json_node name = json_member(node, "kind");
    int kind = 0;
    if (!json_object(node, WORDS(keys)) || !json_required(&name) ||
        !json_choice(&name, WORDS(MAP_ZONE_KINDS), &kind)) {
        return false;
    }
    zone->kind = kind;
    return shape_read(node, map->size, &zone->shape);
}

static bool read_link(const json_node *node, map_data *map) {
    static const char *const keys[] = {"from", "to", "both_ways"};
    if (map->link_count == MUSTER_MAX_LINKS)
        return JSON_FAIL(node, "passes the limit of %d links", MUSTER_MAX_LINKS);
    muster_link *link = &map->links[map->link_count++];
    link->both_ways = true;
    if (!json_object(node, WORDS(keys)) || !read_link_end(map, MEMBER(node, "from"), &link->from) ||
        !read_link_end(map, MEMBER(node, "to"), &link->to)) {
        return false;
    }
    if (link->from.x == link->to.x && link->from.y == link->to.y)
        return JSON_FAIL(node, "begins and ends at the same point");
    return json_switch(MEMBER(node, "both_ways"), &link->both_ways);
}

static bool read_list(const json_node *list, map_data *map,
                      bool (*read_entry)(const json_node *, map_data *)) {
    if (!json_list(list)) return false;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        if (!read_entry(&entry, map)) return false;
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

bool map_object_read(const json_node *node, map_data *map) {
    static const char *const keys[] = {"size", "walls", "areas", "zones", "links", DOCUMENT_KEYS};
    if (!document_check_version(node) || !json_object(node, WORDS(keys)) ||
        !read_size(MEMBER(node, "size"), &map->size)) {
        return false;
    }
    map->format = "Muster";
    json_node areas = json_member(node, "areas"), zones = json_member(node, "zones"),
              links = json_member(node, "links");
    map->areas = json_allocate_entries(&areas, sizeof *map->areas);
    map->zones = json_allocate_entries(&zones, sizeof *map->zones);
    map->links = json_allocate_entries(&links, sizeof *map->links);
    return map->areas && map->zones && map->links && read_list(MEMBER(node, "walls"), map, read_wall) &&
           read_list(&areas, map, read_area) && read_list(&zones, map, read_zone) &&
           read_list(&links, map, read_link);
}
