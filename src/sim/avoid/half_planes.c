// An incremental linear program in two dimensions.
#include "sim/avoid/half_planes.h"

#include "sim/base/array.h"

#define PARALLEL 1e-5f

// The shares of a retreat that are tried in turn.
static const float RETREATS[] = {1, 0.85f, 0.6f, 0.3f, 0};

// The best point on the boundary of one limit that keeps to those before it. False if there is none.
static bool solve_on_line(const HalfPlane *list, const float *most, uint32_t index, Vec wanted, float longest,
                          Vec *result) {
    Vec foot = scale(list[index].toward, most[index]), along = right_of(list[index].toward);
    float room = squared(longest) - squared(most[index]);
    if (room < 0) return false;
    float high = sqrtf(room), low = -high;
    for (uint32_t i = 0; i < index; i++) {
        float slope = dot(along, list[i].toward), spare = most[i] - dot(foot, list[i].toward);
        if (slope > PARALLEL)
            high = lesser(high, spare / slope);
        else if (slope < -PARALLEL)
            low = greater(low, spare / slope);
        else if (spare < -PARALLEL)
            return false;
    }
    if (low > high + PARALLEL) return false;
    *result = add_scaled(foot, along, clamp(dot(wanted, along), low, high));
    return true;
}

Vec half_planes_solve(const HalfPlanes *limits, Vec wanted, float longest) {
    float most[MOST_HALF_PLANES];
    Vec result = wanted;
    for (uint32_t i = 0; i < limits->count; i++) {
        most[i] = limits->list[i].most;
        float reached = dot(result, limits->list[i].toward);
        if (reached <= most[i]) continue;
        bool met = false;
        for (size_t tries = 0; !met && tries < (limits->list[i].most < 0 ? COUNT_OF(RETREATS) : 1); tries++) {
            most[i] = limits->list[i].most * RETREATS[tries];
            met = reached <= most[i] || solve_on_line(limits->list, most, i, wanted, longest, &result);
        }
        if (!met) most[i] = reached;
    }
    return result;
}
