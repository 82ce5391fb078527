// What a formation does about those that come the other way.
#ifndef SIM_FORMATION_MEETING_H
#define SIM_FORMATION_MEETING_H

#include "sim/formation/track.h"

#define SIDESTEP_SHARE 0.35f // of its speed

// Before the anchors move: sorts the formations by where they are.
void meetings_index(Formations *formations);

// How far to the right of its track it has to be, to pass other formations. 0 if there is no room for that.
float meeting_sidestep(const Formations *formations, const Formation *formation, Pose on_track);

// Whether a crowd comes the other way, and the ground is too narrow for both.
bool meeting_has_no_room(const Formations *formations, const Formation *formation);

#endif
