// Pulls a lane taut through a ribbon's sections, by the funnel algorithm.
#include "sim/route/ribbon.h"

// One side of the funnel: the point that narrows it most so far.
typedef struct Flank {
    Vec way;
    uint32_t section;
} Flank;

// Files a whole pitch apart slide past each other at a corner, where the inner ones gain.
static void round_to_files(const Section *section, float pitch, float bounds[2]) {
    float left = pitch * floorf((bounds[LEFT] + section->own[LEFT]) / pitch + 0.5f) - section->own[LEFT],
          right = section->own[RIGHT] - pitch * floorf((section->own[RIGHT] - bounds[RIGHT]) / pitch + 0.5f);
    if (left > right) return;
    bounds[LEFT] = left;
    bounds[RIGHT] = right;
}

// A lane is owed to the others only as far as a unit can get there at a gentle slant, and still back to its
// own end. The walls' own room always holds.
static void bounds_within_reach(const Lane *lane, const Section *section, float aside, float run,
                                float bounds[2]) {
    section_bounds(section, lane->share, lane->width, lane->pitch, bounds);
    if (lane->pitch > 0) round_to_files(section, lane->pitch, bounds);
    float out = STEEPEST * run, back = STEEPEST_LEAVING * greater(section->left - lane->end_left, 0);
    bounds[LEFT] =
        greater(lesser(bounds[LEFT], lesser(aside + out, lane->end_aside + back)), -section->room[LEFT]);
    bounds[RIGHT] =
        lesser(greater(bounds[RIGHT], greater(aside - out, lane->end_aside - back)), section->room[RIGHT]);
    // In the open a side has no end, but the funnel needs a point.
    float window = 2 * section->width + run;
    bounds[LEFT] = lesser(greater(bounds[LEFT], lesser(lesser(aside, lane->end_aside), 0) - window),
                          section->room[RIGHT]);
    bounds[RIGHT] =
        greater(lesser(bounds[RIGHT], greater(greater(aside, lane->end_aside), 0) + window), bounds[LEFT]);
}

// Far from the middle line even a slight bend makes sections cross, and a later one may lie behind a unit.
static bool bears_on(const Section *section, const Section *next, Vec from) {
    return lesser(section->own[LEFT], section->own[RIGHT]) < FAR_AWAY / 2 &&
           (section_past(section, from) < 0 || dot(section->across, next->across) < STREAM_COSINE);
}

uint32_t lane_next_turn(const Lane *lane, uint32_t first, Vec from, Vec *turn) {
    *turn = lane->end;
    if (first >= lane->count) return lane->count;
    const Section *start = &lane->sections[first];
    float aside = section_aside(start, from), own_left = start->left - section_past(start, from);
    if (own_left < start->left && section_outside(start, from) > 0) {
        *turn = section_nearest(start, from);
        return first;
    }
    // Only a bound that a wall or another lane sets can turn it. An open side just keeps the funnel finite.
    Flank flanks[2], firm[2] = {{.section = NONE}, {.section = NONE}};
    for (uint32_t i = first; i <= lane->count; i++) {
        Vec ways[2] = {sub(lane->end, from), sub(lane->end, from)};
        const Section *section = i < lane->count ? &lane->sections[i] : NULL;
        if (section && i > first && !bears_on(section, start, from)) continue;
        if (section) {
            float bounds[2];
            bounds_within_reach(lane, section, aside, own_left - section->left, bounds);
            for (int side = LEFT; side <= RIGHT; side++)
                ways[side] = add_scaled(sub(section->at, from), section->across, bounds[side]);
        }
        for (int side = LEFT; i > first && side <= RIGHT; side++) {
            float inward = side == LEFT ? 1.0f : -1.0f;
            if (firm[side].section == NONE || inward * cross(firm[side].way, ways[!side]) >= 0 ||
                inward * cross(flanks[!side].way, ways[!side]) > 0)
                continue;
            *turn = add(from, firm[side].way);
            return firm[side].section;
        }
        for (int side = LEFT; section && side <= RIGHT; side++) {
            float inward = side == LEFT ? 1.0f : -1.0f;
            if (i == first || inward * cross(flanks[side].way, ways[side]) >= 0)
                flanks[side] = (Flank){ways[side], i};
            if (section->own[side] < FAR_AWAY / 2 &&
                (firm[side].section == NONE || inward * cross(firm[side].way, ways[side]) >= 0))
                firm[side] = (Flank){ways[side], i};
        }
    }
    return lane->count;
}
