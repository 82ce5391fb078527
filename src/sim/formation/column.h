// A narrowed formation: its slots lie along the track and bend with it, and each rank folds as it comes to
// the street and unfolds as it leaves.
#ifndef SIM_FORMATION_COLUMN_H
#define SIM_FORMATION_COLUMN_H

#include "sim/formation/track.h"

// The track with its corners rounded. It goes straight on beyond both ends.
Pose column_spine(const Formations *formations, const Formation *formation, float along);

// Works out where the slots of Formations.members are, after the anchor has gone on by `advance`.
void column_place(Formations *formations, Formation *formation, float advance);

// Moves the anchor on to where the last rank is no farther back than `tail`, and places the slots.
void column_draw_up(Formations *formations, Formation *formation, float tail);

static inline float column_head(const Formation *formation) {
    return formation->travelled + formation->column.overrun + formation->footprint.high.y;
}

#endif
