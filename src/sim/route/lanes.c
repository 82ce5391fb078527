// Pulls a lane taut through a ribbon's sections, by the funnel algorithm. The windows are worked out four
// sections at a time, and the funnel's four flanks are narrowed at once, so that only a turn takes a branch.
#include "sim/base/wide_scalars.h"
#include "sim/route/ribbon.h"

// Where the lane is pulled from, in the terms of its first section too.
typedef struct Apex {
    Vec at;
    float aside, left;
} Apex;

// The points that narrow it most so far, from its apex: on the left and on the right, and then the same among
// the firm ones. Only a bound that a wall or another lane sets is firm, and can turn a lane. An open side
// just keeps the funnel finite. Zero is no point yet.
typedef struct Funnel {
    Wide x, y;
    WideTest section;
} Funnel;

enum { FIRM = 2 };

static const Wide INWARD = {1, -1, 1, -1};

// As section_bounds. Files a whole pitch apart slide past each other at a corner, where the inner ones gain.
WIDE void bounds_in_files(const Lane *lane, const Wide own[2], Wide widest, Wide bounds[2]) {
    float pitch = lane->pitch;
    Wide width = wide_clamp(own[LEFT] + own[RIGHT], wide_of(0), wide_lesser(wide_of(lane->width), widest));
    Wide share = wide_clamp(0.5f + (lane->share - 0.5f) * (1 + pitch / (width + 1)), wide_of(0), wide_of(1));
    bounds[LEFT] = share * width - own[LEFT];
    bounds[RIGHT] = own[RIGHT] - (1 - share) * width;
    if (pitch == 0) return;
    Wide left = pitch * wide_floor((bounds[LEFT] + own[LEFT]) / pitch + 0.5f) - own[LEFT],
         right = own[RIGHT] - pitch * wide_floor((own[RIGHT] - bounds[RIGHT]) / pitch + 0.5f);
    bounds[LEFT] = wide_pick(left > right, bounds[LEFT], left);
    bounds[RIGHT] = wide_pick(left > right, bounds[RIGHT], right);
}

// A lane is owed to the others only as far as a unit can get there at a gentle slant, and still back to its
// own end. The walls' own room always holds.
WIDE void keep_within_reach(const Lane *lane, const Section *const *four, const Apex *apex, Wide bounds[2]) {
    Wide left = WIDE_MEMBER(four, left), run = apex->left - left, rightmost = WIDE_MEMBER(four, room[RIGHT]);
    Wide out = STEEPEST * run, back = STEEPEST_LEAVING * wide_greater(left - lane->end_left, wide_of(0));
    Wide low = wide_greater(wide_lesser(bounds[LEFT], wide_lesser(apex->aside + out, lane->end_aside + back)),
                            -WIDE_MEMBER(four, room[LEFT]));
    Wide high = wide_lesser(
        wide_greater(bounds[RIGHT], wide_greater(apex->aside - out, lane->end_aside - back)), rightmost);
    // In the open a side has no end, but the funnel needs a point.
    Wide window = 2 * WIDE_MEMBER(four, width) + run;
    bounds[LEFT] =
        wide_lesser(wide_greater(low, lesser(lesser(apex->aside, lane->end_aside), 0) - window), rightmost);
    bounds[RIGHT] = wide_greater(
        wide_lesser(high, greater(greater(apex->aside, lane->end_aside), 0) + window), bounds[LEFT]);
}

// A bit for each firm flank that a window lies wholly beyond. The window is given left, right, left, right.
WIDE uint32_t turns_before(const Funnel *funnel, Wide x, Wide y) {
    Wide other_x = {x[1], x[0], x[3], x[2]}, other_y = {y[1], y[0], y[3], y[2]};
    uint32_t beyond = wide_bits(INWARD * (funnel->x * other_y - funnel->y * other_x) < 0) >> FIRM;
    if (!beyond) return 0;
    uint32_t narrows = wide_bits(INWARD * (funnel->x * y - funnel->y * x) >= 0);
    return beyond & ((narrows >> RIGHT & 1) << LEFT | (narrows >> LEFT & 1) << RIGHT);
}

