// What DetourCrowd has no counterpart of. Shadowing Muster there would score Muster's work as the peer's.
#include "bench/peer.h"

const char *peer_lacks_for_type(const muster_type_def *type, bool passes_walls) {
    if (passes_walls) return "DetourCrowd has one navmesh, so no type can pass a kind of wall";
    return type->layer || type->ghost ? "DetourCrowd has no layers and no ghosts" : NULL;
}

const char *peer_lacks_for_command(const muster_command *command) {
    if (command->purpose != PURPOSE_NONE) return "DetourCrowd only moves, and cannot fight a battle";
    if (verb_seeks_contact(command->verb))
        return "DetourCrowd only goes to points, and cannot approach or shuttle";
    if (command->verb == MUSTER_DO_MOVE && command->within > 0)
        return "DetourCrowd only goes to points, and has no \"within\"";
    return command->verb == MUSTER_DO_CHANGE_TYPE ? peer_lacks_for_type(&command->type, false) : NULL;
}

static const char *lacks_for_block(const scenario *plan, const muster_block *block) {
    if (!block->type.serial || block->count == 0) return NULL;
    uint32_t index = block->type.serial - 1;
    return peer_lacks_for_type(&plan->types[index], plan->traits[index].pass_count > 0);
}

bool peer_can_play(const scenario *plan, problem *error) {
    if (scenario_is_battle(plan)) return FAIL(error, "DetourCrowd only moves, and cannot fight a battle");
    for (uint32_t i = 0; i < plan->block_count; i++) {
        const char *lack = lacks_for_block(plan, &plan->blocks[i]);
        if (lack) return FAIL(error, "units[%u]: %s", i, lack);
    }
    for (uint32_t i = 0; i < plan->event_count; i++) {
        const muster_command *command = &plan->script[i].command;
        const char *lack = command->verb == MUSTER_DO_SPAWN ? lacks_for_block(plan, &command->block)
                                                            : peer_lacks_for_command(command);
        if (lack) return FAIL(error, "script[%u]: %s", plan->script[i].entry, lack);
    }
    return true;
}
