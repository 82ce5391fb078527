// Reading a scenario's unit types and blocks of units.
#include "files/scenario/scenario_reader.h"

#include <math.h>
#include <stdlib.h>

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
    if (!json_dictionary(node)) return false;
    muster_cost *items = json_allocate_entries(node, sizeof *items);
    if (!items) return false;
    traits->costs = items;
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

// As with areas, a kind that no wall has is only a warning.
static bool read_pass(const map_data *map, const json_node *node, uint32_t *passes, uint32_t *count) {
    const char *name = "";
    if (!cJSON_IsString(node->item) || !*node->item->valuestring)
        return JSON_FAIL_MISMATCH(node, "a kind of wall, such as \"water\", or \"*\" for all");
    if (!json_text(node, &name)) return false;
    if (map_find_kind(map, name, &passes[*count])) {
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

// One name or a list of them.
static bool read_passes(const map_data *map, const json_node *node, type_traits *traits) {
    if (!node->item) return true;
    uint32_t *passes = json_allocate_entries(node, sizeof *passes);
    traits->passes = passes;
    if (!passes) return false;
    if (!cJSON_IsArray(node->item)) return read_pass(map, node, passes, &traits->pass_count);
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_pass(map, &entry, passes, &traits->pass_count)) return false;
    }
    return true;
}

bool scenario_add_type(scenario *plan, const json_node *node, const char *name) {
    uint32_t count = plan->type_names.count, index;
    if (!name_table_intern(&plan->type_names, name, &index)) return JSON_FAIL_NO_MEMORY(node);
    if (index != count) return JSON_FAIL(node, "the type \"%.60s\" is given twice", name);
    type_change given;
    if (!type_change_read(node, TYPE_KEY_RADIUS, &given)) return false;
    plan->types[index] = given.values;
    type_traits *traits = &plan->traits[index];
    return read_costs(&plan->map.area_names, MEMBER(node, "costs"), traits) &&
           read_passes(&plan->map, MEMBER(node, "passes"), traits) &&
           scenario_read_own_settings(node, traits);
}

static bool read_type_entry(scenario *plan, const json_node *node) {
    static const char *const keys[] = {TYPE_KEYS};
    return json_object(node, WORDS(keys)) && scenario_add_type(plan, node, node->key);
}

bool scenario_read_types(scenario *plan, const json_node *node, uint32_t script_length) {
    if (!json_dictionary(node)) return false;
    plan->first_types = json_length(node);
    size_t most = (size_t)plan->first_types + script_length + 1;
    plan->types = calloc(most, sizeof *plan->types);
    plan->traits = calloc(most, sizeof *plan->traits);
    return ((plan->types && plan->traits) || JSON_FAIL_NO_MEMORY(node)) &&
           scenario_read_by_key(plan, node, read_type_entry);
}

static bool check_radius(scenario_reader *reader, const json_node *node, float radius) {
    for (uint32_t i = 0; i < reader->radius_count; i++) {
        if (reader->radii[i] == radius) return true;
    }
    float side = fmaxf(reader->plan->map.size.x, reader->plan->map.size.y);
    if (radius * MUSTER_MAX_SIDE_IN_RADII < side) {
        return JSON_FAIL(node, "a radius of %g is below the limit of 1/%d of the map's longer side, here %g",
                         radius, MUSTER_MAX_SIDE_IN_RADII, side / MUSTER_MAX_SIDE_IN_RADII);
    }
    if (reader->radius_count == MUSTER_MAX_RADII) {
        return JSON_FAIL(node, "a radius of %g passes the limit of %d different radii", radius,
                         MUSTER_MAX_RADII);
    }
    reader->radii[reader->radius_count++] = radius;
    return true;
}

static bool read_block_type(scenario_reader *reader, const json_node *node, muster_block *block) {
    const scenario *plan = reader->plan;
    if (!node->item) return check_radius(reader, node->parent, muster_type_def_default().radius);
    uint32_t index = 0;
    if (!json_reference(node, &plan->type_names, "type", &index)) return false;
    block->type.serial = index + 1;
    return check_radius(reader, node, plan->types[index].radius);
}

static bool read_block_count(scenario_reader *reader, const json_node *node, muster_block *block) {
    block->count = 1;
    if (!json_count(node, 0, MUSTER_MAX_UNITS, &block->count)) return false;
    reader->fewest_alive += block->count;
    return reader->fewest_alive <= MUSTER_MAX_UNITS ||
           JSON_FAIL(node, "brings the units to %u, past the limit of %d", reader->fewest_alive,
                     MUSTER_MAX_UNITS);
}

bool scenario_read_block(scenario_reader *reader, const json_node *node, muster_block *block) {
    *block = muster_command_default(MUSTER_DO_SPAWN).block;
    const char *group = "";
    return json_text(MEMBER(node, "group"), &group) &&
           (name_table_intern(&reader->plan->groups, group, &block->tag) || JSON_FAIL_NO_MEMORY(node)) &&
           read_block_count(reader, MEMBER(node, "count"), block) &&
           read_block_type(reader, MEMBER(node, "type"), block) &&
           map_read_spot(&reader->plan->map, MEMBER(node, "at"), &block->at) &&
           json_count(MEMBER(node, "columns"), 1, MUSTER_MAX_UNITS, &block->columns) &&
           json_float(MEMBER(node, "spacing"), 0, MUSTER_MAX_MAP_SIDE, &block->spacing) &&
           json_float(MEMBER(node, "heading"), -MOST_DEGREES, MOST_DEGREES, &block->heading) &&
           json_count(MEMBER(node, "team"), 0, MUSTER_MAX_TEAM, &block->team) &&
           scenario_read_role(reader->plan, MEMBER(node, "role"), &block->role) &&
           json_switch(MEMBER(node, "optional"), &block->optional) &&
           json_switch(MEMBER(node, "commander"), &block->commander);
}

bool scenario_read_units(scenario_reader *reader, const json_node *node) {
    static const char *const keys[] = {BLOCK_KEYS};
    scenario *plan = reader->plan;
    if (!json_list(node)) return false;
    plan->blocks = json_allocate_entries(node, sizeof *plan->blocks);
    if (!plan->blocks) return false;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!json_object(&entry, WORDS(keys)) ||
            !scenario_read_block(reader, &entry, &plan->blocks[plan->block_count++])) {
            return false;
        }
    }
    return true;
}
