// Vectors in the plane, in arithmetic that gives the same bits on every system.
#ifndef RULES_BASE_PLANE_H
#define RULES_BASE_PLANE_H

#include "muster.h"

#include <math.h>

// fminf and fmaxf are calls into the C library unless NaN is ruled out.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

static inline muster_vec vec_add(muster_vec a, muster_vec b) {
    return (muster_vec){a.x + b.x, a.y + b.y};
}

static inline muster_vec vec_subtract(muster_vec a, muster_vec b) {
    return (muster_vec){a.x - b.x, a.y - b.y};
}

static inline muster_vec vec_scale(muster_vec a, float factor) {
    return (muster_vec){a.x * factor, a.y * factor};
}

static inline muster_vec vec_advance(muster_vec from, muster_vec way, float distance) {
    return vec_add(from, vec_scale(way, distance));
}

static inline muster_vec vec_between(muster_vec from, muster_vec to, float fraction) {
    return vec_advance(from, vec_subtract(to, from), fraction);
}

// A quarter turn clockwise on the screen, where y grows downward.
static inline muster_vec vec_right(muster_vec a) {
    return (muster_vec){-a.y, a.x};
}

static inline float vec_dot(muster_vec a, muster_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec_length(muster_vec a) {
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance(muster_vec a, muster_vec b) {
    return vec_length(vec_subtract(a, b));
}

// Of length 1, or zero if the points are one.
static inline muster_vec vec_toward(muster_vec from, muster_vec to) {
    float length = vec_distance(from, to);
    return vec_scale(vec_subtract(to, from), length > 0 ? 1 / length : 0);
}

// Bhaskara's fraction, which is within 0.002 of the sine. The C library's differs between systems.
static inline float sine_of_turns(float turns) {
    float halves = 2 * (turns - floorf(turns)), part = halves < 1 ? halves : halves - 1;
    float arch = part * (1 - part), sine = 16 * arch / (5 - 4 * arch);
    return halves < 1 ? sine : -sine;
}

// Of length 1: east at 0 turns, and south at a quarter.
static inline muster_vec vec_from_turns(float turns) {
    return vec_toward((muster_vec){0, 0}, (muster_vec){sine_of_turns(turns + 0.25F), sine_of_turns(turns)});
}

// The other way round, from 0 to 1 and within 0.001. Zero has 0.
static inline float vec_turns(muster_vec way) {
    float across = fabsf(way.x), down = fabsf(way.y), longer = fmaxf(across, down);
    float slope = longer > 0 ? fminf(across, down) / longer : 0;
    float eighth = slope * (0.125F + 0.0435F * (1 - slope)),
          quarter = down > across ? 0.25F - eighth : eighth;
    float half = way.x < 0 ? 0.5F - quarter : quarter;
    return way.y < 0 ? 1 - half : half;
}

#endif
