// Gives ribbons to crowds. A crowd is whoever has a new route, stands together and goes to about one place,
// under one order or many. It is planned between two plans, from the same budget, while its members walk
// their thin routes.
#ifndef SIM_ORDERS_CROWDS_H
#define SIM_ORDERS_CROWDS_H

#include "sim/orders/plan.h"
#include "sim/route/branches.h"

typedef enum CrowdStage {
    CROWD_NONE,
    CROWD_NEXT,   // take the next cluster
    CROWD_OPEN,   // take its scout's route as the first branch
    CROWD_SEARCH, // for one more branch
    CROWD_FIT,    // for each branch: a round of fitting its ribbon,
    CROWD_JOIN,   //                  and its members take their lanes
} CrowdStage;

STATE_BEGIN
typedef struct CrowdState {
    uint32_t stage, serial, map_revision, searches;
    uint32_t joined; // members that have taken a lane since the waypoints were last collected
    uint32_t next;   // in Crowds.members
    Span crowd;      // in Crowds.members; from left to right, once it has its branches
    Span part;       // of those, that takes the present branch
    uint32_t scout;  // the unit from which its routes lead
    uint32_t branch, cursor, ribbon;
    uint32_t is_late; // it joins a ribbon that is under way
    uint32_t weighs;  // it has routes in the field, which have to be taken out first
    uint32_t end;     // the waypoint at which the present branch ends, or takes to the air
    Vec start;
    float radius, half_width;
    Branches branches;
} CrowdState;
STATE_END

typedef struct Crowds {
    CrowdState now;
    Keys members; // by cluster
    Points line;
    Sections sections; // scratch
    Indices roots;     // scratch
} Crowds;

#define CROWD_PARTS(VALUE, LIST, SCRATCH)                                                                    \
    VALUE(planner.crowds.now)                                                                                \
    LIST(planner.crowds.members)                                                                             \
    LIST(planner.crowds.line) SCRATCH(planner.crowds.sections) SCRATCH(planner.crowds.roots)

// crowd_gather.c: lists those who ask, by cluster.
void crowds_gather(Crowds *crowds, Work *work);

// Takes the next cluster as the crowd, and finds its scout. False if it is too small, or none is left.
bool crowds_take_next(Crowds *crowds, Work *work);

// crowd_latecomers.c: only units of one kind share a ribbon that is under way.
uint32_t crowds_kind(const Orders *orders, uint32_t unit);

// A ribbon that others near the crowd are walking to about its goal, or NO_RIBBON.
uint32_t crowds_find_ribbon(const Crowds *crowds, Work *work);

// Whether a few who set off from amid many are to lay a ribbon all the same.
bool crowds_more_will_come(const Orders *orders, uint32_t unit);

// How far beside a ribbon a latecomer may be, and so how far its walls have to be known.
static inline float crowds_joining_reach(const Orders *orders, uint32_t unit) {
    return LOOK_RADII / 2 * orders->units->radius.at[unit] + orders_of(orders, unit)->spread;
}

// Whether the scout comes up behind a ribbon that it could soon join.
bool crowds_trail_a_ribbon(const Crowds *crowds, Work *work);

// The lane for one that joins a ribbon late.
float crowds_lane_beside(const Orders *orders, const Ribbon *ribbon, uint32_t unit);

// crowds.c: one piece of work.
void crowds_work(Crowds *crowds, Work *work);
void crowds_abandon(Crowds *crowds, Units *units);

#endif
