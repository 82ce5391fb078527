// Reading a scenario's authored layouts, and the keys with which an order chooses how to stand.
#include "files/scenario/scenario_reader.h"

#include <stdlib.h>
#include <string.h>

bool scenario_read_role(scenario *plan, const json_node *node, uint32_t *role) {
    const char *name = "";
    if (!json_text(node, &name)) return false;
    if (!*name) return true;
    uint32_t index;
    if (!name_table_intern(&plan->roles, name, &index)) return JSON_FAIL_NO_MEMORY(node);
    *role = index + 1;
    return true;
}

// `slots[index]` is the one to name, and those before it have their names.
static bool read_slot_name(const json_node *node, muster_slot_def *slots, uint32_t index) {
    const char *name = "";
    if (!json_required(node) || !json_text(node, &name)) return false;
    if (!*name) return JSON_FAIL(node, "is empty");
    if (strlen(name) >= MUSTER_SLOT_NAME_SIZE) {
        return JSON_FAIL(node, "\"%.60s\" passes the limit of %d bytes", name, MUSTER_SLOT_NAME_SIZE - 1);
    }
    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(slots[i].name, name) == 0)
            return JSON_FAIL(node, "slot \"%s\" is given twice: entry %u has the same id", name, i);
    }
    slots[index].name = strdup(name);
    return slots[index].name || JSON_FAIL_NO_MEMORY(node);
}

static bool read_slot(scenario *plan, const json_node *node, muster_slot_def *slots) {
    static const char *const keys[] = {"id", "at", "role"};
    muster_slot_def *slot = &slots[node->index];
    json_node at = json_member(node, "at");
    return json_object(node, WORDS(keys)) && read_slot_name(MEMBER(node, "id"), slots, node->index) &&
           json_required(&at) && json_point(&at, &slot->at) &&
           scenario_read_role(plan, MEMBER(node, "role"), &slot->role);
}

static bool read_layout(scenario *plan, const json_node *node) {
    uint32_t count = plan->layout_names.count, index;
    if (!name_table_intern(&plan->layout_names, node->key, &index)) return JSON_FAIL_NO_MEMORY(node);
    if (index != count) return JSON_FAIL(node, "is given twice");
    if (!json_list(node)) return false;
    uint32_t length = json_length(node);
    if (length == 0) return JSON_FAIL(node, "needs at least one slot");
    if (length > MUSTER_MAX_SLOTS)
        return JSON_FAIL(node, "has %u slots, past the limit of %d", length, MUSTER_MAX_SLOTS);
    scenario_layout *layout = &plan->layouts[index];
    layout->slots = json_allocate_entries(node, sizeof *layout->slots);
    if (!layout->slots) return false;
    layout->slot_count = length;
    for (json_node entry = json_first(node); entry.item; json_next(&entry)) {
        if (!read_slot(plan, &entry, layout->slots)) return false;
    }
    return true;
}

bool scenario_read_layouts(scenario *plan, const json_node *node) {
    if (!json_dictionary(node)) return false;
    plan->layouts = json_allocate_entries(node, sizeof *plan->layouts);
    return plan->layouts && scenario_read_by_key(plan, node, read_layout);
}

// The file's own layouts come first, so one may take the place of a built-in one.
static bool read_layout_name(const scenario *plan, const json_node *node, muster_layout_id *layout) {
    const char *name = NULL;
    if (!json_text(node, &name)) return false;
    if (!name) return true;
    const char *built_in[MUSTER_LAYOUT_FIRST_DEFINED] = {NULL};
    for (uint32_t i = MUSTER_LAYOUT_LINE; i < MUSTER_LAYOUT_FIRST_DEFINED; i++)
        built_in[i] = muster_layout_name((muster_layout_id){i});
    uint32_t index = 0;
    int serial = words_find(WORDS(built_in), name);
    if (serial >= 0 && !name_table_find(&plan->layout_names, name, &index)) {
        layout->serial = (uint32_t)serial;
        return true;
    }
    if (!json_reference(node, &plan->layout_names, "layout", &index)) {
        problem *error = node->source->error;
        return FAIL(error, "%s; a built-in one is %s", error->text, words_join(WORDS(built_in)).text);
    }
    layout->serial = MUSTER_LAYOUT_FIRST_DEFINED + index;
    return true;
}

bool scenario_read_stance(const scenario *plan, const json_node *node, muster_stance *stance) {
    if (!read_layout_name(plan, MEMBER(node, "layout"), &stance->layout) ||
        !json_float(MEMBER(node, "spacing"), 0, MUSTER_MAX_MAP_SIDE, &stance->spacing) ||
        !json_float(MEMBER(node, "width"), 0, MUSTER_MAX_MAP_SIDE, &stance->width)) {
        return false;
    }
    if (stance->layout.serial < MUSTER_LAYOUT_FIRST_DEFINED || plan->replay.given) return true;
    if (stance->spacing > 0) json_warn(MEMBER(node, "spacing"), "is ignored, because the layout is authored");
    if (stance->width > 0) json_warn(MEMBER(node, "width"), "is ignored, because the layout is authored");
    return true;
}
