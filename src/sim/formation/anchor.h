// Moves the anchor: along its track, wheeling, past other formations, and through release and reform.
#ifndef SIM_FORMATION_ANCHOR_H
#define SIM_FORMATION_ANCHOR_H

#include "sim/formation/track.h"

// `pace` is the share of its speed that the members allow. True once it has come to the end and turned.
bool anchor_advance(const Formations *formations, Formation *formation, float pace);

// Why the formation has to break ranks now, if it does.
muster_trigger anchor_check_ahead(const Formations *formations, Formation *formation);

// Puts the anchor where the formation will form again. That is the end, if there is no room before.
void anchor_go_to_reform(const Formations *formations, Formation *formation);

#endif
