// Prices the gates.
#include "sim/route/tolls.h"

float payer_wait(const Payer *payer, uint32_t mouth, bool oncoming, float away) {
    if (!payer->field) return 0;
    const Gate *gate = &payer->nav->gates.list.at[mouth / 2];
    Demand demand = field_demand(payer->field, payer->first_mouth + (mouth ^ oncoming));
    float each = headway(gate->width, payer->stepper.body), busy = demand.count * each;
    if (oncoming && demand.count > 0 && gate->width < ROOMY_RADII * payer->stepper.body)
        busy += 2 * gate->length;
    return away + payer->count * each < demand.nearest ? 0 : clamp(demand.nearest + busy - away, 0, busy);
}

float payer_price(const void *context, uint32_t index, int side) {
    const Payer *payer = context;
    const Gate *gate = &payer->nav->gates.list.at[index];
    if (!gate_matters(gate, payer->stepper)) return 0;
    uint32_t mouth = 2 * index + !side;
    float radius = payer->stepper.body,
          away = distance(payer->from, gates_mouth(&payer->nav->gates, mouth).middle);
    float own = payer->count * greater(headway(gate->width, radius) -
                                           headway(crowd_width(payer->count, radius) + 2 * radius, radius),
                                       0);
    return clamp(own + payer_wait(payer, mouth, false, away) + payer_wait(payer, mouth, true, away) -
                     payer->forgiven,
                 0, payer->most);
}

void route_each_mouth(const Routes *routes, const Gates *gates, const Walls *walls, Stepper stepper, Vec from,
                      uint32_t waypoint, void (*visit)(void *context, uint32_t mouth, float left),
                      void *context) {
    for (const Waypoint *to; waypoint != NONE; from = to->at, waypoint = to->next) {
        to = &routes->waypoints.at[waypoint];
        BoxWalk walk;
        box_walk_segment(&walk, &gates->tree, from, to->at, 0);
        for (uint32_t index; gates_walk_next(gates, walls, &walk, &index);) {
            const Portal *portal = &gates->portals.at[index];
            const Gate *gate = &gates->list.at[portal->gate];
            uint32_t side = (uint32_t)portal_side(portal, from, to->at);
            if (gate->mouth[side] == index && segments_cross(from, to->at, portal->a, portal->b) &&
                gate_matters(gate, stepper))
                visit(context, 2 * portal->gate + side, to->left + distance(portal_middle(portal), to->at));
        }
        if (to->jump != NONE) return;
    }
}
