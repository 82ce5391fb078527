// The planning queue. It spends a budget of steps each tick, so every result lands on a fixed tick.
#ifndef SIM_ORDERS_PLANNER_H
#define SIM_ORDERS_PLANNER_H

#include "sim/orders/crowds.h"

STATE_BEGIN
typedef struct PlannerState {
    uint32_t handouts_start, handouts_end; // the plan's members that still wait to be given their results
    uint32_t waypoints_in_use;             // at the last collection
    uint32_t most_awake;                   // since then
    uint32_t work_spent;
    uint32_t crowds_tick; // when crowds were last gathered
    uint32_t searches, refused;
} PlannerState;
STATE_END

typedef struct Planner {
    PlannerState now;
    Plan plan;
    Crowds crowds;
} Planner;

typedef enum Revising { REVISING_NONE, REVISING_UNFINISHED, REVISING_FINISHED } Revising;

// What the later layers bring to planning.
typedef struct PlannerHooks {
    void (*expect_queues)(const void *queues, Orders *orders); // lays those bound for gates into the field
    const void *queues;
    void (*plan_formation)(void *context, Work *work);       // the first and last stage of finding places
    Revising (*revise_formation)(void *context, Work *work); // one revision and one plan take turns
    void *context;
} PlannerHooks;

void planner_work(Planner *planner, Orders *orders, AwakeBodies *awake, const PlannerHooks *hooks);

// The last stage of a plan: checks it against the world as it is now, then takes it whole or not at all.
void planner_commit(Planner *planner, Work *work);
void planner_hand_out(Planner *planner, Orders *orders);

// planner_room.c: a plan for a large order takes more memory than its members do while they walk. So it gives
// back what each stage needed as it goes, and the rest when there is nothing to plan.
void planner_release_spent(Plan *plan, Orders *orders);
void planner_release_handed_out(Planner *planner, Memory *memory); // it moves the plan's members
void planner_release_if_idle(Planner *planner, Orders *orders);

// Asks again for all that the plan was to deliver, and drops it.
void planner_abandon(Work *work);

// Carries the plan under way over a change of the map, or spoils it if the change touches its searches.
void planner_follow_map(Planner *planner, Orders *orders);

#endif
