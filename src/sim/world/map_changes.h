// Has the world follow the walls that have come and gone: once a step, and only near them.
#ifndef SIM_WORLD_MAP_CHANGES_H
#define SIM_WORLD_MAP_CHANGES_H

#include "sim/world/commands.h"

// At the start of a step. For want of memory the changes stay pending, and only bodies mind them.
void map_changes_follow(muster_world *world);

// Carries out a command. If walls are pending and it asks about the ground, the meshes are baked for it
// first, and its members learn their regions.
muster_status map_changes_handle(const Call *call, muster_status (*handle)(const Call *call));

#endif
