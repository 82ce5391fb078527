// Runs the traffic rules in order: find each unit's gate, serve each gate's queues, pass in the open.
#include "sim/traffic/traffic.h"

#include "sim/base/keys.h"
#include "sim/traffic/approach.h"

#include "sim/traffic/meetings.h"
#include "sim/traffic/steering.h"
#include "sim/traffic/streams.h"
#include "sim/traffic/turns.h"
#include "sim/units/update_rate.h"

#define DISTANCE_STEPS 8.0f // to a world unit, in a sort key
#define DEEPEST_INSIDE 512.0f

#define NEAR_GATE_RADII 8.0f
#define NOTABLE_SHARE 0.1f // of its speed: a change by which a coasting unit has to think

enum { GRAIN = 256, ATTENTIVE_TICKS = 4, LARGEST_DISTANCE_KEY = 0xffff, RANK_TICK_WRAP = 1 << 22 };

static const Passage NO_PASSAGE = {.gate = NONE, .stops_for = NONE};

typedef struct Job {
    Traffic *traffic;
    const Orders *orders;
    Streams streams;
} Job;

bool traffic_reserve(Traffic *traffic, Memory *memory, uint32_t rows) {
    uint32_t known = traffic->passages.count;
    if (rows > known && !array_resize(memory, &traffic->passages, rows, 0)) return false;
    for (uint32_t unit = known; unit < rows; unit++) traffic->passages.at[unit] = NO_PASSAGE;
    return (rows <= traffic->has_gate.count || array_resize(memory, &traffic->has_gate, rows, 0)) &&
           array_reserve(memory, &traffic->queues, 2 * (size_t)rows) &&
           streams_reserve(traffic, memory, rows);
}

const GateFlow *traffic_flow(const Traffic *traffic, uint32_t gate) {
    const GateFlow *flow = gate < traffic->flows.count ? &traffic->flows.at[gate] : NULL;
    return flow && flow->round && flow->round == traffic->now.round ? flow : NULL;
}

static float queue_price(const void *context, uint32_t gate, int side) {
    const Traffic *traffic = context;
    const GateFlow *flow = traffic_flow(traffic, gate);
    return flow ? flow->sides[!side].toll : 0;
}

const Toll *traffic_toll(Traffic *traffic) {
    traffic->toll = (Toll){queue_price, traffic};
    return &traffic->toll;
}

static bool follow_gate_numbers(Traffic *traffic, const Orders *orders) {
    const Nav *nav = orders->nav;
    if (traffic->now.gate_revision == nav->state.gate_revision) return true;
    if (!array_reset(orders->memory, &traffic->flows, nav->gates.list.count, 0)) return false;
    for (uint32_t unit = 0; unit < traffic->passages.count; unit++) traffic->passages.at[unit] = NO_PASSAGE;
    traffic->now.gate_revision = nav->state.gate_revision;
    return true;
}

static void renumber_passage(Passage *passage, const Gates *gates, const Gates *former) {
    passage->gate = gates_find_again(gates, former, passage->gate);
    for (uint32_t i = 0; passage->gate != NONE && i < passage->run_length; i++) {
        uint32_t gate = gates_find_again(gates, former, passage->run[i] / 2);
        if (gate == NONE)
            passage->run_length = (uint16_t)i;
        else
            passage->run[i] = 2 * gate + passage->run[i] % 2;
    }
    passage->scanned_aim = vec(0, 0);
    passage->rounds_corner = false;
}

void traffic_follow_map(Traffic *traffic, const Orders *orders, const Gates *former) {
    const Nav *nav = orders->nav;
    Units *units = orders->units;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++)
        units->path.at[unit].shunned_gate =
            gates_find_again(&nav->gates, former, units->path.at[unit].shunned_gate);
    GateFlows flows = {0};
    if (traffic->now.gate_revision + 1 != nav->state.gate_revision ||
        !array_reset(orders->memory, &flows, nav->gates.list.count, 0)) {
        traffic->flows.count = 0; // the next tick starts afresh
        return;
    }
    for (uint32_t gate = 0; gate < traffic->flows.count; gate++) {
        uint32_t now = traffic_flow(traffic, gate) ? gates_find_again(&nav->gates, former, gate) : NONE;
        if (now != NONE) flows.at[now] = traffic->flows.at[gate];
    }
    array_free(orders->memory, &traffic->flows);
    traffic->flows = flows;
    for (uint32_t unit = 0; unit < traffic->passages.count; unit++)
        renumber_passage(&traffic->passages.at[unit], &nav->gates, former);
    traffic->now.gate_revision = nav->state.gate_revision;
}

