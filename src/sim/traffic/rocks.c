// A crowd much wider than a rock flows around it, as water does, and does not gather on its route's corners.
#include "sim/orders/path.h"
#include "sim/traffic/streams.h"

// Those this many radii from a rock's middle make room for the ones that it turns aside.
#define FLOW_WIDENING 2.5f
#define FLOW_VEER 0.3f
#define ALLOWANCE_RADII 1.3f
#define STEEPEST 4.0f

float rocks_veer(const View *view) {
    const Orders *orders = view->streams->orders;
    Stepper stepper = path_stepper(orders, view->unit);
    const SmallObstacle *rock =
        stepper.largest == 0
            ? NULL
            : small_obstacles_first(&orders->nav->small_obstacles, &orders->nav->walls, stepper, view->at,
                                    orders->units->path.at[view->unit].aim, FLOW_WIDENING);
    if (!rock) return 0;
    Vec offset = sub(rock->at, view->at);
    float reach = rock->radius + ALLOWANCE_RADII * view->radius, along = dot(offset, view->ahead),
          aside = fabsf(dot(offset, view->right));
    float veer = FLOW_VEER * greater(1 - aside / (FLOW_WIDENING * reach), 0) *
                 lesser(2 * reach / greater(along, 1), 1);
    if (aside < reach) {
        float tangent = sqrtf(greater(length_squared(offset) - squared(reach), 0));
        veer += clamp((along * reach - aside * tangent) / greater(along * tangent + aside * reach, 1), 0,
                      STEEPEST);
    }
    return dot(offset, view->right) > 0 ? -veer : veer;
}
