// The regulated velocity and the rank.
#include "sim/base/invariant.h"
#include "sim/base/wide_scalars.h"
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
    const Vec *preferred = &units->preferred.at[unit];
    if (units->progress.at[unit].is_cornered)
        return is_zero(*preferred) ? PRECEDENCE_PARKED : PRECEDENCE_CORNERED;
    if (ticket && ticket->turn == TURN_OWN) return PRECEDENCE_IN_GATE;
    if (units->journey.at[unit].formation_status == FORMATION_STANDING ||
        units->journey.at[unit].chase == CHASE_PAUSING)
        return is_zero(*preferred) ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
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

static uint32_t rank_within(const Units *units, uint32_t unit, Precedence precedence, float left) {
    const Progress *progress = &units->progress.at[unit];
    // By distance, whoever is nudged off its spot would at once outrank the one that needs to get by.
    if (precedence == PRECEDENCE_RETURNING)
        return rank_of(precedence, (float)(progress->started_tick % RANK_TICK_WRAP));
    if (precedence == PRECEDENCE_CORNERED)
        return rank_of(precedence, (float)(RANK_TICK_WRAP - progress->cornered_tick % RANK_TICK_WRAP));
    return rank_of(precedence, units->journey.at[unit].formation_status == FORMATION_PASSING ? 0 : 1 + left);
}

static Vec step_aside(Vec velocity, Vec aside, float speed) {
    return at_most(add_scaled(velocity, aside, greater(1 - dot(velocity, aside) / squared(length(aside)), 0)),
                   speed);
}

// Half of a queue keeps to its pace and half does not, so that is decided without a branch.
static void obey_gates(const Units *units, const Ticket *const *tickets, uint32_t count) {
    const Ticket *held[STEERING_BATCH] = {0};
    uint32_t holders = 0;
    for (uint32_t i = 0; i < count; i++) {
        held[holders] = tickets[i];
        holders += tickets[i] != NULL;
    }
    for (uint32_t first = 0; first < holders; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES];
        const Ticket *own[WIDE_LANES];
        wide_indices(first, holders, four);
        FOR_EACH_LANE (lane) four[lane] = (own[lane] = held[four[lane]])->unit;
        WideVec velocity = wide_vecs_at(units->regulated.at, four);
        Wide speed = wide_length(velocity), pace = WIDE_MEMBER(own, pace);
        uint32_t shifts = wide_bits(~wide_is_zero(WIDE_VEC_MEMBER(own, aside))),
                 waits = shifts | wide_bits((pace < speed) | (speed == 0));
        velocity = wide_at_most(velocity, pace);
        FOR_EACH_LANE (lane) {
            Wait *wait = &units->wait.at[four[lane]];
            uint32_t is_told = -((waits >> lane) & (own[lane]->reason != 0));
            wait->unit = (own[lane]->waits_for & is_told) | (wait->unit & ~is_told);
            wait->reason = (uint8_t)((own[lane]->reason & is_told) | (wait->reason & ~is_told));
            units->regulated.at[four[lane]] = vec(velocity.x[lane], velocity.y[lane]);
        }
        FOR_LANES_IN (lane, shifts)
            units->regulated.at[four[lane]] =
                step_aside(vec(velocity.x[lane], velocity.y[lane]), own[lane]->aside, speed[lane]);
    }
}

// For how many ticks the velocity will do.
static uint32_t ticks_it_lasts(const Job *job, uint32_t unit, const Ticket *ticket) {
    const Units *units = job->orders->units;
    const Journey *journey = &units->journey.at[unit];
    const PathCursor *path = &units->path.at[unit];
    if (journey->formation_status || units_is_knocked(units, unit) || units_frozen(units, unit) ||
        units->progress.at[unit].makes_way_for != NONE)
        return 1;
    Vec at = units->position.at[unit];
    float speed = units->top_speed.at[unit], away = distance(at, path->aim),
          near = NEAR_RADII * units->radius.at[unit];
    uint32_t ticks = (uint32_t)clamp(
        lesser(away, away + path->beyond - speed / BRAKING) / (speed * TICK_SECONDS), 1, RANKS_STRIDE);
    bool attentive = away < near || (ticket && ticket->reason && fabsf(ticket->distance) < 2 * near) ||
                     units->state.at[unit] == MUSTER_YIELDING || orders_of(job->orders, unit)->lead > 0;
    if (attentive && ticks > QUICK_TICKS) ticks = QUICK_TICKS;
    // Even a member in ranks is turned by a wall beside it.
    if (ticks > units->now.longest_stride && units->clearance.at[unit] < units->radius.at[unit])
        ticks = units->now.longest_stride;
    const Areas *areas = &job->orders->nav->areas;
    uint32_t profile = units_type(units, unit)->profile;
    while (areas->list.count && ticks > 1 &&
           areas_cost_at(areas, profile,
                         add_scaled(at, units->regulated.at[unit], (float)ticks * TICK_SECONDS)) !=
               areas_cost_at(areas, profile, at))
        ticks /= 2;
    return ticks;
}

