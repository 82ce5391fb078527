// Vectors in the plane, in arithmetic that gives the same bits on every system.
#ifndef RULES_BASE_PLANE_H
#define RULES_BASE_PLANE_H

#include "muster.h"

#include <math.h>

static inline muster_vec plane_add(muster_vec a, muster_vec b) {
    return (muster_vec){a.x + b.x, a.y + b.y};
}

static inline muster_vec plane_subtract(muster_vec a, muster_vec b) {
    return (muster_vec){a.x - b.x, a.y - b.y};
}

static inline muster_vec plane_scale(muster_vec a, float factor) {
    return (muster_vec){a.x * factor, a.y * factor};
}

static inline muster_vec plane_advance(muster_vec from, muster_vec way, float distance) {
    return plane_add(from, plane_scale(way, distance));
}

static inline muster_vec plane_between(muster_vec from, muster_vec to, float fraction) {
    return plane_advance(from, plane_subtract(to, from), fraction);
}

// A quarter turn clockwise on the screen, where y grows downward.
static inline muster_vec plane_right(muster_vec a) {
    return (muster_vec){-a.y, a.x};
}

static inline float plane_dot(muster_vec a, muster_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float plane_length(muster_vec a) {
    return sqrtf(plane_dot(a, a));
}

static inline float plane_distance(muster_vec a, muster_vec b) {
    return plane_length(plane_subtract(a, b));
}

// Of length 1, or zero if the points are one.
static inline muster_vec plane_direction(muster_vec from, muster_vec to) {
    float length = plane_distance(from, to);
    return plane_scale(plane_subtract(to, from), length > 0 ? 1 / length : 0);
}

// Bhaskara's fraction, which is within 0.002 of the sine. The C library's differs between systems.
static inline float plane_sine(float turns) {
    float halves = 2 * (turns - floorf(turns)), part = halves < 1 ? halves : halves - 1;
    float arch = part * (1 - part), sine = 16 * arch / (5 - 4 * arch);
    return halves < 1 ? sine : -sine;
}

// Of length 1: east at 0 turns, and south at a quarter.
static inline muster_vec plane_heading(float turns) {
    return plane_direction((muster_vec){0, 0}, (muster_vec){plane_sine(turns + 0.25F), plane_sine(turns)});
}

// The other way round, from 0 to 1 and within 0.001. Zero has 0.
static inline float plane_turns(muster_vec way) {
    float across = fabsf(way.x), down = fabsf(way.y), longer = fmaxf(across, down);
    float slope = longer > 0 ? fminf(across, down) / longer : 0;
    float eighth = slope * (0.125F + 0.0435F * (1 - slope)),
          quarter = down > across ? 0.25F - eighth : eighth;
    float half = way.x < 0 ? 0.5F - quarter : quarter;
    return way.y < 0 ? 1 - half : half;
}

#endif