// Before any gate has had its say.
static Precedence own_precedence(const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    if (units->progress.at[unit].cornered_by != NONE)
        return is_zero(units->preferred.at[unit]) ? PRECEDENCE_PARKED : PRECEDENCE_CORNERED;
    if (units->journey.at[unit].formation_status == FORMATION_STANDING)
        return is_zero(units->preferred.at[unit]) ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
    const Order *order = orders_of(orders, unit);
    bool escorts = order->lead > 0 &&
                   distance(units->position.at[unit], order->leader_at) < order->range + 2 * order->spread;
    if (units->state.at[unit] != MUSTER_YIELDING) return escorts ? PRECEDENCE_HELD : PRECEDENCE_MOVING;
    return steering_is_biding(units, unit) ? PRECEDENCE_PARKED : PRECEDENCE_RETURNING;
}

static void prefetch(const Job *job, uint32_t unit) {
    const Passage *passage = &job->traffic->passages.at[unit];
    update_rate_prefetch(job->orders->units, unit);
    __builtin_prefetch(passage);
    __builtin_prefetch(&passage->veer);
    __builtin_prefetch(&passage->band);
}

static void approach_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Units *units = job->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) prefetch(job, units->due.at[i + PREFETCH_AHEAD]);
        uint32_t unit = units->due.at[i];
        Passage *passage = &job->traffic->passages.at[unit];
        uint32_t gate = passage->gate;
        corners_apply(job->orders, unit, passage);
        approach_update(job->orders, unit, passage);
        job->traffic->has_gate.at[unit] = passage->gate != NONE;
        passage->is_metered &= gate != NONE && passage->gate == gate;
        passage->precedence = own_precedence(job->orders, unit);
    }
}

static bool is_due(const Units *units, uint32_t unit) {
    return units->now.longest_stride == 1 ||
           update_rate_has_come(units, units->update_rate.at[unit].steers_at);
}

// Turns a list of units into their keys by distance.
static void measure_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Units *units = job->orders->units;
    for (uint64_t *key = job->traffic->queues.at + begin; key < job->traffic->queues.at + end; key++) {
        uint32_t unit = key_index(*key);
        Passage *passage = &job->traffic->passages.at[unit];
        if (!is_due(units, unit)) {
            approach_measure(job->orders, unit, passage);
            passage->precedence = own_precedence(job->orders, unit);
            units->progress.at[unit].traffic_reason = 0;
        }
        *key = key_of_whole(
            (uint32_t)clamp((passage->distance + DEEPEST_INSIDE) * DISTANCE_STEPS, 0, LARGEST_DISTANCE_KEY),
            unit);
    }
}

// Two stable sorts leave each gate's two queues side by side, each with its first unit first.
static void form_queues(Job *job) {
    Traffic *traffic = job->traffic;
    const Units *units = job->orders->units;
    Keys *queues = &traffic->queues;
    queues->count = 0;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (traffic->has_gate.at[unit] && traffic->passages.at[unit].gate != NONE)
            queues->at[queues->count++] = unit;
    }
    if (!queues->count) return;
    workers_run(job->orders->nav->workers, measure_run, job, queues->count, 4 * GRAIN);
    keys_sort(queues->at, queues->at + queues->count, queues->count);
    for (uint32_t i = 0; i < queues->count; i++) {
        const Passage *passage = &traffic->passages.at[key_index(queues->at[i])];
        queues->at[i] = key_of_whole(2 * passage->gate + passage->side, key_index(queues->at[i]));
    }
    keys_sort(queues->at, queues->at + queues->count, queues->count);
}

static void serve_gates(Traffic *traffic, Orders *orders) {
    const uint64_t *key = traffic->queues.at, *end = key + traffic->queues.count;
    while (key < end) {
        uint32_t gate = key_whole(*key) / 2;
        Queue queues[2];
        for (uint32_t side = 0; side < 2; side++) {
            const uint64_t *first = key;
            while (key < end && key_whole(*key) == 2 * gate + side) key++;
            queues[side] = queue_describe(traffic, orders, gate, side, first, (uint32_t)(key - first));
        }
        gate_serve(queues);
    }
}

