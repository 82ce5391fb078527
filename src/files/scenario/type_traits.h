// What a unit type has besides its muster_type_def.
#ifndef FILES_SCENARIO_TYPE_TRAITS_H
#define FILES_SCENARIO_TYPE_TRAITS_H

#include "files/json/json_writer.h"
#include "files/map/map.h"
#include "files/scenario/type_keys.h"
#include "rules/combat/battle.h"

enum { TYPE_LOOK_SIZE = 32 };

typedef struct scenario_setting {
    int setting; // the library's number for it
    double value;
} scenario_setting;

typedef struct type_traits {
    const muster_cost *costs; // what it pays in place of the areas' own costs, sorted by kind
    const uint32_t *passes;   // kinds of wall
    uint32_t cost_count, pass_count;
    scenario_setting settings[OWN_SETTING_COUNT];
    uint32_t setting_count;
    combat_def combat;
    char look[TYPE_LOOK_SIZE]; // the name of its silhouette; may be empty
    uint32_t cost;             // of one unit, where units are bought
} type_traits;

// The copy owns its lists. False for want of memory; it must be freed even then.
bool type_traits_copy(type_traits *copy, const type_traits *traits);
void type_traits_free(type_traits *traits);

// Reads TRAIT_KEYS from an object whose keys have been checked. What it leaves out stays as it was.
bool type_traits_read(const json_node *node, const map_data *map, type_traits *traits);

// Into an open object. Defaults are left out.
void type_traits_write(json_writer *out, const map_data *map, const type_traits *traits);

#endif
