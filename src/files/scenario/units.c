// Reading a scenario's blocks of units.
#include "files/scenario/scenario_reader.h"

#include <math.h>
#include <stdlib.h>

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
