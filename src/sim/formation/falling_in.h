// A column that begins where its members stand. Each slot starts on its member and draws into its file on the
// march, so nobody has to get past one that stands.
#ifndef SIM_FORMATION_FALLING_IN_H
#define SIM_FORMATION_FALLING_IN_H

#include "sim/formation/column.h"

// Moves the anchor so that the column lies around Formations.members. With `deals`, the foremost members get
// the foremost slots. False if too many of them have no straight way into it.
bool falling_in_begin(Formations *formations, Formation *formation, bool deals);

#endif
