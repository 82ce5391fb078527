// The room that the ground leaves a formation: for its whole footprint, or beside one point of its track.
#ifndef SIM_FORMATION_ROOM_H
#define SIM_FORMATION_ROOM_H

#include "sim/formation/track.h"

#define SQUEEZE_RADII 0.4f // a slot may be this near a wall: its member gives a little

// How the anchor stands at a distance along the track.
Pose pose_along(const Formations *formations, const Formation *formation, float along);

// Whether the outermost slots can walk one stride of the track, and are on the anchor's side of every wall.
bool footprint_fits(const Formations *formations, const Formation *formation, float along);

// Whether it has room to wheel to its facing at the end.
bool last_turn_fits(const Formations *formations, const Formation *formation);

// Whether a unit wall stands in the footprint, or between it and the anchor.
bool anchor_is_walled_in(const Formations *formations, const Formation *formation, Pose pose);

// From the track to the nearer wall beside it, over one stride, or `reach` if that is less.
float room_beside(const Formations *formations, const Formation *formation, float along, float reach);

// How far to its right the footprint has to move, to be off a wall that it has on one side only.
float room_shift(const Formations *formations, const Formation *formation, Pose pose);

// From wall to wall across the track, where each side counts for `reach` at most.
float ground_width(const Formations *formations, const Formation *formation, float along, float reach);

static inline bool is_in_zone(const Formations *formations, muster_zone_kind kind, Vec at) {
    return formations->zones[kind].list.count && walls_contain(&formations->zones[kind], at);
}

#endif
