// Finding the radii and passed kinds of all that a scenario spawns.
#include "play/bake_list.h"

#include <string.h>

static void bake_list_add(bake_list *list, float radius, const uint32_t *passes, uint32_t pass_count) {
    for (const muster_bake_def *bake = list->bakes; bake < list->bakes + list->count; bake++) {
        if (bake->radius == radius && bake->pass_count == pass_count &&
            (pass_count == 0 || memcmp(bake->passes, passes, pass_count * sizeof *passes) == 0))
            return;
    }
    if (list->count < MUSTER_MAX_CLASSES)
        list->bakes[list->count++] =
            (muster_bake_def){.radius = radius, .passes = passes, .pass_count = pass_count};
}

static void add_at_radius(bake_list *list, const scenario *plan, muster_type_id type, float radius) {
    const type_traits *traits = type.serial ? &plan->traits[type.serial - 1] : &(type_traits){0};
    bake_list_add(list, radius, traits->passes, traits->pass_count);
}

void bake_list_add_type(bake_list *list, const scenario *plan, muster_type_id type) {
    add_at_radius(list, plan, type, (type.serial ? plan->types[type.serial - 1] : plan->default_type).radius);
}

void bake_list_add_script(bake_list *list, const scenario *plan, const scenario_event *script,
                          uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const muster_command *command = &script[i].command;
        if (command->verb == MUSTER_DO_SPAWN && command->block.count)
            bake_list_add_type(list, plan, command->block.type);
        if (command->verb == MUSTER_DO_CHANGE_TYPE && script[i].type_keys >> TYPE_KEY_RADIUS & 1)
            add_at_radius(list, plan, command->block.type, command->type.radius);
    }
}

void bake_list_add_track(bake_list *list, const scenario *plan, const track *commands) {
    for (uint32_t i = commands->next; i < commands->count; i++) {
        const muster_command *command = &commands->entries[i].event.command;
        if (command->verb == MUSTER_DO_SPAWN && command->block.type.serial <= plan->first_types)
            bake_list_add_type(list, plan, command->block.type);
        if (command->verb == MUSTER_DO_DEFINE_TYPE)
            bake_list_add(list, command->type.radius, command->passes, command->pass_count);
    }
}
