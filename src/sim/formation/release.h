// Where a formation has to break ranks, and where it forms again.
#ifndef SIM_FORMATION_RELEASE_H
#define SIM_FORMATION_RELEASE_H

#include "sim/formation/anchor.h"
#include "sim/formation/room.h"

// Why the formation has to break ranks now, if it does. Where narrowing will do, it narrows.
muster_trigger anchor_check_ahead(Formations *formations, Formation *formation);

// In each tick of the march, for Formations.members: ranks that crawl for long are broken.
void release_note_pace(const Formations *formations, Formation *formation);

// The open ground that it needs ahead of it, to be sure of marching for a while.
float release_open_ground(const Formations *formations, const Formation *formation);

// Puts the anchor where the formation will form again. That is the end, if there is no room before.
void anchor_go_to_reform(const Formations *formations, Formation *formation);

// Sends Formations.members through as traffic, to where they will form again: narrowed, if that is sooner.
void release_break_ranks(Formations *formations, Formation *formation, muster_trigger trigger);

#endif
