// A unit on a chase, while it chooses its way.
#ifndef SIM_CONTACT_PURSUER_H
#define SIM_CONTACT_PURSUER_H

#include "sim/contact/contact.h"

#define ROOM_RADII 1.5f // for which one that waits closes up

enum { WAIT_TICKS = 2 * SLOW_TICKS }; // between two looks of one that waits

typedef struct Pursuer {
    Contact *contact;
    Orders *orders;
    Units *units;
    uint32_t unit;
    Chase *chase;
    Journey *journey;
    Vec at;
    float radius;
} Pursuer;

static inline Pursuer pursuer_of(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    return (Pursuer){contact,
                     orders,
                     units,
                     unit,
                     &units->chases.at[unit],
                     &units->journey.at[unit],
                     units->position.at[unit],
                     units->radius.at[unit]};
}

// The period is a power of two.
void pursuer_choose_again_within(const Pursuer *pursuer, uint32_t period);
Feeler pursuer_feeler(const Pursuer *pursuer, const Bearing *toward);

// Makes it `moving`, if it is not under way already.
void pursuer_set_off(const Pursuer *pursuer, Vec goal);

// `beyond` is 0 if the aim is where it stops.
void pursuer_steer_at(const Pursuer *pursuer, Vec aim, float beyond);
void pursuer_drop_route(const Pursuer *pursuer);

void pursuer_rest(const Pursuer *pursuer, muster_state state, muster_reason reason);
void pursuer_wait_behind(const Pursuer *pursuer, uint32_t blocker);

// For one with no way round: it goes straight on as far as there is room, or waits. Returns whether it walks.
bool pursuer_closes_up(const Pursuer *pursuer, const FeltWay *way);

bool pursuer_is_held_up(const Pursuer *pursuer);   // just now
bool pursuer_gets_nowhere(const Pursuer *pursuer); // for a while

// It has set off from here in vain so often that it stays until its target moves. So rest comes.
bool pursuer_has_tried_enough(const Pursuer *pursuer);

// ---- closing.c

FeltWay pursuer_feel_way(const Pursuer *pursuer, const Bearing *target); // it changes nothing

// `felt` is what that gave earlier in this tick, or NULL.
void pursuer_close_in(const Pursuer *pursuer, const Bearing *target, const FeltWay *felt);

// ---- shuffling.c

// Whether the fellow that is in its way, or NONE, and perhaps others with it, moves over.
bool pursuer_asks_to_go_deeper(const Pursuer *pursuer, uint32_t blocker);
bool pursuer_asks_to_close_gaps(const Pursuer *pursuer, uint32_t blocker);

// ---- out_of_sight.c

void pursuer_go_by_route(Pursuer *pursuer, const Bearing *nearest);

#endif
