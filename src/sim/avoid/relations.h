// The parts of the right of way that have to look a unit up: those who stand, chase, share a goal or keep
// station. right_of_way.inl has the rules for all, and asks here only about the pairs that these can concern.
#ifndef SIM_AVOID_RELATIONS_H
#define SIM_AVOID_RELATIONS_H

#include "sim/avoid/surroundings.h"

typedef enum Relation {
    GOES_FIRST, // the other gives way
    LEADS,      // the other follows
    FOLLOWS,
    GIVES_WAY,
    GOES_AROUND, // the other cannot give way
} Relation;

// Two units of which neither has one of these flags keep their ordinary relation.
enum {
    MOVER_EXCEPTIONS =
        MOVER_FIXED | MOVER_KNOCKED | MOVER_PARKED | MOVER_CHASES | MOVER_SHARES_GOAL | MOVER_SHUT_OUT
};

// To the neighbour in a slot, given the relation that their ways and ranks alone would make.
Relation relation_to(Surroundings around, uint32_t slot, Relation ordinary);

// They want one spot, or a way that is shut to both, so pushing would never end.
bool relations_are_rivals(Surroundings around, uint32_t slot);

// Two that feel their way close in on one thing, so neither gains by the other's backing off.
bool relations_close_in_together(Surroundings around, uint32_t slot);

// Slows a unit that shifts with its group behind its fellows. Returns the slot of the last that did, or NONE.
uint32_t relations_keep_station(Surroundings around, float aim_distance, Vec *regulated);

// Whether a walk of this length, at this velocity, would touch the sleeper in a slot and have it make way.
bool relations_wakes(Surroundings around, uint32_t slot, Vec velocity, float walk);

#endif
