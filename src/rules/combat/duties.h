// The host's orders as the battle keeps them, and each unit's way through its queue of them.
#ifndef RULES_COMBAT_DUTIES_H
#define RULES_COMBAT_DUTIES_H

#include "rules/combat/state.h"

static inline bool duties_are_made_by(muster_verb verb) {
    return verb == MUSTER_DO_MOVE || verb == MUSTER_DO_PATROL || verb == MUSTER_DO_FOLLOW ||
           verb == MUSTER_DO_APPROACH || verb == MUSTER_DO_SHUTTLE;
}

// For a command with such a verb.
muster_status duties_give(battle *fight, const muster_command *command, muster_outcome *outcome,
                          muster_error *error);
void duties_join(battle *fight, fighter *unit, const fighter *with);

// The team's orders cease to go for this target. One that had no other becomes a move to where it is now.
void duties_lose_sight(battle *fight, uint32_t team, const fighter *target);

duty *duty_find(const battle *fight, uint32_t serial);   // or NULL
duty *duty_of(const battle *fight, const fighter *unit); // its present one, or NULL
bool duty_names(const duty *attack, const fighter *target);
void duty_free(duty *order);

static inline bool duty_is_attack(const duty *order) {
    return order->terms.verb == MUSTER_DO_APPROACH && order->terms.purpose == PURPOSE_ATTACK &&
           order->terms.target != MUSTER_TARGET_WALL;
}

static inline bool duty_fights_on_the_way(const duty *order) {
    return order->terms.verb == MUSTER_DO_PATROL || duty_is_attack(order) ||
           (order->terms.verb == MUSTER_DO_MOVE && order->terms.purpose == PURPOSE_ATTACK);
}

// It has no order left but to stay where it is.
bool duties_are_done(const battle *fight, const fighter *unit);

// Puts a leg at the end of its queue. NULL for want of memory.
leg *duties_append(battle *fight, fighter *unit, duty *order, uint32_t carrier);

// Ends all of its legs: as cancelled, or with a failure as failed.
void duties_drop(battle *fight, fighter *unit, muster_failure failure);

// Ends its present leg, as arrived if there is no failure, and goes on to the next.
void duties_finish(battle *fight, fighter *unit, muster_failure failure);
void duties_go_on(battle *fight, fighter *unit); // from a leg that has ended

// It is about to be given an errand, and so the world will forget its queue.
void duties_interrupt(battle *fight, fighter *unit);

// Goes on to the leg that the world's order stands for, if that is a later one. False if it is none of them.
bool duties_catch_up(battle *fight, fighter *unit, muster_order_id order);

// After the world's step: follows its events, and tells them as the host should hear them.
void duties_follow_events(battle *fight);
void duties_forget_closed(battle *fight);

#endif