static void pass_and_rank(const Job *job, uint32_t unit) {
    Units *units = job->orders->units;
    const Passage *passage = &job->traffic->passages.at[unit];
    bool gate_steers = passage->gate != NONE && passage->phase == PHASE_IN_SIGHT &&
                       job->traffic->flows.at[passage->gate].sharing != MUSTER_SHARING_NONE;
    if (passage->precedence == PRECEDENCE_MOVING && !is_zero(units->preferred.at[unit])) {
        if (!gate_steers) passing_apply(units, unit, passage);
        crossing_apply(units, unit, passage);
    }
    float key =
        units->journey.at[unit].formation_status == FORMATION_PASSING ? 0 : 1 + units_route_left(units, unit);
    // By distance, whoever is nudged off its spot would at once outrank the one that needs to get by.
    if (passage->precedence == PRECEDENCE_RETURNING)
        key = (float)(units->progress.at[unit].started_tick % RANK_TICK_WRAP);
    if (passage->precedence == PRECEDENCE_CORNERED)
        key = (float)(RANK_TICK_WRAP - units->progress.at[unit].cornered_tick % RANK_TICK_WRAP);
    units->rank.at[unit] = rank_of(passage->precedence, key);
}

// Notes what the gates have told their queues. A unit that is not due hears of it only if it matters.
static void note_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Units *units = job->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = key_index(job->traffic->queues.at[i]);
        Passage *passage = &job->traffic->passages.at[unit];
        Vec told = units->regulated.at[unit];
        bool notable = passage->precedence != passage->metered_precedence ||
                       distance(told, passage->is_metered ? passage->metered : units->preferred.at[unit]) >
                           NOTABLE_SHARE * units->top_speed.at[unit];
        passage->metered = told;
        passage->is_metered = true;
        passage->metered_reason = units->progress.at[unit].traffic_reason;
        passage->metered_precedence = passage->precedence;
        if (is_due(units, unit)) continue;
        pass_and_rank(job, unit);
        if (notable) units_stop_coasting(units, unit);
    }
}

// Between two servings, a unit that steers keeps to what its gate told it. Inside, only the pace of that
// holds.
static void obey_gate(Units *units, uint32_t unit, Passage *passage) {
    Vec wanted = units->preferred.at[unit];
    units->regulated.at[unit] = passage->phase == PHASE_IN_SIGHT ? at_most(passage->metered, length(wanted))
                                                                 : at_most(wanted, length(passage->metered));
    if (passage->metered_reason) units->progress.at[unit].traffic_reason = passage->metered_reason;
    if (passage->precedence == PRECEDENCE_MOVING) passage->precedence = passage->metered_precedence;
}

static void finish_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Units *units = job->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        if (i + PREFETCH_AHEAD < end) prefetch(job, units->due.at[i + PREFETCH_AHEAD]);
        uint32_t unit = units->due.at[i];
        Passage *passage = &job->traffic->passages.at[unit];
        if (passage->is_metered && job->traffic->now.round != units->now.tick + 1)
            obey_gate(units, unit, passage);
        streams_decide(&job->streams, unit);
        pass_and_rank(job, unit);
        uint32_t ticks = steering_lasts(job->orders, unit);
        bool attentive =
            passage->rounds_corner || (passage->stops_for != NONE && !is_zero(units->velocity.at[unit])) ||
            (passage->gate != NONE && fabsf(passage->distance) < NEAR_GATE_RADII * units->radius.at[unit] &&
             passage->metered_reason);
        update_rate_steer_within(units, unit, attentive && ticks > ATTENTIVE_TICKS ? ATTENTIVE_TICKS : ticks);
        update_rate_measure_reach(units, unit);
    }
}

static void serve_all(Job *job, Orders *orders) {
    Traffic *traffic = job->traffic;
    Units *units = orders->units;
    traffic->now.last_round =
        traffic->now.round + LONGEST_STRIDE > units->now.tick ? traffic->now.round : units->now.tick;
    traffic->now.round = units->now.tick + 1;
    form_queues(job);
    for (uint32_t i = 0; i < traffic->queues.count; i++)
        turns_register(traffic, orders, key_index(traffic->queues.at[i]));
    for (uint32_t i = 0; i < units->flights.count; i++)
        turns_register_flight(traffic, orders, &units->flights.at[i]);
    serve_gates(traffic, orders);
    workers_run(orders->nav->workers, note_run, job, traffic->queues.count, 4 * GRAIN);
    update_rate_follow_states(units);
}

void traffic_run(Traffic *traffic, Orders *orders) {
    Job job = {.traffic = traffic, .orders = orders};
    Units *units = orders->units;
    if (!units->awake.count) traffic->now.round = units->now.tick + 1;
    if (!units->awake.count || !follow_gate_numbers(traffic, orders)) return;
    workers_run(orders->nav->workers, approach_run, &job, units->due.count, GRAIN);
    if (units->now.tick % ((units->now.longest_stride + 1) / 2) == 0) serve_all(&job, orders);
    if (!units->awake.count) return;
    meetings_survey(&traffic->now, units);
    job.streams = streams_survey(traffic, orders);
    workers_run(orders->nav->workers, finish_run, &job, units->due.count, GRAIN);
}
