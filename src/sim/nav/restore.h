// Makes what is derived from the walls match a state that a snapshot has brought.
#ifndef SIM_NAV_RESTORE_H
#define SIM_NAV_RESTORE_H

#include "sim/nav/nav.h"

// The state that the derived parts stand for.
typedef struct NavBuilt {
    NavState state;
    WallChanges changes;
    Passes passes;
    Keys seeds;
} NavBuilt;

// Exchanges the lists, so the first call takes them out of a snapshot's way, and a second puts them back.
void nav_swap_built(Nav *nav, NavBuilt *built);

// Bakes the size classes that it lacks, and the tiles whose walls differ. After a failure it has no size
// classes.
muster_status nav_match(Nav *nav, const NavBuilt *built, muster_error *error);
void nav_built_free(NavBuilt *built, Memory *memory);

#endif
