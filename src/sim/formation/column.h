// A narrowed formation: its slots lie along the track and bend with it, and each rank folds as it comes to
// the street and unfolds as it leaves.
#ifndef SIM_FORMATION_COLUMN_H
#define SIM_FORMATION_COLUMN_H

#include "sim/formation/track.h"

// The track with its corners rounded. It goes straight on beyond both ends.
Pose column_spine(const Formations *formations, const Formation *formation, float along);

// Works out where the slots of Formations.members are, after the anchor has gone on by `advance`.
void column_place(Formations *formations, Formation *formation, float advance);

// The way that ranks face there, which turns far more slowly than the spine.
Vec column_dressing(const Formations *formations, const Formation *formation, float along);

// Where a slot would be, to the right of the spine and along it, with the anchor where the ranks were placed
// for.
void column_place_ranks(Formations *formations, const Formation *formation, float anchor);
Vec column_file_place(const Formations *formations, const Post *post);

// Where a file passes a point of the track.
Vec column_point(const Formations *formations, const Formation *formation, float along, float aside);

// Both put the anchor elsewhere on the track, and place the slots.
void column_move_anchor(Formations *formations, Formation *formation, float along);
void column_draw_up(Formations *formations, Formation *formation, float tail);

// A column that only bends with the track, and gives up no file, has not narrowed.
muster_narrowing column_phase(const Formation *formation);

static inline float column_head(const Formation *formation) {
    return formation->travelled + formation->column.overrun + formation->footprint.high.y;
}

#endif
