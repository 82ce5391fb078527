// Refuses structs whose reserved room is in use: they come from a later header, or were never cleared.
#ifndef SIM_WORLD_RESERVED_H
#define SIM_WORLD_RESERVED_H

#include "muster.h"

#define RESERVED_IS_CLEAR(host_struct) bytes_are_zero((host_struct).reserved, sizeof(host_struct).reserved)

bool bytes_are_zero(const void *bytes, size_t size);

muster_status reserved_check_command(const muster_command *command, muster_error *error);

muster_status reserved_check_bake(const muster_bake_def *def, muster_error *error);

// Its arrays must have been checked.
muster_status reserved_check_world(const muster_world_def *def, muster_error *error);

#endif
