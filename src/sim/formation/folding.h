// Folds a formation's ranks into fewer files. It goes by the slots' offsets and the members' radii alone, so
// it serves every layout.
#ifndef SIM_FORMATION_FOLDING_H
#define SIM_FORMATION_FOLDING_H

#include "sim/formation/formations.h"

// From the middle of a column to a wall.
typedef struct Needs {
    float least, whole; // for `narrow_to` files of its mean body, and for all of them
    float ground;       // the area that its members take
} Needs;

// Both are for Formations.members.
Needs folding_needs(const Formations *formations, const Formation *formation);

// Fits each Post.fold and the column's shape to Column.room. False for want of memory, or of slots.
bool folding_fit(Formations *formations, Formation *formation);

#endif