static void measure_routes(const Units *units, const uint32_t *due, uint32_t count, float *left) {
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        uint32_t four[WIDE_LANES];
        const PathCursor *paths[WIDE_LANES];
        wide_indices(first, count, four);
        FOR_EACH_LANE (lane) paths[lane] = &units->path.at[four[lane] = due[four[lane]]];
        WideVec way = wide_sub(wide_vecs_at(units->position.at, four), WIDE_VEC_MEMBER(paths, aim));
        wide_store(left + first, wide_length(way) + WIDE_MEMBER(paths, beyond));
    }
}

// Returns whether it minds the streams and walls that it passes.
static bool rank(const Job *job, uint32_t unit, const Ticket *ticket, float left) {
    const Units *units = job->orders->units;
    Precedence precedence = precedence_of(job->orders, unit, ticket);
    INVARIANT(!ticket || ticket->unit == unit);
    units->rank.at[unit] =
        rank_within(units, unit, precedence, ticket && ticket->admitted ? ticket->route_left : left);
    units->wait.at[unit].minds_gate =
        ticket && (ticket->reason || queues_is_contested(job->queues, units, ticket));
    return precedence != PRECEDENCE_CORNERED && precedence < PRECEDENCE_RETURNING &&
           units->journey.at[unit].chase <= CHASE_ROUTED && !is_zero(units->preferred.at[unit]);
}

static void regulate_batch(const Job *job, const uint32_t *due, uint32_t count) {
    const Units *units = job->orders->units;
    const Ticket *tickets[STEERING_BATCH];
    float left[STEERING_BATCH];
    Passers passers;
    uint32_t passing = 0;
    bool has_tickets = job->queues->tickets.count > 0, is_large = units->now.longest_stride > 1;
    for (uint32_t i = 0; i < count; i++)
        tickets[i] = has_tickets ? queues_fetch_ticket(job->queues, due[i]) : NULL;
    measure_routes(units, due, count, left);
    for (uint32_t i = 0; i < count; i++) {
        passers.unit[passing] = due[i];
        passers.left[passing] = left[i];
        passing += rank(job, due[i], tickets[i], left[i]);
    }
    passers.count = passing;
    veering_apply(job->steering, job->orders, &passers);
    if (has_tickets) obey_gates(units, tickets, count);
    for (uint32_t i = 0; i < count; i++) {
        INVARIANT(isfinite(length(units->regulated.at[due[i]])));
        update_rate_steer_after(
            units, due[i],
            is_large ? update_rate_next_turn(units, due[i], ticks_it_lasts(job, due[i], tickets[i])) : 1);
        update_rate_measure_reach(units, due[i]);
    }
}

static void regulate_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    for (uint32_t i = begin; i < end; i += STEERING_BATCH)
        regulate_batch(job, job->orders->units->due.at + i,
                       end - i < STEERING_BATCH ? end - i : STEERING_BATCH);
}

// What follows from a survey reads every awake unit too, so each part takes a tick of its own.
static void survey(Steering *steering, Orders *orders) {
    Units *units = orders->units;
    Field *field = orders->field;
    const SurveyState *state = &field->now.survey;
    if (units->now.tick % update_rate_relaxed(units, SLOW_TICKS, 2) == 1) field_begin_survey(field, units);
    if (field_survey(field, units)) {
        passing_plan(steering, orders);
    } else if (units->now.tick == state->done_tick + 1) {
        ribbons_count(&orders->ribbons, units, orders->nav->workers);
        ribbons_renew_stale(&orders->ribbons, &orders->routes, units);
        two_way_share(orders);
    } else if (units->now.tick == state->done_tick + 2) {
        lanes_begin_balancing(steering, orders);
    }
    lanes_balance(steering, orders);
}

void steering_regulate(Steering *steering, Queues *queues, Orders *orders) {
    Units *units = orders->units;
    queues_run(queues, orders, steering->chores.at);
    workers_run(orders->nav->workers, regulate_run, &(Job){steering, queues, orders}, units->due.count,
                GRAIN);
    survey(steering, orders);
}