WIDE void narrow(Funnel *funnel, Wide x, Wide y, WideTest counts, uint32_t section) {
    WideTest narrows = counts & (INWARD * (funnel->x * y - funnel->y * x) >= 0);
    funnel->x = wide_pick(narrows, x, funnel->x);
    funnel->y = wide_pick(narrows, y, funnel->y);
    funnel->section = (narrows & (int32_t)section) | (~narrows & funnel->section);
}

// Returns as turns_before, at the first of these sections that has a turn before it.
WIDE uint32_t pass_four(Funnel *funnel, const Lane *lane, const Apex *apex, uint32_t first, uint32_t from) {
    uint32_t count = lane->count - from < WIDE_LANES ? lane->count - from : WIDE_LANES;
    const Section *start = lane->sections + first, *four[WIDE_LANES];
    FOR_EACH_LANE (i) four[i] = lane->sections + from + (i < count ? i : count - 1);
    Wide own[2] = {WIDE_MEMBER(four, own[LEFT]), WIDE_MEMBER(four, own[RIGHT])}, bounds[2];
    Wide at_x = WIDE_MEMBER(four, at.x) - apex->at.x, at_y = WIDE_MEMBER(four, at.y) - apex->at.y;
    Wide across_x = WIDE_MEMBER(four, across.x), across_y = WIDE_MEMBER(four, across.y);
    WideTest is_firm[2] = {own[LEFT] < FAR_AWAY / 2, own[RIGHT] < FAR_AWAY / 2};
    // Far from the middle line even a slight bend makes sections cross, and a later one may lie behind a
    // unit.
    WideTest is_ahead = (at_x * across_y - at_y * across_x > 0) |
                        (across_x * start->across.x + across_y * start->across.y < STREAM_COSINE);
    uint32_t bearing =
        (wide_bits((is_firm[LEFT] | is_firm[RIGHT]) & is_ahead) | (from == first)) & ((1u << count) - 1);
    if (!bearing) return 0;
    bounds_in_files(lane, own, WIDE_MEMBER(four, width), bounds);
    keep_within_reach(lane, four, apex, bounds);
    Wide x[2] = {at_x + across_x * bounds[LEFT], at_x + across_x * bounds[RIGHT]};
    Wide y[2] = {at_y + across_y * bounds[LEFT], at_y + across_y * bounds[RIGHT]};
    FOR_EACH_LANE (i) {
        if (!(bearing >> i & 1)) continue;
        Wide window_x = {x[LEFT][i], x[RIGHT][i], x[LEFT][i], x[RIGHT][i]},
             window_y = {y[LEFT][i], y[RIGHT][i], y[LEFT][i], y[RIGHT][i]};
        uint32_t turns = turns_before(funnel, window_x, window_y);
        if (turns) return turns;
        narrow(funnel, window_x, window_y, (WideTest){-1, -1, is_firm[LEFT][i], is_firm[RIGHT][i]}, from + i);
    }
    return 0;
}

uint32_t lane_next_turn(const Lane *lane, uint32_t first, Vec from, Vec *turn) {
    *turn = lane->end;
    if (first >= lane->count) return lane->count;
    const Section *start = &lane->sections[first];
    Apex apex = {from, section_aside(start, from), start->left - section_past(start, from)};
    if (apex.left < start->left && section_outside(start, from) > 0) {
        *turn = section_nearest(start, from);
        return first;
    }
    Funnel funnel = {0};
    uint32_t turns = 0;
    for (uint32_t i = first; i < lane->count && !turns; i += WIDE_LANES)
        turns = pass_four(&funnel, lane, &apex, first, i);
    if (!turns) turns = turns_before(&funnel, wide_of(lane->end.x - from.x), wide_of(lane->end.y - from.y));
    if (!turns) return lane->count;
    bool is_left = turns >> LEFT & 1;
    *turn = add(from, is_left ? vec(funnel.x[FIRM + LEFT], funnel.y[FIRM + LEFT])
                              : vec(funnel.x[FIRM + RIGHT], funnel.y[FIRM + RIGHT]));
    return (uint32_t)(is_left ? funnel.section[FIRM + LEFT] : funnel.section[FIRM + RIGHT]);
}
