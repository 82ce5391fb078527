// Moves the awake units: each gives way, steps, is judged and proposes trades in parallel, and the proposals
// are then settled in order.
#include "sim/world/movement.h"

#include "sim/avoid/coasting.h"
#include "sim/orders/trades.h"
#include "sim/units/update_rate.h"

enum { GRAIN = 128, COAST_GRAIN = 1024, COMMIT_GRAIN = 1024, LEAST_PROPOSALS = 4096 };

typedef struct Job {
    Movement *movement;
    const Orders *orders;
    bool may_dash;
} Job;

// A run of the updated units.
typedef struct Run {
    Proposal *proposals;
    Dashes *dashes; // or NULL
} Run;

// The indices in the crowd of those that do not coast. Once the crowd is sorted, Units.due is free for them.
static uint32_t *updated_of(const Units *units) {
    return units->due.at;
}

bool movement_reserve(Movement *movement, Memory *memory, uint32_t count) {
    return crowd_reserve(&movement->crowd, memory, count) &&
           (count <= movement->snapshots.count || array_resize(memory, &movement->snapshots, count, 0)) &&
           array_reserve(memory, &movement->proposals, count < LEAST_PROPOSALS ? count : LEAST_PROPOSALS);
}

void movement_free(Movement *movement, Memory *memory) {
    crowd_free(&movement->crowd, memory);
    dashes_free(&movement->dashes, memory);
    array_free(memory, &movement->proposals);
}

static void judge_batch(void *context, uint32_t first, const Batch *batch, const Move *moves) {
    const Run *run = context;
    Proposal *proposals = run->proposals + first;
    Partners partners[MOST_LANES];
    Judgement judgements[MOST_LANES];
    partners_find(batch, moves, partners);
    progress_judge(batch, moves, judgements);
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        uint32_t unit = batch->self.unit[lane];
        proposals[lane].unit = unit;
        proposals[lane].judgement = judgements[lane];
        proposals[lane].partners = partners[lane];
        for (int i = 0; i < MOST_WAKES; i++) proposals[lane].wakes[i] = moves[lane].wakes[i];
        batch->units->update_rate.at[unit].moved_at = (uint8_t)batch->units->now.tick;
        // One that has been judged to be at rest stays where that was.
        if (run->dashes && state_is_active(judgements[lane].ruling.state))
            dashes_add(run->dashes, unit, moves[lane].dash);
    }
}

// Returns whether any may coast.
static bool find_due(const Units *units, uint32_t first, uint32_t count, bool *is_due) {
    bool are_all_due = true;
    for (uint32_t i = 0; i < count; i++)
        are_all_due &= is_due[i] =
            update_rate_has_come(units, units->update_rate.at[units->awake.at[first + i]].coasts_until);
    return !are_all_due;
}

static void take_snapshots(const Units *units, const uint32_t *indices, uint32_t count, Snapshot *snapshots) {
    for (uint32_t i = 0; units->now.longest_stride > 1 && i < count; i++)
        snapshot_prefetch(units, units->awake.at[indices[i]], snapshots);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = units->awake.at[indices[i]];
        snapshot_take(units, unit, &snapshots[unit]);
    }
}

// Leaves each grain's updated units at its start, ended by NONE if they do not fill it.
static void coast_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    Movement *movement = job->movement;
    for (uint32_t first = begin; first < end; first += COAST_GRAIN) {
        bool is_due[COAST_GRAIN];
        uint32_t size = end - first < COAST_GRAIN ? end - first : COAST_GRAIN,
                 *updated = updated_of(units) + first, count = 0;
        if (find_due(units, first, size, is_due))
            movement->kernels->coast(&movement->crowd, units, first, first + size, is_due);
        for (uint32_t i = 0; i < size; i++) {
            updated[count] = first + i;
            count += is_due[i];
        }
        if (count < size) updated[count] = NONE;
        take_snapshots(units, updated, count, movement->snapshots.at);
    }
}

static void move_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    Movement *movement = job->movement;
    movement->kernels->update(
        &(Scene){job->orders, &movement->crowd, movement->snapshots.at},
        updated_of(job->orders->units) + begin, end - begin, judge_batch,
        &(Run){movement->proposals.at + begin, job->may_dash ? &movement->dashes : NULL});
}

static bool concerns_others(const Proposal *proposal) {
    return (proposal->partners.near & proposal->partners.lane & proposal->partners.far &
            proposal->wakes[0]) != NONE;
}

// Once nobody reads the old positions and clocks. The few proposals that have more to settle are moved to the
// start of their grain, and ended by one for no unit if they do not fill it.
static void commit_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Units *units = job->orders->units;
    Proposal *proposals = job->movement->proposals.at;
    for (uint32_t first = begin; first < end; first += COMMIT_GRAIN) {
        uint32_t last = end - first < COMMIT_GRAIN ? end : first + COMMIT_GRAIN, kept = first;
        for (uint32_t i = first; i < last; i++) {
            uint32_t unit = proposals[i].unit;
            units->position.at[unit] = units->progress.at[unit].judged_at;
            units->clocks.at[unit] = proposals[i].judgement.clocks;
            if (proposals[i].judgement.ruling.is_news || concerns_others(&proposals[i]))
                proposals[kept++] = proposals[i];
        }
        if (kept < last) proposals[kept].unit = NONE;
    }
}

void movement_sort(Movement *movement, Orders *orders) {
    crowd_sort(&movement->crowd, orders->units, orders->nav->workers);
    coasting_mind_sleepers(&movement->crowd, orders->units);
}

