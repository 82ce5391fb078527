// What gates cost in waiting, as a distance: for a crowd's own length, and for the traffic that the field
// expects.
#ifndef SIM_ROUTE_TOLLS_H
#define SIM_ROUTE_TOLLS_H

#include "sim/field/field.h"
#include "sim/nav/nav.h"
#include "sim/route/routes.h"

// Between the centres of a crowd's outermost bodies, where it has to close up.
static inline float crowd_width(float count, float radius) {
    return WIDTH_RADII * radius * (sqrtf(count) - 1);
}

// Only a crowd flows around small obstacles. A few are better served by their routes.
static inline Stepper crowd_stepper(float count, float radius) {
    float largest = SMALL_OBSTACLE_SHARE * lesser(crowd_width(count, radius), HORIZON_RADII * radius);
    return (Stepper){radius, count < LEAST_CROWD ? 0 : greater(largest, PITCH_RADII * radius), radius, false};
}

// The gaps between such obstacles are no gates to it.
static inline bool gate_matters(const Gate *gate, Stepper stepper) {
    return gate->width >= 2 * stepper.body && !obstacle_suits(&gate->jamb, stepper);
}

// The length of column that each body adds in a passage of this width.
static inline float headway(float width, float radius) {
    return PITCH_RADII * radius / (1 + greater(width - 2 * radius, 0) / (PITCH_RADII * radius));
}

typedef struct Payer {
    const Nav *nav;
    const Walls *walls;
    const Field *field; // NULL: it minds no traffic but its own
    Stepper stepper;
    Vec from;
    float count;
    float forgiven, most; // of a wait
    uint32_t first_mouth; // of its layer, among the field's demands
} Payer;

// How long those expected at a mouth, or coming out of it, hold up a crowd that is this far from it.
float payer_wait(const Payer *payer, uint32_t mouth, bool oncoming, float away);

// A Toll's price, for a search that runs from the destination back. `context` is a Payer.
float payer_price(const void *context, uint32_t index, int side);

// Visits the mouths on a route by which it enters gates that matter, in no order within a leg.
void route_each_mouth(const Routes *routes, const Gates *gates, const Walls *walls, Stepper stepper, Vec from,
                      uint32_t waypoint, void (*visit)(void *context, uint32_t mouth, float left),
                      void *context);

#endif
