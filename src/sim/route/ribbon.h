// Ribbons: routes that have a width. A ribbon is a middle line with cross-sections, each of which knows the
// room to its left and right. Whoever walks it has a lane, from 0 on the left to 1 on the right, and pulls
// its own way taut: it passes each section so as to leave the lanes beside it their shares of the crowd's
// width.
#ifndef SIM_ROUTE_RIBBON_H
#define SIM_ROUTE_RIBBON_H

#include "sim/field/field.h"
#include "sim/route/unit_walls.h"

enum { LEFT, RIGHT };

STATE_BEGIN
typedef struct Section {
    Vec at, across; // on the middle line, and to its right
    float room[2];  // for a body's centre; FAR_AWAY in the open
    float own[2];   // the part of that which is not left to an oncoming stream
    float width;    // that the crowd takes here, if there is room
    float edge[2];  // of the ground that it is expected to cover, to the right of the middle line
    float left;     // to the end of the middle line
    uint32_t leg;   // of that line
} Section;
STATE_END

typedef ARRAY(Section) Sections;

// ---- Fitting a ribbon to the ground: sections.c

typedef struct Fit {
    Walker walker;
    const Field *field; // whose parked crowds it keeps off; may be NULL
    uint32_t profile;
    float width; // between the centres of its outermost bodies
    float reach; // how far to either side a wall still matters
} Fit;

// Appends the sections of a line. They lie closer together the nearer the walls are.
bool sections_measure(const Fit *fit, const Points *line, Sections *sections);

// One round of fitting: the line becomes the ribbon's middle lane, which keeps half of the width off the
// walls where it can. Returns the number of sections that it took, or 0 for want of memory.
uint32_t sections_centre_line(const Fit *fit, Points *line, Sections *scratch);

// Narrows the crowd behind its narrow places, and works out the edges of one that sets off this wide.
void sections_taper(Section *sections, uint32_t count, float first_width, float pitch);

// ---- Walking a lane: lanes.c

typedef struct Lane {
    const Section *sections;
    uint32_t count;
    float share; // of the width, that lies to its left
    float width; // of the crowd, where it is no narrower anyway
    Vec end;
    float end_aside, end_left; // where that is, to the right of the middle line and along it
    float pitch;
} Lane;

static inline Vec section_way(const Section *section) {
    return vec(section->across.y, -section->across.x);
}

static inline float section_aside(const Section *section, Vec point) {
    return dot(sub(point, section->at), section->across);
}

// How far a point lies beyond it.
static inline float section_past(const Section *section, Vec point) {
    return dot(sub(point, section->at), section_way(section));
}

// How far it lies beside its room.
static inline float section_outside(const Section *section, Vec point) {
    float aside = section_aside(section, point);
    return greater(greater(-section->room[LEFT] - aside, aside - section->room[RIGHT]), 0);
}

static inline Vec section_nearest(const Section *section, Vec point) {
    return add_scaled(section->at, section->across,
                      clamp(section_aside(section, point), -section->room[LEFT], section->room[RIGHT]));
}

// Between which offsets to the right a lane passes a section.
static inline void section_bounds(const Section *section, float share, float width, float pitch,
                                  float bounds[2]) {
    width = clamp(section->own[LEFT] + section->own[RIGHT], 0, lesser(width, section->width));

    // The outermost file walks on the very edge, so half a pitch of the lanes on each side belongs to it.
    share = clamp(0.5f + (share - 0.5f) * (1 + pitch / (width + 1)), 0, 1);
    bounds[LEFT] = share * width - section->own[LEFT];
    bounds[RIGHT] = section->own[RIGHT] - (1 - share) * width;
}

// The section at which the lane next turns, for one that stands before section `first`; `count` if it leads
// straight to its end.
uint32_t lane_next_turn(const Lane *lane, uint32_t first, Vec from, Vec *turn);

#endif