// Room follows the need, since a large crowd is all updated at once only when it is given an order. Returns
// for how many there is room.
static uint32_t fit_proposals(Movement *movement, Memory *memory, uint32_t count) {
    array_trim(memory, &movement->proposals, count > LEAST_PROPOSALS ? count : LEAST_PROPOSALS);
    return array_reserve(memory, &movement->proposals, count) ? count : movement->proposals.capacity;
}

// For want of memory, the last of those that are due stand still for a tick.
void movement_coast(Movement *movement, Orders *orders) {
    Units *units = orders->units;
    uint32_t count = units->awake.count, *updated = updated_of(units), kept = 0;
    workers_run(orders->nav->workers, coast_run, &(Job){movement, orders, false}, count, COAST_GRAIN);
    for (uint32_t first = 0; first < count; first += COAST_GRAIN)
        for (uint32_t i = first; i < count && i < first + COAST_GRAIN && updated[i] != NONE; i++)
            updated[kept++] = updated[i];
    movement->proposals.count = fit_proposals(movement, orders->memory, kept);
    for (uint32_t i = movement->proposals.count; i < kept; i++)
        units->velocity.at[units->awake.at[updated[i]]] = vec(0, 0);
}

static void dash(Movement *movement, const Orders *orders) {
    const Units *units = orders->units;
    const uint32_t *updated = updated_of(units);
    uint32_t count = 0, *dashers = movement->dashes.dashers.at;
    for (uint32_t i = 0; i < movement->proposals.count; i++)
        if (dashes_has(&movement->dashes, units->awake.at[updated[i]])) dashers[count++] = updated[i];
    bool has_room = count && dashes_begin(&movement->dashes, units);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t unit = units->awake.at[dashers[i]];
        if (has_room)
            dashes_make(&movement->dashes, orders, unit);
        else
            dashes_add(&movement->dashes, unit, vec(0, 0));
        units->velocity.at[unit] =
            scale(sub(units->position.at[unit], crowd_position(&movement->crowd, dashers[i])),
                  MUSTER_TICKS_PER_SECOND);
    }
}

void movement_move(Movement *movement, Orders *orders) {
    Job job = {movement, orders,
               orders->units->now.has_dashers && dashes_reserve(&movement->dashes, orders->units)};
    workers_run(orders->nav->workers, move_run, &job, movement->proposals.count, GRAIN);
    workers_run(orders->nav->workers, commit_run, &job, movement->proposals.count, COMMIT_GRAIN);
    if (job.may_dash) dash(movement, orders);
}

static void deal_with_others(Orders *orders, uint32_t unit, const Proposal *proposal) {
    Partners partners = proposal->partners;
    if (partners.near != NONE) trade_with_neighbour(orders, unit, partners.near);
    if (partners.lane != NONE) trade_lanes(orders, unit, partners.lane);
    if (partners.far != NONE) trade_with_far_partner(orders, unit, partners.far);
    for (int i = 0; i < MOST_WAKES && proposal->wakes[i] != NONE; i++) {
        uint32_t sleeper = proposal->wakes[i];
        if (!state_is_active(orders->units->state.at[sleeper]) &&
            !trade_with_neighbour(orders, unit, sleeper))
            progress_wake(orders, unit, sleeper);
    }
}

// Closes the gaps between the grains, and returns how many proposals are left.
static uint32_t gather_business(Movement *movement) {
    Proposal *proposals = movement->proposals.at;
    uint32_t count = movement->proposals.count, kept = 0;
    for (uint32_t first = 0; first < count; first += COMMIT_GRAIN)
        for (uint32_t i = first; i < count && i < first + COMMIT_GRAIN && proposals[i].unit != NONE; i++)
            proposals[kept++] = proposals[i];
    return kept;
}

static void prefetch_business(const Orders *orders, const Proposal *proposal) {
    const Units *units = orders->units;
    const uint32_t parties[] = {proposal->unit, proposal->partners.near, proposal->partners.lane,
                                proposal->partners.far};
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        if (parties[i] == NONE) continue;
        __builtin_prefetch(&units->path.at[parties[i]]);
        __builtin_prefetch(&units->path.at[parties[i]].in_ranks);
        __builtin_prefetch(&units->position.at[parties[i]]);
        __builtin_prefetch(&units->state.at[parties[i]]);
        if (parties[i] == proposal->partners.lane) continue;
        __builtin_prefetch(&units->journey.at[parties[i]]);
        __builtin_prefetch(&units->goal.at[parties[i]]);
        __builtin_prefetch(&units->update_rate.at[parties[i]]);
        __builtin_prefetch(&orders->claims.discs.at[parties[i]]);
    }
}

// States come first, since they were judged before anyone's goal was traded or anyone was woken.
void movement_settle(Movement *movement, Orders *orders) {
    const Proposal *proposals = movement->proposals.at;
    uint32_t count = gather_business(movement);
    for (uint32_t i = 0; i < count; i++) {
        if (orders->units->now.longest_stride > 1) prefetch_business(orders, &proposals[i]);
        if (proposals[i].judgement.ruling.is_news)
            progress_settle(orders, proposals[i].unit, proposals[i].judgement.ruling);
    }
    for (uint32_t i = 0; i < count; i++)
        if (concerns_others(&proposals[i])) deal_with_others(orders, proposals[i].unit, &proposals[i]);
}
