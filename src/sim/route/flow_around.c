// Sums the obstacles' bow waves.
#include "sim/route/flow_around.h"

#include "sim/base/tuning.h"

// The slope of the tangent on its own side of an obstacle that is in its way.
static float slope_to_miss(float along, float aside, float reach) {
    float tangent = sqrtf(greater(squared(along) + squared(aside) - squared(reach), 0));
    return clamp((along * reach - aside * tangent) / greater(along * tangent + aside * reach, 1), 0,
                 8 * STEEPEST);
}

Deflection flow_around(const Walls *walls, Stepper stepper, Vec at, Vec way, float ahead) {
    Deflection sum = {0, 0};
    float nearest = FAR_AWAY, needed = 0, clearance = (1 + SLACK_RADII) * stepper.body;
    BoxWalk walk;
    box_walk_box(
        &walk, &walls->wall_tree,
        box_around(at, FLOW_WIDENING * (lesser(stepper.largest, ROOMY_RADII * stepper.body) + clearance)));
    for (uint32_t index; box_walk_next(&walk, &index);) {
        const SmallObstacle *obstacle = &walls->obstacles.at[index];
        Vec offset = sub(obstacle->at, at);
        float reach = obstacle->radius + clearance, along = dot(offset, way), aside = cross(way, offset),
              away = aside > 0 ? -1.0f : 1.0f;
        // Among many, each has only the ground up to the next.
        float span = lesser(FLOW_WIDENING * reach, reach + 2 * obstacle->gap),
              share = away * (1 - fabsf(aside) / span);
        if (!obstacle_suits(obstacle, stepper) || along >= ahead || fabsf(along) >= span ||
            fabsf(aside) >= span)
            continue;

        float taper = span - reach / 2;
        sum.shift += share * reach * lesser((span - fabsf(along)) / taper, 1);
        if (fabsf(along) > reach / 2) sum.slope += share * copysignf(reach, along) / taper;
        if (along <= 0 || along >= nearest || fabsf(aside) >= reach) continue;
        nearest = along;
        needed = away * slope_to_miss(along, fabsf(aside), reach);
    }
    if (needed != 0) sum.slope = needed > 0 ? greater(needed, sum.slope) : lesser(needed, sum.slope);
    return sum;
}
