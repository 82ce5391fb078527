// One unit's choice, a few times a second: which target, and whether to go there by route or by feel.
#include "sim/contact/pursuer.h"

#define ASIDE_SHARE 2.0f // a target in sight is taken if it is at most this many times as far

enum { MOST_LOOKS = 8 };

static bool is_in_sight(void *context, uint32_t row) {
    Pursuer *pursuer = context;
    Bearing bearing = bearing_of_unit(pursuer->units, row, pursuer->at);
    return pursuer->looks++ < MOST_LOOKS && targets_in_sight(pursuer->orders, pursuer->unit, &bearing);
}

// A route is kept until its last leg or until the target is near, since a crowd walks its corners better.
static bool keeps_to_route(const Pursuer *pursuer, const Bearing *nearest) {
    const PathCursor *path = &pursuer->units->path.at[pursuer->unit];
    const Quarry *quarry = &orders_of(pursuer->orders, pursuer->unit)->quarry;
    bool is_far =
        nearest->away - targets_range(pursuer->orders, pursuer->unit) > LOOK_RADII * pursuer->radius;
    return pursuer->journey->chase == CHASE_ROUTED && pursuer->chase->has_route &&
           ((quarry->removes &&
             (quarry->reach > pursuer->radius || nearest->away > NEAR_RADII * pursuer->radius)) ||
            (is_far && (quarry->kind == QUARRY_POINT || path->beyond > 0)));
}

void pursuit_choose(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest) {
    Units *units = orders->units;
    Pursuer pursuer = {contact,
                       orders,
                       units,
                       unit,
                       &units->chases.at[unit],
                       &units->journey.at[unit],
                       units->position.at[unit],
                       units->radius.at[unit],
                       0};
    muster_state state = units->state.at[unit];
    // The planner starts a move off, or refuses it; and progress/ speaks for one that is frozen.
    if ((orders_of(orders, unit)->quarry.kind == QUARRY_POINT &&
         (state == MUSTER_PLANNING || state == MUSTER_BLOCKED)) ||
        (units_frozen(units, unit) && !pursuer.chase->is_new && state != MUSTER_ARRIVED)) {
        pursuer_choose_again_within(&pursuer, SLOW_TICKS);
        return;
    }
    if (keeps_to_route(&pursuer, nearest)) {
        pursuer_go_by_route(&pursuer, nearest);
        return;
    }
    Bearing target = *nearest;
    bool goes_round = pursuer.journey->chase == CHASE_CLOSING && pursuer.chase->side;
    if (!goes_round && !targets_in_sight(orders, unit, &target))
        target = target.row == NONE ? (Bearing){.away = FAR_AWAY}
                                    : targets_nearest(&contact->targets, unit, pursuer.at,
                                                      ASIDE_SHARE * target.away, is_in_sight, &pursuer);
    if (!bearing_exists(&target))
        pursuer_go_by_route(&pursuer, nearest);
    else if (state != MUSTER_STALLED || distance(target.mark, pursuer.chase->mark) > pursuer.radius)
        pursuer_close_in(&pursuer, &target);
    else
        pursuer_choose_again_within(&pursuer, WAIT_TICKS);
}
