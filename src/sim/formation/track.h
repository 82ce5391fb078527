// The anchor's route: evenly spaced points, kept as far from the walls as the footprint needs and the ground
// allows.
#ifndef SIM_FORMATION_TRACK_H
#define SIM_FORMATION_TRACK_H

#include "sim/formation/formations.h"

// track_laying.c: copies a route into the draft.
bool track_read_route(Formations *formations, const Leg *route);

// Widens the draft's route, and lays the track along it. False if it has to wait for budget or memory.
bool track_lay(Formations *formations, Formation *formation, Work *work);

static inline float track_length(const Formation *formation) {
    return formation->stride * (float)(formation->track.count - 1);
}

Vec track_point(const Formations *formations, const Formation *formation, float along);

// Where the anchor is and looks at that distance. Its heading is zero on a track of no length.
Pose track_pose(const Formations *formations, const Formation *formation, float along);

// How far along the track its nearest point to this one lies.
float track_nearest(const Formations *formations, const Formation *formation, Vec point);

// Whether it leads along a link anywhere between two distances.
bool track_is_aloft(const Formations *formations, const Formation *formation, float from, float to);

// Where it next comes down from a link, or FAR_AWAY.
float track_next_landing(const Formations *formations, const Formation *formation, float after);

// Whether walls that changed within the box block it, from a distance on.
bool track_is_blocked(const Formations *formations, const Formation *formation, float from, Box changed);

#endif
