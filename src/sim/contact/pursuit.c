// One unit's choice, a few times a second: which target, and whether to go there by route or by feel.
#include "sim/contact/pursuer.h"

#define ASIDE_SHARE 2.0f // a target in sight is taken if it is at most this many times as far

enum { MOST_LOOKS = 8 };

typedef struct Lookout {
    uint32_t hidden[MOST_LOOKS], count;
} Lookout;

static bool is_yet_to_be_looked_at(void *context, uint32_t row) {
    const Lookout *lookout = context;
    for (uint32_t i = 0; i < lookout->count; i++)
        if (lookout->hidden[i] == row) return false;
    return true;
}

// The nearest target if it is in sight, or else one of the next that is, and not much farther.
static Bearing find_in_sight(const Pursuer *pursuer, const Bearing *nearest) {
    Lookout lookout = {.count = 0};
    Bearing next = *nearest;
    while (bearing_exists(&next) && !targets_in_sight(pursuer->orders, pursuer->unit, &next)) {
        if (next.row == NONE || lookout.count == MOST_LOOKS) return (Bearing){.away = FAR_AWAY};
        lookout.hidden[lookout.count++] = next.row;
        next = targets_nearest(&pursuer->contact->targets, pursuer->unit, pursuer->at,
                               ASIDE_SHARE * nearest->away, is_yet_to_be_looked_at, &lookout);
    }
    return next;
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

static bool keeps_it_back(void *context, uint32_t other) {
    const Pursuer *pursuer = context;
    const Units *units = pursuer->units;
    return units->journey.at[other].chase && units->state.at[other] != MUSTER_STALLED &&
           chasing_is_held_off(units, pursuer->unit, other);
}

// One that is stuck against those who wait or fight has not stalled, whichever way it was going.
static bool joins_those_who_wait(Pursuer *pursuer) {
    const Units *units = pursuer->units;
    if (!state_is_active(units->state.at[pursuer->unit]) ||
        units_ticks_stuck(units, pursuer->unit) <= 2 * STUCK_TICKS)
        return false;
    uint32_t other = units_find_sleeper(units, pursuer->unit, pursuer->at,
                                        (1 + 2 * SLACK_RADII) * pursuer->radius, keeps_it_back, pursuer);
    if (other == NONE) return false;
    pursuer->chase->has_route = false;
    if (pursuer->journey->chase == CHASE_ROUTED) pursuer->journey->chase = CHASE_SKIRTING;
    pursuer_wait_behind(pursuer, other);
    return true;
}

// One that is closing in already goes on doing so, and nothing that it feels by changes before it does.
bool pursuit_feel_ahead(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest,
                        FeltWay *way) {
    Pursuer pursuer = pursuer_of(contact, orders, unit);
    muster_state state = orders->units->state.at[unit];
    if (pursuer.journey->chase != CHASE_CLOSING || pursuer.chase->is_new ||
        (state != MUSTER_MOVING && state != MUSTER_QUEUED && state != MUSTER_WAITING) ||
        (!pursuer.chase->side && !targets_in_sight(orders, unit, nearest)))
        return false;
    *way = pursuer_feel_way(&pursuer, nearest);
    return true;
}

void pursuit_choose(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest,
                    const FeltWay *felt) {
    Units *units = orders->units;
    Pursuer pursuer = pursuer_of(contact, orders, unit);
    muster_state state = units->state.at[unit];
    // The planner starts a move off, or refuses it; and progress/ speaks for one that is frozen.
    if ((orders_of(orders, unit)->quarry.kind == QUARRY_POINT &&
         (state == MUSTER_PLANNING || state == MUSTER_BLOCKED)) ||
        (units_frozen(units, unit) && !pursuer.chase->is_new && state != MUSTER_ARRIVED)) {
        pursuer_choose_again_within(&pursuer, SLOW_TICKS);
        return;
    }
    if (joins_those_who_wait(&pursuer)) return;
    if (keeps_to_route(&pursuer, nearest)) {
        pursuer_go_by_route(&pursuer, nearest);
        return;
    }
    bool goes_round = pursuer.journey->chase == CHASE_CLOSING && pursuer.chase->side;
    Bearing target = goes_round || felt ? *nearest : find_in_sight(&pursuer, nearest);
    if (!bearing_exists(&target))
        pursuer_go_by_route(&pursuer, nearest);
    else if (state != MUSTER_STALLED || distance(target.mark, pursuer.chase->mark) > pursuer.radius)
        pursuer_close_in(&pursuer, &target, felt);
    else
        pursuer_choose_again_within(&pursuer, WAIT_TICKS);
}
