// Points and boxes, in the world or on the screen.
#ifndef GAME_DRAW_GEOMETRY_H
#define GAME_DRAW_GEOMETRY_H

#include "rules/base/plane.h"

#define FULL_TURN 6.2831853F
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef muster_vec vec;

typedef struct box {
    float x, y, width, height;
} box;

static inline float clamp(float value, float least, float most) {
    return lesser(greater(value, least), most);
}
static inline float saturate(float value) {
    return clamp(value, 0, 1);
}
static inline int lesser_int(int a, int b) {
    return a < b ? a : b;
}
static inline int greater_int(int a, int b) {
    return a > b ? a : b;
}
static inline int clamp_int(int value, int least, int most) {
    return lesser_int(greater_int(value, least), most);
}

static inline int floor_int(float value) {
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline int ceil_int(float value) {
    return -floor_int(-value);
}
static inline int round_int(float value) {
    return floor_int(value + 0.5F);
}

static inline vec vec_from_angle(float radians) {
    return (vec){cosf(radians), sinf(radians)};
}
static inline vec vec_from_degrees(float degrees) {
    return vec_from_angle(degrees * FULL_TURN / 360);
}

// From 0 up to 360.
static inline float vec_degrees(vec a) {
    return fmodf(atan2f(a.y, a.x) * 360 / FULL_TURN + 360, 360);
}

// Of length 1; +x for a vector with no length.
static inline vec vec_direction(vec a) {
    float length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : (vec){1, 0};
}

static inline float box_right(box area) {
    return area.x + area.width;
}
static inline float box_bottom(box area) {
    return area.y + area.height;
}
static inline vec box_corner(box area) {
    return (vec){area.x, area.y};
}
static inline vec box_far_corner(box area) {
    return (vec){box_right(area), box_bottom(area)};
}
// Clockwise from the top left, and round again.
static inline vec box_nth_corner(box area, int index) {
    return (vec){(index + 1) & 2 ? box_right(area) : area.x, index & 2 ? box_bottom(area) : area.y};
}

static inline vec box_centre(box area) {
    return (vec){area.x + area.width / 2, area.y + area.height / 2};
}

static inline box box_between(vec a, vec b) {
    return (box){lesser(a.x, b.x), lesser(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static inline box box_around(vec centre, float reach) {
    return (box){centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
}

static inline box box_grow(box area, float by) {
    return (box){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static inline box box_include(box area, vec point) {
    return box_between((vec){lesser(area.x, point.x), lesser(area.y, point.y)},
                       (vec){greater(box_right(area), point.x), greater(box_bottom(area), point.y)});
}

static inline box box_union(box a, box b) {
    return box_include(box_include(a, box_corner(b)), box_far_corner(b));
}

static inline box box_intersect(box a, box b) {
    float x = greater(a.x, b.x);
    float y = greater(a.y, b.y);
    return (box){x, y, greater(0, lesser(box_right(a), box_right(b)) - x),
                 greater(0, lesser(box_bottom(a), box_bottom(b)) - y)};
}

static inline bool box_contains(box area, vec point) {
    return point.x >= area.x && point.x < box_right(area) && point.y >= area.y && point.y < box_bottom(area);
}

static inline bool box_overlaps(box a, box b) {
    return a.x < box_right(b) && b.x < box_right(a) && a.y < box_bottom(b) && b.y < box_bottom(a);
}

static inline vec box_nearest(box area, vec point) {
    return (vec){clamp(point.x, area.x, box_right(area)), clamp(point.y, area.y, box_bottom(area))};
}

// Layout: each cuts a slice off `rest`, and returns it.
static inline box cut_left(box *rest, float width) {
    box slice = {rest->x, rest->y, width, rest->height};
    rest->x += width;
    rest->width -= width;
    return slice;
}

static inline box cut_right(box *rest, float width) {
    rest->width -= width;
    return (box){box_right(*rest), rest->y, width, rest->height};
}

static inline box cut_top(box *rest, float height) {
    box slice = {rest->x, rest->y, rest->width, height};
    rest->y += height;
    rest->height -= height;
    return slice;
}

static inline box cut_bottom(box *rest, float height) {
    rest->height -= height;
    return (box){rest->x, box_bottom(*rest), rest->width, height};
}

static inline box box_centred(box area, float width, float height) {
    return (box){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height};
}

#endif
