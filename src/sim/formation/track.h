// The anchor's route: evenly spaced points, kept as far from the walls as the footprint needs and the ground
// allows.
#ifndef SIM_FORMATION_TRACK_H
#define SIM_FORMATION_TRACK_H

#include "sim/formation/formations.h"

// Lays the track along a route from Formation.start. Returns the work done, or 0 for want of memory.
uint32_t track_lay(Formations *formations, Formation *formation, uint32_t waypoint);

static inline float track_length(const Formation *formation) {
    return formation->stride * (float)(formation->track.count - 1);
}

Vec track_point(const Formations *formations, const Formation *formation, float along);

// Where the anchor is and looks at that distance. Its heading is zero on a track of no length.
Pose track_pose(const Formations *formations, const Formation *formation, float along);

// How far along the track its nearest point to this one lies.
float track_nearest(const Formations *formations, const Formation *formation, Vec point);

#endif
