// Reading, writing and copying what a type has besides its body.
#include "files/scenario/type_traits.h"

#include "files/scenario/scenario_reader.h"
#include "files/scenario/scenario_writer.h"
#include "files/scenario/wall_kinds.h"
#include "files/text/grow.h"

#include <stdlib.h>

bool type_traits_copy(type_traits *copy, const type_traits *traits) {
    const weapon_def *weapon = &traits->combat.weapon;
    *copy = *traits;
    copy->costs = copy_array(traits->costs, traits->cost_count, sizeof *traits->costs);
    copy->passes = copy_array(traits->passes, traits->pass_count, sizeof *traits->passes);
    copy->combat.weapon.over = copy_array(weapon->over, weapon->over_count, sizeof *weapon->over);
    return copy->costs && copy->passes && copy->combat.weapon.over;
}

void type_traits_free(type_traits *traits) {
    free((void *)traits->costs);
    free((void *)traits->passes);
    free((void *)traits->combat.weapon.over);
    *traits = (type_traits){0};
}

static int by_kind(const void *left, const void *right) {
    uint32_t a = ((const muster_cost *)left)->kind, b = ((const muster_cost *)right)->kind;
    return (a > b) - (a < b);
}

// Types are copied from scenario to scenario, so an area that this map lacks is only a warning.
static bool read_cost(const name_table *areas, const json_node *node, muster_cost *items, uint32_t *count) {
    muster_cost cost = {0};
    if (cJSON_IsNull(node->item)) return true;
    if (!json_float(node, 1, MUSTER_MAX_COST, &cost.cost)) return false;
    if (name_table_match(areas, node->key, &cost.kind)) {
        items[(*count)++] = cost;
        return true;
    }
    bool is_shown = node->source->warnings->count < PROBLEM_LIST_CAPACITY; // the search is slow
    const char *nearest = is_shown ? words_nearest(name_table_words(areas), node->key) : NULL;
    if (nearest && *nearest)
        json_warn(node, "is ignored, because the map has no such area; the nearest is \"%.60s\"", nearest);
    else
        json_warn(node, "is ignored, because the map has no such area");
    return true;
}

static bool read_costs(const name_table *areas, const json_node *node, type_traits *traits) {
    if (!node->item) return true;
    if (!json_dictionary(node)) return false;
    muster_cost *items = json_allocate_entries(node, sizeof *items);
    if (!items) return false;
    free((void *)traits->costs);
    traits->costs = items;
    traits->cost_count = 0;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_cost(areas, &entry, items, &traits->cost_count)) return false;
    }
    qsort(items, traits->cost_count, sizeof *items, by_kind);
    for (uint32_t i = 1; i < traits->cost_count; i++) {
        uint32_t kind = items[i].kind;
        if (kind == items[i - 1].kind) return JSON_FAIL(node, "\"%.60s\" is given twice", areas->names[kind]);
    }
    return true;
}

bool type_traits_read(const json_node *node, const map_data *map, type_traits *traits) {
    return read_costs(&map->area_names, MEMBER(node, "costs"), traits) &&
           wall_kinds_read(MEMBER(node, "passes"), map, &traits->passes, &traits->pass_count) &&
           scenario_read_own_settings(node, traits) && combat_keys_read(node, map, traits);
}

void type_traits_write(json_writer *out, const map_data *map, const type_traits *traits) {
    for (const scenario_setting *own = traits->settings; own < traits->settings + traits->setting_count;
         own++)
        scenario_write_setting(out, muster_setting_describe(own->setting)->key, own->setting, own->value);
    wall_kinds_write(out, "passes", map, traits->passes, traits->pass_count);
    combat_keys_write(out, map, traits);
    if (traits->cost_count == 0) return;
    json_begin(out, "costs", JSON_SHORT_OBJECT);
    for (uint32_t i = 0; i < traits->cost_count; i++)
        json_put_float(out, map->area_names.names[traits->costs[i].kind], traits->costs[i].cost);
    json_end(out);
}
