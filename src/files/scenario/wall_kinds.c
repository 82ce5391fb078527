// Reading and writing lists of kinds of wall.
#include "files/scenario/wall_kinds.h"

#include <stdlib.h>

// Types are copied from map to map, so a kind that no wall has is only a warning.
static bool read_kind(const map_data *map, const json_node *node, uint32_t *kinds, uint32_t *count) {
    const char *name = "";
    if (!cJSON_IsString(node->item) || !*node->item->valuestring)
        return JSON_FAIL_MISMATCH(node, "a kind of wall, such as \"water\", or \"*\" for all");
    if (!json_text(node, &name)) return false;
    if (map_find_kind(map, name, &kinds[*count])) {
        ++*count;
        return true;
    }
    bool is_shown = node->source->warnings->count < PROBLEM_LIST_CAPACITY;
    const char *nearest = is_shown ? words_nearest(name_table_words(&map->kind_names), name) : NULL;
    if (nearest)
        json_warn(node, "is ignored, because no wall is of the kind \"%.60s\"; the nearest is \"%.60s\"",
                  name, nearest);
    else
        json_warn(node, "is ignored, because no wall is of the kind \"%.60s\"", name);
    return true;
}

bool wall_kinds_read(const json_node *node, const map_data *map, const uint32_t **kinds, uint32_t *count) {
    if (!node->item) return true;
    uint32_t *items = json_allocate_entries(node, sizeof *items);
    free((void *)*kinds);
    *kinds = items;
    *count = 0;
    if (!items) return false;
    if (!cJSON_IsArray(node->item)) return read_kind(map, node, items, count);
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_kind(map, &entry, items, count)) return false;
    }
    return true;
}

void wall_kinds_write(json_writer *out, const char *key, const map_data *map, const uint32_t *kinds,
                      uint32_t count) {
    if (count == 0) return;
    json_begin(out, key, JSON_SHORT_LIST);
    for (uint32_t i = 0; i < count; i++) json_put_text(out, NULL, map_kind_name(map, kinds[i]));
    json_end(out);
}
