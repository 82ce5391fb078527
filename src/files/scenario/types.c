// Reading a scenario's unit types, and taking those that it only names from the stock.
#include "files/scenario/roster.h"
#include "files/scenario/scenario_reader.h"
#include "files/text/grow.h"

#include <stdlib.h>
#include <string.h>

// It comes last, with the defaults.
static bool append_type(scenario *plan, const json_node *node, const char *name, uint32_t *index) {
    uint32_t count = plan->type_names.count, capacity = plan->type_capacity;
    muster_type_def *types = grow_array(plan->types, &capacity, (size_t)count + 1, sizeof *types);
    if (!types) return JSON_FAIL_NO_MEMORY(node);
    plan->types = types;
    type_traits *traits = grow_array(plan->traits, &plan->type_capacity, (size_t)count + 1, sizeof *traits);
    if (!traits) return JSON_FAIL_NO_MEMORY(node);
    plan->traits = traits;
    types[count] = muster_type_def_default();
    traits[count] = (type_traits){0};
    if (!name_table_intern(&plan->type_names, name, index)) return JSON_FAIL_NO_MEMORY(node);
    return *index == count || JSON_FAIL(node, "the type \"%.60s\" is given twice", name);
}

// The stock must be freed even on failure.
static bool load_stock(const scenario *plan, const json_node *node, const char *file, stock_roster *stock) {
    problem cause;
    return stock_roster_load(stock, file, &plan->map, &cause) || JSON_FAIL(node, "%s", cause.text);
}

static bool copy_from_stock(scenario *plan, const json_node *node, uint32_t index, const stock_roster *stock,
                            uint32_t model) {
    plan->types[index] = stock->types[model];
    return type_traits_copy(&plan->traits[index], &stock->traits[model]) || JSON_FAIL_NO_MEMORY(node);
}

static bool read_likeness(scenario *plan, const json_node *node, uint32_t index) {
    if (!node->item) return true;
    stock_roster stock;
    uint32_t model = 0;
    bool read = load_stock(plan, node, BUNDLE_ROSTER, &stock) &&
                json_reference(node, &stock.names, "stock type", &model) &&
                copy_from_stock(plan, node, index, &stock, model);
    stock_roster_free(&stock);
    return read;
}

bool scenario_add_type(scenario *plan, const json_node *node, const char *name) {
    uint32_t index;
    type_change given;
    if (!append_type(plan, node, name, &index) || !read_likeness(plan, MEMBER(node, "like"), index) ||
        !type_change_read(node, TYPE_KEY_RADIUS, &given))
        return false;
    type_change_apply(&given, &plan->types[index]);
    return type_traits_read(node, &plan->map, &plan->traits[index]);
}

static bool read_type_entry(scenario *plan, const json_node *node) {
    static const char *const keys[] = {TYPE_KEYS};
    return json_object(node, WORDS(keys)) && scenario_add_type(plan, node, node->key);
}

// ---- The stock ----------------------------------------------------------------------------------------

// Types are numbered in the order of their names, as they will be when a replay has spelt them all out.
static bool move_last_into_order(scenario *plan, const json_node *node) {
    uint32_t last = plan->type_names.count - 1, place = last, index;
    char **names = plan->type_names.names;
    while (place > 0 && strcmp(names[place - 1], names[last]) > 0) place--;
    name_table sorted = {0};
    for (uint32_t i = 0; i <= last; i++) {
        if (name_table_intern(&sorted, names[i == place ? last : i - (i > place)], &index)) continue;
        name_table_free(&sorted);
        return JSON_FAIL_NO_MEMORY(node);
    }
    name_table_free(&plan->type_names);
    plan->type_names = sorted;
    muster_type_def type = plan->types[last];
    type_traits traits = plan->traits[last];
    memmove(plan->types + place + 1, plan->types + place, (last - place) * sizeof type);
    memmove(plan->traits + place + 1, plan->traits + place, (last - place) * sizeof traits);
    plan->types[place] = type;
    plan->traits[place] = traits;
    return true;
}

static bool adopt(scenario *plan, const json_node *node, const stock_roster *stock, uint32_t model) {
    uint32_t index;
    if (name_table_match(&plan->type_names, stock->names.names[model], &index)) return true;
    plan->first_types++;
    return append_type(plan, node, stock->names.names[model], &index) &&
           copy_from_stock(plan, node, index, stock, model) && move_last_into_order(plan, node);
}

bool scenario_add_stock_types(scenario *plan, const json_node *node, const char *file) {
    stock_roster stock;
    bool added = load_stock(plan, node, file, &stock);
    for (uint32_t i = 0; added && i < stock.names.count; i++) added = adopt(plan, node, &stock, i);
    stock_roster_free(&stock);
    return added;
}

// What is amiss with an entry is for its own reader to say.
static bool collect_texts(const json_node *list, const char *key, name_table *texts) {
    if (!cJSON_IsArray(list->item)) return true;
    for (json_node entry = json_first(list); entry.item; json_next(&entry)) {
        const char *text =
            cJSON_IsObject(entry.item) ? cJSON_GetStringValue(json_member(&entry, key).item) : NULL;
        uint32_t index;
        if (text && !name_table_intern(texts, text, &index)) return JSON_FAIL_NO_MEMORY(&entry);
    }
    return true;
}

// A scenario that defines every type that it names never opens the stock.
static bool adopt_undefined(scenario *plan, const json_node *root, const name_table *named,
                            const name_table *defined_later) {
    stock_roster stock = {0};
    bool added = true;
    for (uint32_t i = 0, index; added && i < named->count; i++) {
        const char *name = named->names[i];
        if (name_table_match(&plan->type_names, name, &index) ||
            name_table_match(defined_later, name, &index))
            continue;
        added = (stock.types || load_stock(plan, root, BUNDLE_ROSTER, &stock)) &&
                (!name_table_match(&stock.names, name, &index) || adopt(plan, root, &stock, index));
    }
    stock_roster_free(&stock);
    return added;
}

static bool add_named_stock_types(scenario *plan, const json_node *root) {
    json_node goals = json_member(root, "goals");
    const json_node lists[] = {json_member(root, "units"), json_member(root, "script"),
                               json_member(&goals, "solution")};
    name_table named = {0}, defined_later = {0};
    bool added = true;
    for (size_t i = 0; added && i < sizeof lists / sizeof *lists; i++)
        added = collect_texts(&lists[i], "type", &named) && collect_texts(&lists[i], "name", &defined_later);
    added = added && adopt_undefined(plan, root, &named, &defined_later);
    name_table_free(&named);
    name_table_free(&defined_later);
    return added;
}

bool scenario_read_types(scenario *plan, const json_node *root) {
    json_node types = json_member(root, "types");
    if (!json_dictionary(&types) || !scenario_read_by_key(plan, &types, read_type_entry)) return false;
    plan->first_types = plan->type_names.count;
    return plan->is_sandbox && !plan->replay.given ? scenario_add_stock_types(plan, root, BUNDLE_ROSTER)
                                                   : add_named_stock_types(plan, root);
}
