// Moves the awake units: each gives way, steps, is judged and proposes trades in parallel, and the proposals
// are then settled in order.
#include "sim/world/movement.h"

#include "sim/avoid/coasting.h"
#include "sim/orders/trades.h"
#include "sim/units/update_rate.h"
#include <string.h>

enum { GRAIN = 128, COAST_GRAIN = 1024, TRADE_PERIOD = 16, NEAR_RELAXATION = 2, FAR_RELAXATION = 8 };

typedef struct Job {
    Movement *movement;
    const Orders *orders;
} Job;

bool movement_reserve(Movement *movement, Memory *memory, uint32_t count) {
    return crowd_reserve(&movement->crowd, memory, count) &&
           (count <= movement->snapshots.count || array_resize(memory, &movement->snapshots, count, 0)) &&
           array_reserve(memory, &movement->updated, count) &&
           array_reserve(memory, &movement->proposals, count);
}

void movement_free(Movement *movement, Memory *memory) {
    crowd_free(&movement->crowd, memory);
    dashes_free(&movement->dashes, memory);
    array_free(memory, &movement->updated);
    array_free(memory, &movement->proposals);
}

static void propose_trades(const Orders *orders, Surroundings around, uint32_t hindrance,
                           Proposal *proposal) {
    const Units *units = orders->units;
    uint32_t unit = proposal->unit;
    uint8_t last = units->update_rate.at[unit].moved_at;
    if (units->path.at[unit].in_ranks &&
        !update_rate_chore_is_due(units, last, unit, TRADE_PERIOD * FAR_RELAXATION))
        return;
    bool is_far =
        units->now.longest_stride > 1 && units_route_left(units, unit) > 2 * orders_of(orders, unit)->spread;
    uint32_t period = update_rate_relaxed(units, TRADE_PERIOD, is_far ? FAR_RELAXATION : NEAR_RELAXATION);
    if (hindrance != NONE && update_rate_chore_is_due(units, last, unit, QUICK_TICKS) &&
        trade_suits_lanes(orders, unit, hindrance))
        proposal->lane_partner = hindrance;
    if (hindrance != NONE &&
        update_rate_chore_is_due(units, last, unit,
                                 is_far ? update_rate_relaxed(units, 2, 4 * FAR_RELAXATION) : 2) &&
        trade_suits_neighbours(orders, unit, hindrance))
        proposal->near_partner = hindrance;
    if (!update_rate_chore_is_due(units, last, unit, period)) return;
    if (units->path.at[unit].waypoint == NONE)
        for (uint32_t slot = 0; slot < surroundings_count(around) && proposal->near_partner == NONE; slot++)
            if (trade_suits_neighbours(orders, unit, surroundings_other(around, slot).unit))
                proposal->near_partner = surroundings_other(around, slot).unit;
    if (units->has_goal.at[unit]) proposal->far_partner = trade_find_far_partner(orders, unit);
}

static void judge_batch(void *proposals, uint32_t first, const Batch *batch, const Move *moves) {
    for (uint32_t lane = 0; lane < batch->size; lane++) {
        const Move *move = &moves[lane];
        Surroundings around = {batch, lane};
        Proposal *proposal = (Proposal *)proposals + first + lane;
        *proposal = (Proposal){
            move->to, move->dash, batch->self.unit[lane], .wakes = {move->wakes[0], move->wakes[1]}, NONE,
            NONE,     NONE};
        propose_trades(batch->orders, around,
                       move->pusher != NONE      ? move->pusher
                       : move->hindrance != NONE ? move->hindrance
                                                 : move->blocker,
                       proposal);
        proposal->judgement = progress_judge(batch->orders, around, move);
        batch->units->update_rate.at[proposal->unit].moved_at = (uint8_t)batch->units->now.tick;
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
                 *updated = movement->updated.at + first, count = 0;
        bool are_all_due = true;
        for (uint32_t i = 0; i < size; i++)
            are_all_due &= is_due[i] =
                update_rate_has_come(units, units->update_rate.at[units->awake.at[first + i]].coasts_until);
        if (!are_all_due) movement->kernels->coast(&movement->crowd, units, first, first + size, is_due);
        for (uint32_t i = 0; i < size; i++) {
            updated[count] = first + i;
            count += is_due[i];
        }
        if (count < size) updated[count] = NONE;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t unit = units->awake.at[updated[i]];
            snapshot_take(units, unit, &movement->snapshots.at[unit]);
        }
    }
}

