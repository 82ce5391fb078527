// The regulated velocity and the rank.
#include "sim/base/invariant.h"
#include "sim/orders/path.h"
#include "sim/steer/rank.h"
#include "sim/steer/steering.h"
#include "sim/units/update_rate.h"

enum { GRAIN = 256, RANK_TICK_WRAP = 1 << 22 };

typedef struct Job {
    const Steering *steering;
    const Queues *queues;
    const Orders *orders;
} Job;

static Precedence precedence_of(const Orders *orders, uint32_t unit, const Ticket *ticket) {
    const Units *units = orders->units;
    bool stands = is_zero(units->preferred.at[unit]);
    if (units->progress.at[unit].is_cornered) return stands ? PRECEDENCE_PARKED : PRECEDENCE_CORNERED;
    if (ticket && ticket->turn == TURN_OWN) return PRECEDENCE_IN_GATE;
    if (units->journey.at[unit].formation_status == FORMATION_STANDING ||
        units->journey.at[unit].chase == CHASE_PAUSING)
        return stands ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
    if (units->state.at[unit] == MUSTER_YIELDING)
        return units_is_biding(units, unit) ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
    const Order *order = orders_of(orders, unit);
    bool escorts = order->lead > 0 &&
                   distance(units->position.at[unit], order->leader_at) < order->range + 2 * order->spread;
    // Those who leave a stop go before those who come to it, or they would be shut in.
    bool comes_to_stop = order->verb == MUSTER_DO_SHUTTLE && units->journey.at[unit].chase == CHASE_CLOSING &&
                         !ticket &&
                         (is_zero(units->chases.at[unit].last_stop) ||
                          units_route_left(units, unit) <
                              distance(units->position.at[unit], units->chases.at[unit].last_stop));
    return escorts || comes_to_stop || units->wait.at[unit].reason == MUSTER_REASON_PATROL ||
                   (ticket && ticket->turn == TURN_HELD)
               ? PRECEDENCE_HELD
               : PRECEDENCE_MOVING;
}

static uint32_t rank_within(const Units *units, uint32_t unit, Precedence precedence, const Ticket *ticket) {
    const Progress *progress = &units->progress.at[unit];
    // By distance, whoever is nudged off its spot would at once outrank the one that needs to get by.
    if (precedence == PRECEDENCE_RETURNING)
        return rank_of(precedence, (float)(progress->started_tick % RANK_TICK_WRAP));
    if (precedence == PRECEDENCE_CORNERED)
        return rank_of(precedence, (float)(RANK_TICK_WRAP - progress->cornered_tick % RANK_TICK_WRAP));
    return rank_of(precedence, units->journey.at[unit].formation_status == FORMATION_PASSING
                                   ? 0
                                   : 1 + (ticket && ticket->admitted ? ticket->route_left
                                                                     : units_route_left(units, unit)));
}

static Vec obey_gate(const Units *units, const Ticket *ticket, Vec velocity) {
    float speed = length(velocity), shift = length(ticket->aside);
    if (ticket->reason && (ticket->pace < speed || shift > 0 || speed == 0)) {
        units->wait.at[ticket->unit].unit = ticket->waits_for;
        units->wait.at[ticket->unit].reason = (uint8_t)ticket->reason;
    }
    velocity = at_most(velocity, ticket->pace);
    if (shift == 0) return velocity;
    return at_most(
        add_scaled(velocity, ticket->aside, greater(1 - dot(velocity, ticket->aside) / squared(shift), 0)),
        speed);
}

// For how many ticks the velocity will do.
static uint32_t ticks_it_lasts(const Job *job, uint32_t unit, const Ticket *ticket) {
    const Units *units = job->orders->units;
    const Journey *journey = &units->journey.at[unit];
    const PathCursor *path = &units->path.at[unit];
    if (units->now.longest_stride == 1 || journey->formation_status ||
        journey->knocked_until > units->now.tick || units_frozen(units, unit) ||
        units->progress.at[unit].makes_way_for != NONE)
        return 1;
    Vec at = units->position.at[unit];
    float speed = units->top_speed.at[unit], away = distance(at, path->aim),
          near = NEAR_RADII * units->radius.at[unit];
    uint32_t ticks = (uint32_t)clamp(
        lesser(away, away + path->beyond - speed / BRAKING) / (speed * TICK_SECONDS), 1, LONGEST_STRIDE);
    bool attentive = away < near || (ticket && ticket->reason && fabsf(ticket->distance) < 2 * near) ||
                     units->state.at[unit] == MUSTER_YIELDING || orders_of(job->orders, unit)->lead > 0;
    if (attentive && ticks > QUICK_TICKS) ticks = QUICK_TICKS;
    const Areas *areas = &job->orders->nav->areas;
    uint32_t profile = units_type(units, unit)->profile;
    while (areas->list.count && ticks > 1 &&
           areas_cost_at(areas, profile,
                         add_scaled(at, units->regulated.at[unit], (float)ticks * TICK_SECONDS)) !=
               areas_cost_at(areas, profile, at))
        ticks /= 2;
    return ticks;
}

static void regulate(const Job *job, uint32_t unit) {
    const Units *units = job->orders->units;
    const Ticket *ticket = queues_ticket(job->queues, unit);
    Precedence precedence = precedence_of(job->orders, unit, ticket);
    Vec velocity = units->regulated.at[unit];
    units->wait.at[unit].minds_gate =
        ticket && (ticket->reason || queues_is_contested(job->queues, units, ticket));

    if (precedence != PRECEDENCE_CORNERED && precedence < PRECEDENCE_RETURNING &&
        units->journey.at[unit].chase <= CHASE_ROUTED && !is_zero(units->preferred.at[unit]))
        velocity = passing_apply(job->steering, job->orders, unit, velocity);
    units->regulated.at[unit] = ticket ? obey_gate(units, ticket, velocity) : velocity;
    INVARIANT(isfinite(length(units->regulated.at[unit])));
    INVARIANT(!ticket || ticket->unit == unit);
    units->rank.at[unit] = rank_within(units, unit, precedence, ticket);
    update_rate_steer_within(units, unit, ticks_it_lasts(job, unit, ticket));
    update_rate_measure_reach(units, unit);
}

static void regulate_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) update_rate_prefetch(units, units->due.at[i + PREFETCH_AHEAD]);
        regulate(job, units->due.at[i]);
    }
}

// Each part reads every awake unit, so they take a tick each.
static void survey(Steering *steering, Orders *orders) {
    Units *units = orders->units;
    uint32_t part = units->now.tick % update_rate_relaxed(units, SLOW_TICKS, 2);
    if (part == 1 && (units->awake.count || orders->field->flows.count)) {
        field_survey(orders->field, units);
        passing_plan(steering, orders);
    } else if (part == 2) {
        ribbons_count(&orders->ribbons, units);
        ribbons_renew_stale(&orders->ribbons, &orders->routes, units);
        two_way_share(orders);
    } else if (part == 3) {
        lanes_balance(steering, orders);
    }
}

void steering_regulate(Steering *steering, Queues *queues, Orders *orders) {
    Units *units = orders->units;
    queues_run(queues, orders);
    workers_run(orders->nav->workers, regulate_run, &(Job){steering, queues, orders}, units->due.count,
                GRAIN);
    survey(steering, orders);
}
