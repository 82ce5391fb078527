// When a formation gives up files for a street, how many, and when it takes them back.
#ifndef SIM_FORMATION_NARROWING_H
#define SIM_FORMATION_NARROWING_H

#include "sim/formation/column.h"

// All are for Formations.members.

// How far ahead of the anchor a street has to be noticed; 0 for a formation that cannot narrow.
float narrowing_notice(const Formations *formations, const Formation *formation);

// Whether the flanks would have to squeeze, with the anchor there.
bool narrowing_is_wanted(const Formations *formations, const Formation *formation, float along);

// The footprint does not fit at `misfit`, or only just. False if a column would not get through either.
bool narrowing_begin(Formations *formations, Formation *formation, float misfit);

// For a released formation: draws up a column on the first ground between two distances that can hold one.
bool narrowing_reform(Formations *formations, Formation *formation, float after, float before);

// Whether the column can pass a point of the track.
bool narrowing_passes(const Formations *formations, const Formation *formation, float along);

// At the start of each tick: after a revision, it folds the new slots.
void narrowing_refit(Formations *formations, Formation *formation);

// After the anchor has gone on by `advance`. True once the last member has left the column for its place.
bool narrowing_follow(Formations *formations, Formation *formation, float advance);

#endif
