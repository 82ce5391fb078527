// What a formation does about those that come the other way.
#ifndef SIM_FORMATION_MEETING_H
#define SIM_FORMATION_MEETING_H

#include "sim/formation/track.h"

#define SIDESTEP_SHARE 0.35f // of its speed

// How far to the right of its track it has to be, to pass other formations. 0 if there is no room for that.
float meeting_sidestep(const Formations *formations, const Formation *formation, Pose on_track);

// For a column, on each tick.
void meeting_note_pace(const Formations *formations, Formation *formation, float pace);

// Whether others are in its way where there is no room to pass. Loose traffic gets by them, and ranks do not.
bool meeting_holds_up(const Formations *formations, const Formation *formation);

#endif
