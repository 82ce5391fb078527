// Plane vectors and the segment geometry built on them.
#ifndef SIM_BASE_VEC_H
#define SIM_BASE_VEC_H

#include <math.h>

#include "muster.h"

typedef muster_vec Vec;

#define FAR_AWAY 1e30f

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}
static inline float greater(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp(float value, float low, float high) {
    return lesser(greater(value, low), high);
}
static inline float squared(float value) {
    return value * value;
}

static inline Vec vec(float x, float y) {
    return (Vec){x, y};
}
static inline Vec add(Vec a, Vec b) {
    return vec(a.x + b.x, a.y + b.y);
}
static inline Vec sub(Vec a, Vec b) {
    return vec(a.x - b.x, a.y - b.y);
}
static inline Vec scale(Vec a, float factor) {
    return vec(a.x * factor, a.y * factor);
}
static inline Vec add_scaled(Vec a, Vec b, float factor) {
    return add(a, scale(b, factor));
}
static inline Vec mix(Vec a, Vec b, float share) {
    return add_scaled(a, sub(b, a), share);
}
static inline float dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}
static inline float length_squared(Vec a) {
    return dot(a, a);
}
static inline float length(Vec a) {
    return sqrtf(dot(a, a));
}
static inline float distance_squared(Vec a, Vec b) {
    return length_squared(sub(a, b));
}
static inline float distance(Vec a, Vec b) {
    return length(sub(a, b));
}
static inline bool is_zero(Vec a) {
    return a.x == 0 && a.y == 0;
}
static inline bool is_finite(Vec a) {
    return isfinite(a.x) && isfinite(a.y);
}

// Positive when b points to the right of a, as seen on the screen.
static inline float cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}
static inline Vec right_of(Vec a) {
    return vec(-a.y, a.x);
}

// By the angle of the unit vector `turn` from +x.
static inline Vec rotated(Vec a, Vec turn) {
    return add_scaled(scale(a, turn.x), right_of(a), turn.y);
}

// The zero vector stays zero.
static inline Vec normalized(Vec a) {
    float size = length(a);
    return size > 1e-12f ? scale(a, 1 / size) : vec(0, 0);
}

static inline Vec direction(Vec from, Vec to) {
    return normalized(sub(to, from));
}

static inline Vec at_most(Vec a, float size) {
    float actual = length_squared(a);
    return actual > size * size ? scale(a, size / sqrtf(actual)) : a;
}

// How far along the segment its nearest point lies, from 0 to 1.
static inline float share_along(Vec point, Vec a, Vec b) {
    Vec span = sub(b, a);
    float size = length_squared(span);
    return size > 0 ? clamp(dot(sub(point, a), span) / size, 0, 1) : 0;
}

static inline Vec nearest_on_segment(Vec point, Vec a, Vec b) {
    return mix(a, b, share_along(point, a, b));
}

static inline float segment_distance_squared(Vec point, Vec a, Vec b) {
    return length_squared(sub(sub(point, a), scale(sub(b, a), share_along(point, a, b))));
}

// A point on a segment's line counts to one side, so a path through a shared end is never missed.
static inline bool segments_cross(Vec a, Vec b, Vec c, Vec d) {
    Vec first = sub(b, a), second = sub(d, c);
    return (cross(first, sub(c, a)) > 0) != (cross(first, sub(d, a)) > 0) &&
           (cross(second, sub(a, c)) > 0) != (cross(second, sub(b, c)) > 0);
}

typedef struct Box {
    Vec low, high;
} Box;

static inline Box box_empty(void) {
    return (Box){{FAR_AWAY, FAR_AWAY}, {-FAR_AWAY, -FAR_AWAY}};
}

static inline Box box_with(Box box, Vec point) {
    return (Box){{lesser(box.low.x, point.x), lesser(box.low.y, point.y)},
                 {greater(box.high.x, point.x), greater(box.high.y, point.y)}};
}

static inline Box box_of(Vec a, Vec b) {
    return box_with((Box){a, a}, b);
}

static inline Box box_joined(Box a, Box b) {
    return box_with(box_with(a, b.low), b.high);
}

static inline Box box_grown(Box box, float by) {
    return (Box){sub(box.low, vec(by, by)), add(box.high, vec(by, by))};
}

static inline Box box_around(Vec centre, float reach) {
    return box_grown((Box){centre, centre}, reach);
}

static inline Vec box_clamp(Box box, Vec point) {
    return vec(clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y));
}

static inline bool boxes_touch(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

#endif
