// What the movement core needs to know of units on a chase.
#ifndef SIM_UNITS_CHASING_H
#define SIM_UNITS_CHASING_H

#include "sim/units/units.h"

// CHASE_NONE too while it only makes way for a passer-by.
static inline ChaseStage chasing_stage(const Units *units, uint32_t unit) {
    ChaseStage stage = units->journey.at[unit].chase;
    return stage == CHASE_SHUFFLING || units->state.at[unit] != MUSTER_YIELDING ? stage : CHASE_NONE;
}

// Whether one that stands does not make way for one on a chase, though it would for any other: it is its
// target, or has come to the same place, or is in a fight that the other is not leaving.
static inline bool chasing_is_held_off(const Units *units, uint32_t chaser, uint32_t resting) {
    const Chase *own = &units->chases.at[chaser];
    const Journey *journeys = units->journey.at;
    if (own->target_row == resting) return true;
    if (!journeys[resting].chase) return false;
    const Chase *its = &units->chases.at[resting];
    if (its->place) return its->place == own->place || journeys[resting].chase == CHASE_PAUSING;
    Vec at = units->position.at[resting];
    return its->in_reach || its->target_row == own->target_row ||
           journeys[resting].order == journeys[chaser].order ||
           dot(sub(its->mark, at), sub(own->mark, at)) > 0 ||
           (journeys[chaser].chase == CHASE_CLOSING &&
            distance(own->mark, at) < distance(its->mark, at) + 2 * NEAR_RADII * units->radius.at[chaser]);
}

#endif
