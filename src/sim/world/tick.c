// The tick: its phases in order, and the time that each takes.
#include "sim/base/keys.h"
#include "sim/orders/follow.h"
#include "sim/orders/patrols.h"
#include "sim/units/update_rate.h"
#include "sim/world/flights.h"
#include "sim/world/ghosts.h"
#include "sim/world/map_changes.h"
#include "sim/world/repairs.h"
#include "sim/world/world.h"
#include <time.h>

static void thaw(muster_world *world) {
    Units *units = &world->units;
    while (world->thaws.count && key_whole(world->thaws.at[0]) <= units->now.tick) {
        heap_pop(&world->thaws);
        units->now.standing_changed = true;
    }
}

static void plan(muster_world *world) {
    Orders *orders = &world->orders;
    map_changes_follow(world);
    if (units_follow_types(&world->units)) formations_follow_types(&world->formations);
    thaw(world);
    progress_resume_stalled(orders);
    repairs_run(world);
    follow_run(orders);
    contact_after_commands(&world->contact, orders);
    orders_offer_vacancies(orders);
    patrols_survey(orders);
    world->awake_bodies.fresh = false;
    planner_work(&world->planner, orders, &world->awake_bodies,
                 &(PlannerHooks){queues_expect, &world->queues, formations_plan, formations_revise,
                                 &world->formations});
}

static void steer(muster_world *world) {
    update_rate_begin_tick(&world->units, world->nav.workers);
    ranks_reserve(&world->steering, &world->orders);
    steering_prefer(&world->steering, &world->orders);
    formations_drive(&world->formations);
    update_rate_follow_states(&world->units, world->nav.workers);
}

static void regulate(muster_world *world) {
    steering_regulate(&world->steering, &world->queues, &world->orders);
}

static void sort_crowd(muster_world *world) {
    movement_sort(&world->movement, &world->orders);
}

static void coast(muster_world *world) {
    movement_coast(&world->movement, &world->orders);
}

static void move(muster_world *world) {
    movement_move(&world->movement, &world->orders);
}

static void settle(muster_world *world) {
    movement_settle(&world->movement, &world->orders);
    flights_run(world);
    contact_after_moves(&world->contact, &world->orders);
    world->awake_bodies.fresh = false;
    ghosts_settle(world);
    units_prune_awake(&world->units);
    world->awake_bodies.fresh = false;
    world->units.now.tick++;
    orders_review(&world->orders);
}

static void (*const PHASES[MUSTER_PHASE_COUNT])(muster_world *) = {plan,  steer, regulate, sort_crowd,
                                                                   coast, move,  settle};

static double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

muster_status muster_step(muster_world *world) {
    if (!world) return MUSTER_ERROR_INVALID;
    double began = seconds_now();
    world->memory.failed = false;
    world_begin_step(world);
    for (int phase = 0; phase < MUSTER_PHASE_COUNT; phase++) {
        PHASES[phase](world);
        double ended = seconds_now();
        world->phase_seconds[phase] = ended - began;
        began = ended;
    }
    world_follow_with_queries(world);
    world->events_read = true;

    bool whole = !world->memory.failed && !world->events_have_gaps;
    world->events_have_gaps = false;
    return whole ? MUSTER_OK : MUSTER_ERROR_NO_MEMORY;
}
