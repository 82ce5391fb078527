// The readers of a scenario's parts, which scenario.c calls in order. Each fills its part of `plan`.
#ifndef FILES_SCENARIO_SCENARIO_READER_H
#define FILES_SCENARIO_SCENARIO_READER_H

#include "files/map/map_object.h"
#include "files/scenario/combat_keys.h"
#include "files/scenario/scenario.h"

// The keys of a block of units, which a spawn has too.
#define BLOCK_KEYS                                                                                           \
    "group", "at", "count", "type", "columns", "spacing", "heading", "team", "role", "optional", "commander"

#define TRAIT_KEYS "costs", "passes", OWN_SETTING_KEYS, COMBAT_TYPE_KEYS
#define TYPE_KEYS BODY_TYPE_KEYS, TUNABLE_TYPE_KEYS, TRAIT_KEYS, "like"
#define STANCE_KEYS "layout", "spacing", "width"
#define OUTCOME_KEYS "result", "allocation", "short"

enum { MOST_DEGREES = 36000 };

typedef struct scenario_reader {
    scenario *plan;
    // The limits on units are checked while reading, so that a refusal never waits for a bake.
    uint32_t fewest_alive;
    float radii[MUSTER_MAX_RADII];
    uint32_t radius_count;
} scenario_reader;

// The scenario's `types`, and those of the stock that it names without defining them.
bool scenario_read_types(scenario *plan, const json_node *root);

// Adds those types of a bundled file, such as BUNDLE_ROSTER, that the scenario lacks. It numbers the types
// anew, so call it before anything refers to one. A failure is reported at `node`.
bool scenario_add_stock_types(scenario *plan, const json_node *node, const char *file);

bool scenario_read_layouts(scenario *plan, const json_node *node);
bool scenario_read_units(scenario_reader *reader, const json_node *node);
bool scenario_read_script(scenario_reader *reader, const json_node *node, scenario_event **script,
                          uint32_t *count);
bool scenario_read_goals(scenario_reader *reader, const json_node *node);
bool scenario_read_expect(scenario *plan, const json_node *node);

// Parts of the goals. The side is chosen once `player` has been read, and before the others.
bool scenario_read_goal_groups(const scenario *plan, const json_node *node, goal_names *groups);
bool scenario_choose_side(scenario *plan, const json_node *node);
bool scenario_read_defeat(scenario *plan, const json_node *node, goal_defeat *defeat);
bool scenario_read_wards(scenario *plan, const json_node *list);

// Reads BLOCK_KEYS from an object whose keys have been checked, and adds its group if that is new.
bool scenario_read_block(scenario_reader *reader, const json_node *node, muster_block *block);

// These two add to a list of settings, or replace what it has. The second is false for want of memory.
bool scenario_read_settings(const json_node *node, scenario_setting **settings, uint32_t *count);
bool scenario_put_setting(scenario_setting set, scenario_setting **settings, uint32_t *count);

// Reads OWN_SETTING_KEYS from a type.
bool scenario_read_own_settings(const json_node *node, type_traits *traits);

// Reads TYPE_KEYS from an object whose keys have been checked.
bool scenario_add_type(scenario *plan, const json_node *node, const char *name);

// These read the keys of a script's entry, once those have been checked. The caller frees the event, even on
// failure. References come last, when all groups and doors are known; `groups_so_far` exist when it acts.
bool scenario_read_order(scenario_reader *reader, const json_node *node, scenario_event *event);
bool scenario_read_contact(scenario_reader *reader, const json_node *node, scenario_event *event);
bool scenario_read_set_for_type(scenario_reader *reader, const json_node *node, scenario_event *event);
bool scenario_read_set(scenario_reader *reader, const json_node *node, scenario_event *event);
bool scenario_read_references(const scenario *plan, const json_node *node, uint32_t groups_so_far,
                              scenario_event *event);

// Reads STANCE_KEYS from an object whose keys have been checked.
bool scenario_read_stance(const scenario *plan, const json_node *node, muster_stance *stance);

// Reads OUTCOME_KEYS likewise.
bool scenario_read_outcome(const json_node *node, wanted_outcome *outcome);

// These give a muster_mode and a muster_formation_state.
bool scenario_read_mode(const json_node *node, int *mode);
bool scenario_read_formation_state(const json_node *node, int *state);

// Numbers the role if it is new.
bool scenario_read_role(scenario *plan, const json_node *node, uint32_t *role);

// Reads a dictionary's entries sorted by key. Their numbers reach the world's hash, and the order of keys
// must not.
bool scenario_read_by_key(scenario *plan, const json_node *node,
                          bool (*read_entry)(scenario *plan, const json_node *entry));

// Seconds, rounded to the nearest tick.
bool scenario_read_ticks(const json_node *node, uint32_t *ticks);

#endif
