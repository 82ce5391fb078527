// Brings units into reach of their targets: approach, shuttle, and a move to within a distance.
//
//     planning --> routed -- its target is in sight --> closing -- in reach --> arrived, or pausing
//     routed -- bodies stand on its route --> skirting --> routed
//     closing or skirting -- no way round --> waiting -- room or a spot --> closing or skirting
#ifndef SIM_CONTACT_CONTACT_H
#define SIM_CONTACT_CONTACT_H

#include "sim/contact/contour.h"

enum { SHUT_IN_TICKS = 8 * SLOW_TICKS }; // the longest between two looks of one that waits

STATE_BEGIN
typedef struct ContactState {
    uint32_t restless_until; // those that wait need not look around after this tick
    uint32_t is_commanded;   // since the last run,
    uint32_t is_displaced;   // and a body was put somewhere
} ContactState;
STATE_END

// What a unit that is due finds, before any of its batch has chosen. So all can look at once.
typedef struct Finding {
    Bearing nearest;
    FeltWay way;
    bool has_way;
} Finding;

typedef struct Contact {
    ContactState now;
    DiscGrid spots; // numbered by unit: where it makes for, or pauses. They are no claims
    Targets targets;
    Keys due;                // scratch: the units that have to look at their targets, by targets_key
    ARRAY(Finding) findings; // scratch: of a batch of them
    float ration; // scratch: the radii of contour that the batch may still feel along; see pacing.h
    ARRAY(uint8_t) is_quiet; // scratch: by place among the chasers
} Contact;

#define CONTACT_PARTS(VALUE, SCRATCH, DISC_GRID)                                                             \
    VALUE(contact.now) DISC_GRID(contact.spots) SCRATCH(contact.due)

// For chases of the units in the first `rows`.
bool contact_reserve(Contact *contact, Units *units, uint32_t rows);
void contact_free(Contact *contact, Memory *memory); // what is not among its parts
void contact_note_command(Contact *contact, muster_verb verb);

// Before a step, for what the commands have changed.
void contact_after_commands(Contact *contact, Orders *orders);

// At the end of a step, so that the host hears of contact on the tick that it happens.
void contact_after_moves(Contact *contact, Orders *orders);

void contact_hold_spot(Contact *contact, const Orders *orders, uint32_t unit, Vec spot);

// ---- shuffling.c

// For one that has just come within a distance: it goes on inward, if many more are to come.
void shuffling_clear_the_rim(Contact *contact, Orders *orders, uint32_t unit);

// ---- pursuit.c

// Feels the way that the unit is about to choose, and changes nothing. False if that cannot be told yet.
bool pursuit_feel_ahead(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest,
                        FeltWay *way);

// Chooses the unit's target and its way there, or has it wait. `nearest` is out of reach, and `felt` may be
// NULL.
void pursuit_choose(Contact *contact, Orders *orders, uint32_t unit, const Bearing *nearest,
                    const FeltWay *felt);

// Gives it a goal or takes that away, and counts it as placed or not.
void pursuit_set_goal(Orders *orders, uint32_t unit, bool has_goal, Vec goal);
void pursuit_take_target(const Units *units, uint32_t unit, const Bearing *bearing);

#endif
