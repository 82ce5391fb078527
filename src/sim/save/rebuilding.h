// What the two halves of a rebuilding share.
#ifndef SIM_SAVE_REBUILDING_H
#define SIM_SAVE_REBUILDING_H

#include "sim/save/description.h"
#include "sim/world/world.h"

// After the first refusal, the functions that take one do nothing.
typedef struct Builder {
    muster_world *world;
    const Description *from;
    muster_error *error;
    muster_status status;
    const char *part; // that is being rebuilt, for the message,
    uint32_t number;  // and which one
} Builder;

// These three return whether all is still well.
bool builder_apply(Builder *builder, const muster_command *command, muster_outcome *outcome);
bool builder_require(Builder *builder, bool holds, const char *fault);
bool builder_has_memory(Builder *builder, bool has);

// A command for one unit, which borrows the id.
static inline muster_command command_for(muster_verb verb, const muster_unit_id *id) {
    muster_command command = muster_command_default(verb);
    command.units = id;
    command.unit_count = 1;
    return command;
}

// For units that stand where they were, with no orders yet.
void rebuild_orders(Builder *builder);

#endif
