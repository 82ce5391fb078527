// Finds crowds that are about to meet, and are too large for the rules of streams. A crowd is
// whatever walks one way close together, whichever orders it follows. All members of both must agree on where
// the bands lie, so a meeting is worked out once, from a sample of the walkers, and kept until they are past
// each other.
#ifndef SIM_TRAFFIC_MEETINGS_H
#define SIM_TRAFFIC_MEETINGS_H

#include "sim/traffic/traffic.h"

void meetings_survey(TrafficState *now, const Units *units);

// Along the meeting's axis, and to its right.
static inline Vec meeting_frame(const Meeting *meeting, Vec point) {
    Vec offset = sub(point, meeting->origin);
    return vec(dot(offset, meeting->axis), cross(meeting->axis, offset));
}

// The meeting that one who walks this way there is part of, and on which side; or NONE.
uint32_t meetings_find(const TrafficState *now, Vec at, Vec way, int *side);

// How far the second of two that cross can walk before it is in the way of the first.
static inline float meeting_room(const Meeting *meeting) {
    float sine = cross(meeting->axis, meeting->second_way);
    const Box *extents = meeting->extents;
    return (sine > 0 ? extents[0].low.y - extents[1].high.y : extents[0].high.y - extents[1].low.y) / sine;
}

#endif
