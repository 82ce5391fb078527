// Where a formation has to break ranks, and where it forms again.
#ifndef SIM_FORMATION_RELEASE_H
#define SIM_FORMATION_RELEASE_H

#include "sim/formation/anchor.h"

// Why the formation has to break ranks now, if it does.
muster_trigger anchor_check_ahead(const Formations *formations, Formation *formation);

// Whether a unit wall stands in the footprint, or between it and the anchor.
bool anchor_is_walled_in(const Formations *formations, const Formation *formation, Pose pose);

// Puts the anchor where the formation will form again. That is the end, if there is no room before.
void anchor_go_to_reform(const Formations *formations, Formation *formation);

#endif
