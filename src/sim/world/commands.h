// The handlers of commands. Each checks all that it needs before it changes anything.
#ifndef SIM_WORLD_COMMANDS_H
#define SIM_WORLD_COMMANDS_H

#include "sim/world/world.h"

// The command's units are in muster_world.members.
typedef struct Call {
    muster_world *world;
    const muster_command *command;
    muster_outcome *outcome;
    muster_error *error;
} Call;

muster_status command_set(const Call *call);
muster_status command_set_for_type(const Call *call);
muster_status command_define_type(const Call *call);
muster_status command_change_type(const Call *call);
muster_status command_spawn(const Call *call);
muster_status command_freeze(const Call *call);
muster_status command_teleport(const Call *call);
muster_status command_report(const Call *call);
muster_status command_knockback(const Call *call);

muster_status command_define_layout(const Call *call);
muster_status command_layout(const Call *call);
muster_status command_join(const Call *call);

muster_status command_approach(const Call *call); // and shuttle
muster_status command_set_speed(const Call *call);
muster_status command_check_within(const Call *call);
bool command_reserve_chases(muster_world *world); // it changes the hash, so nothing may fail after it

muster_status command_add_wall(const Call *call);
muster_status command_remove_wall(const Call *call);
muster_status command_check_stance(const Call *call);
void command_warn_of_layout(const Call *call, const Indices *members);

// Puts a body on free ground. One that has a destination goes back to it, and any other stays where it is
// put.
void shove_to(muster_world *world, uint32_t unit, Vec at);

// The same, for a body that may be on other ground now, and needs a new route.
void shove_far(muster_world *world, uint32_t unit, Vec at, uint32_t region);

muster_status command_check_radius(float radius, muster_error *error);
muster_status command_check_radius_on_map(const muster_world *world, float radius, muster_error *error);

// Points may lie off the map, but not so far that floats lose the map's own scale.
muster_status command_check_point(const Call *call, Vec point, const char *name);

#endif