static void move_run(void *context, uint32_t begin, uint32_t end) {
    const Job *job = context;
    const Movement *movement = job->movement;
    movement->kernels->update(&(Scene){job->orders, &movement->crowd, movement->snapshots.at},
                              movement->updated.at + begin, end - begin, judge_batch,
                              movement->proposals.at + begin);
}

void movement_sort(Movement *movement, Orders *orders) {
    crowd_sort(&movement->crowd, orders->units, orders->nav->workers);
    coasting_mind_sleepers(&movement->crowd, orders->units);
}

void movement_coast(Movement *movement, Orders *orders) {
    uint32_t count = orders->units->awake.count, *updated = movement->updated.at, kept = 0;
    workers_run(orders->nav->workers, coast_run, &(Job){movement, orders}, count, COAST_GRAIN);
    for (uint32_t first = 0; first < count; first += COAST_GRAIN)
        for (uint32_t i = first; i < count && i < first + COAST_GRAIN && updated[i] != NONE; i++)
            updated[kept++] = updated[i];
    movement->proposals.count = movement->updated.count = kept;
}

// One that has been judged to be at rest stays where that was.
static void dash(Movement *movement, const Orders *orders) {
    const Units *units = orders->units;
    const Proposal *first = movement->proposals.at, *end = first + movement->proposals.count;
    bool has_room = dashes_begin(&movement->dashes, units);
    for (const Proposal *proposal = first; has_room && proposal < end; proposal++)
        if (state_is_active(proposal->judgement.state))
            dashes_add(&movement->dashes, proposal->unit, proposal->dash);
    for (const Proposal *proposal = first; proposal < end; proposal++) {
        if (is_zero(proposal->dash)) continue;
        if (has_room) dashes_make(&movement->dashes, orders, proposal->unit);
        uint32_t index = movement->updated.at[proposal - first];
        Vec before = vec(movement->crowd.x.at[index], movement->crowd.y.at[index]);
        units->velocity.at[proposal->unit] =
            scale(sub(units->position.at[proposal->unit], before), MUSTER_TICKS_PER_SECOND);
    }
}

void movement_move(Movement *movement, Orders *orders) {
    workers_run(orders->nav->workers, move_run, &(Job){movement, orders}, movement->updated.count, GRAIN);
    bool any_dash = false;
    for (uint32_t i = 0; i < movement->proposals.count; i++) {
        orders->units->position.at[movement->proposals.at[i].unit] = movement->proposals.at[i].to;
        any_dash |= !is_zero(movement->proposals.at[i].dash);
    }
    if (any_dash) dash(movement, orders);
}

// States come first, since they were judged before anyone's goal was traded or anyone was woken.
void movement_settle(Movement *movement, Orders *orders) {
    Units *units = orders->units;
    const Proposal *proposals = movement->proposals.at;
    for (uint32_t i = 0; i < movement->proposals.count; i++)
        progress_settle(orders, proposals[i].unit, proposals[i].judgement);
    for (uint32_t i = 0; i < movement->proposals.count; i++) {
        uint32_t unit = proposals[i].unit;
        if (proposals[i].near_partner != NONE) trade_with_neighbour(orders, unit, proposals[i].near_partner);
        if (proposals[i].lane_partner != NONE) trade_lanes(orders, unit, proposals[i].lane_partner);
        if (proposals[i].far_partner != NONE) trade_with_far_partner(orders, unit, proposals[i].far_partner);
        for (int k = 0; k < MOST_WAKES && proposals[i].wakes[k] != NONE; k++) {
            uint32_t sleeper = proposals[i].wakes[k];
            if (!state_is_active(units->state.at[sleeper]) && !trade_with_neighbour(orders, unit, sleeper))
                progress_wake(orders, unit, sleeper);
        }
    }
}
