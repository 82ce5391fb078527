// Watches every chase: who has come into reach, who has lost it, and who is due to choose its way.
#include "sim/contact/contact.h"

#include "sim/avoid/heading.h"
#include "sim/base/keys.h"
#include "sim/base/workers.h"
#include "sim/contact/pacing.h"

enum { RESTLESS_TICKS = SHUT_IN_TICKS + SLOW_TICKS };
enum { BATCH = 1024, FINDING_GRAIN = 32, SIFTING_GRAIN = 2048 };

// What the threads of a phase share.
typedef struct Round {
    Contact *contact;
    Orders *orders;
    float closer;        // the most that any two bodies have closed
    const uint64_t *due; // the batch
} Round;

static void tell(Orders *orders, uint32_t unit, muster_event_kind kind) {
    Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    uint32_t target = units->chases.at[unit].target;
    units->chases.at[unit].in_reach = kind == MUSTER_EVENT_CONTACT;
    if (order->quarry.kind == QUARRY_POINT) return;
    bool is_unit = quarry_is_units(&order->quarry);
    units_emit(units, (muster_event){.kind = kind,
                                     .unit = units->id.at[unit],
                                     .order = {order->serial},
                                     .target = {is_unit ? target : 0},
                                     .wall = {is_unit ? 0 : target}});
}

// It is thrown, or makes way, and progress/ brings it back to rest.
static bool is_off_duty(const Units *units, uint32_t unit) {
    return units->state.at[unit] == MUSTER_YIELDING || units->state.at[unit] == MUSTER_JUMPING ||
           units_is_knocked(units, unit);
}

void contact_hold_spot(Contact *contact, const Orders *orders, uint32_t unit, Vec spot) {
    disc_grid_put(&contact->spots, unit, spot, orders->units->radius.at[unit], contour_layer(orders, unit));
}

static void lose_last_target(Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    orders->list.at[units->journey.at[unit].order].verdict = MUSTER_RESULT_TARGET_LOST;
    units_end_journey(units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_GONE);
    if (units->journey.at[unit].queued_order != NONE && orders_go_on(orders, unit)) return;
    orders_leave(orders, unit);
    units_set_state(units, unit, MUSTER_IDLE, MUSTER_REASON_TARGET_LOST);
}

static void stand_still(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    pursuit_set_goal(orders, unit, true, units->position.at[unit]);
    units_stay(units, unit);
    disc_grid_take(&contact->spots, unit);
    journey->awaits_route = journey->path_blocked = false;
    journey->chase = CHASE_CLOSING;
    units->chases.at[unit].side = 0;
    units->chases.at[unit].tries = 0;
    units->chases.at[unit].asks = 0;
}

static void begin_pause(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    units->journey.at[unit].chase = CHASE_PAUSING;
    units->chases.at[unit].due_tick = units->now.tick + ticks_of(orders_of(orders, unit)->quarry.pause);
    contact_hold_spot(contact, orders, unit, units->position.at[unit]);
    units_reset_progress(units, unit);
    units_set_state(units, unit, MUSTER_QUEUED, MUSTER_REASON_PAUSE);
}

static void arrive(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    const Order *order = orders_of(orders, unit);
    stand_still(contact, orders, unit);
    if (units->journey.at[unit].queued_order != NONE && !order->quarry.removes && orders_go_on(orders, unit))
        return;
    if (order->verb == MUSTER_DO_SHUTTLE) {
        begin_pause(contact, orders, unit);
        return;
    }
    // One that comes to be in reach as it waits has been on no journey since that ended.
    if (units->state.at[unit] != MUSTER_ARRIVED && !state_is_active(units->state.at[unit]))
        units_set_state(units, unit, MUSTER_MOVING, MUSTER_REASON_RESUMED);
    units_set_state(units, unit, MUSTER_ARRIVED, MUSTER_REASON_IN_REACH);
    if (order->quarry.kind == QUARRY_POINT && !order->quarry.removes)
        shuffling_clear_the_rim(contact, orders, unit);
    if (!order->quarry.removes) return;
    orders_leave(orders, unit);
    units_remove(units, unit);
}

static void end_pause(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Chase *chase = &units->chases.at[unit];
    if (chase->in_reach) tell(orders, unit, MUSTER_EVENT_CONTACT_LOST);
    disc_grid_take(&contact->spots, unit);
    chase->stop = (uint8_t)((chase->stop + 1u) % orders_of(orders, unit)->quarry.listed.count);
    chase->is_new = true;
    chase->last_stop = units->position.at[unit];
    units->journey.at[unit].chase = CHASE_CLOSING;
}

// A spot is no claim, so one that makes way rests wherever that leaves it, as what it then is.
static void follow_yielding(Contact *contact, Orders *orders, uint32_t unit) {
    Units *units = orders->units;
    Journey *journey = &units->journey.at[unit];
    // A ghost makes for free ground.
    bool stays = !units_is_ghostly(units, unit) || journey->chase == CHASE_SHUFFLING;
    Vec at = stays ? units->position.at[unit] : units->goal.at[unit];
    bool in_reach = targets_own(orders, unit, at).away <= targets_range(orders, unit);
    if (journey->chase == CHASE_SHUFFLING) {
        if (distance(at, units->goal.at[unit]) > 2 * SKIN && units_ticks_stuck(units, unit) < SLOW_TICKS)
            return;
        disc_grid_take(&contact->spots, unit);
        journey->chase = CHASE_CLOSING;
        journey->rest_state = MUSTER_ARRIVED;
        if (in_reach) {
            stand_still(contact, orders, unit);
            units_set_state(units, unit, MUSTER_ARRIVED, MUSTER_REASON_IN_REACH);
            return;
        }
    }
    if (stays) units_stay(units, unit);
    contact_hold_spot(contact, orders, unit, at);
    if (journey->rest_state == MUSTER_BLOCKED) return;
    pursuit_set_goal(orders, unit, in_reach, at);
    journey->rest_state = in_reach ? MUSTER_ARRIVED : MUSTER_WAITING;
    journey->rest_reason = in_reach ? MUSTER_REASON_IN_REACH : MUSTER_REASON_NO_ROOM_AT_TARGET;
    // Passers-by never cease at a busy stop, so a worker does not bide its time until they have.
    const Progress *progress = &units->progress.at[unit];
    if (orders_of(orders, unit)->verb == MUSTER_DO_SHUTTLE &&
        units->now.tick > units->chases.at[unit].due_tick + BIDING_TICKS && progress->pushed_for == NONE &&
        progress->makes_way_for == NONE && progress->still_ticks >= QUICK_TICKS &&
        !units_is_knocked(units, unit))
        units_set_state(units, unit, journey->rest_state, journey->rest_reason);
}

static bool goes_on_from_there(const Orders *orders, uint32_t unit) {
    const Order *order = orders_of(orders, unit);
    return order->verb == MUSTER_DO_SHUTTLE || order->quarry.removes ||
           orders->units->journey.at[unit].queued_order != NONE;
}

static inline bool way_opens(const Units *units, const Chase *chase, muster_state state) {
    return state == MUSTER_WAITING && chase->behind != NONE &&
           (!units->id.at[chase->behind].serial || state_is_active(units->state.at[chase->behind]));
}

static inline bool target_goes(const Units *units, const Chase *chase) {
    return chase->target_row != NONE && units->id.at[chase->target_row].serial != chase->target;
}

static inline bool time_has_come(const Contact *contact, const Units *units, const Chase *chase,
                                 muster_state state) {
    return chase->clearance <= 0 ||
           (units->now.tick >= chase->due_tick &&
            (state_is_active(state) || units->now.tick < contact->now.restless_until));
}

// Nearly all of an army only walks on or waits, and this spares those the rest. It writes only its own units.
static void sift(void *context, uint32_t begin, uint32_t end) {
    const Round *round = context;
    const Contact *contact = round->contact;
    const Units *units = round->orders->units;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = units->chasers.at[i];
        Chase *chase = &units->chases.at[unit];
        muster_state state = units->state.at[unit];
        ChaseStage stage = units->journey.at[unit].chase;
        chase->clearance -= round->closer;
        if (units->now.tick == chase->due_tick && pacing_cruises(units, unit)) chase->due_tick += SLOW_TICKS;
        contact->is_quiet.at[i] = (state == MUSTER_MOVING || state == MUSTER_QUEUED ||
                                   (state == MUSTER_WAITING && !disc_grid_has(&contact->spots, unit))) &&
                                  stage != CHASE_NONE && stage != CHASE_PAUSING && !chase->in_reach &&
                                  !chase->is_new && !time_has_come(contact, units, chase, state) &&
                                  !way_opens(units, chase, state) && !target_goes(units, chase);
    }
}

// Whether it has to look at all of its targets.
static bool is_due(Contact *contact, Orders *orders, uint32_t unit, float closer) {
    Units *units = orders->units;
    Chase *chase = &units->chases.at[unit];
    if (units->state.at[unit] == MUSTER_YIELDING) follow_yielding(contact, orders, unit);
    muster_state state = units->state.at[unit];
    bool pauses = units->journey.at[unit].chase == CHASE_PAUSING;
    if (pauses && units->now.tick >= chase->due_tick) end_pause(contact, orders, unit);
    // One that is put elsewhere pauses there.
    if (units->journey.at[unit].chase == CHASE_PAUSING && closer == FAR_AWAY && state != MUSTER_JUMPING) {
        units_stay(units, unit);
        contact_hold_spot(contact, orders, unit, units->position.at[unit]);
    }
    if (chase->in_reach) {
        Bearing own = targets_own(orders, unit, units->position.at[unit]);
        if (own.away <= targets_range(orders, unit)) {
            chase->mark = own.mark;
            if (state == MUSTER_ARRIVED && own.serial && !units_frozen(units, unit) &&
                !units_is_vehicle(units, unit) && dot(units->heading.at[unit], own.out) > -FACING_COSINE)
                heading_turn(units, unit, scale(own.out, -1));
            // One that came into reach while it made way may rest there, though it is to go on.
            return !pauses && !is_off_duty(units, unit) &&
                   (state != MUSTER_ARRIVED || goes_on_from_there(orders, unit));
        }
        tell(orders, unit, MUSTER_EVENT_CONTACT_LOST);
        chase->due_tick = pauses ? chase->due_tick : units->now.tick;
        chase->clearance = 0;
    }
    if (units->journey.at[unit].chase == CHASE_PAUSING) return false;
    bool has_room = way_opens(units, chase, state);
    if (has_room) chase->tries = 0;
    if (has_room || chase->is_new || state == MUSTER_ARRIVED) chase->rests_until = 0;
    if (chase->is_new || has_room || target_goes(units, chase) || state == MUSTER_ARRIVED)
        chase->due_tick = units->now.tick;
    return time_has_come(contact, units, chase, state);
}

// A ghost goes on to its spot rather than stop in another body.
static bool passes_through(const Contact *contact, const Orders *orders, uint32_t unit) {
    const Units *units = orders->units;
    Vec at = units->position.at[unit];
    return units_is_ghostly(units, unit) && disc_grid_has(&contact->spots, unit) &&
           units_ticks_stuck(units, unit) < STUCK_TICKS &&
           disc_grid_find(&units->sleepers, contour_layer(orders, unit), at, units->radius.at[unit], NULL,
                          NULL) != NONE;
}

static bool is_to_choose(const Units *units, uint32_t unit) {
    const Chase *chase = &units->chases.at[unit];
    return !chase->in_reach && units->now.tick >= chase->due_tick && !is_off_duty(units, unit);
}

// It writes only the findings of its own units.
static void find(void *context, uint32_t begin, uint32_t end) {
    const Round *round = context;
    Orders *orders = round->orders;
    const Units *units = orders->units;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t unit = key_index(round->due[i]);
        Finding *finding = &round->contact->findings.at[i];
        Vec at = units->position.at[unit];
        Bearing own = targets_own(orders, unit, at),
                nearest = units->chases.at[unit].in_reach
                              ? own
                              : targets_nearest(&round->contact->targets, unit, at, own.away, NULL, NULL);
        finding->nearest = bearing_exists(&nearest) ? nearest : own;
        finding->has_way = bearing_exists(&finding->nearest) &&
                           finding->nearest.away > targets_range(orders, unit) && is_to_choose(units, unit) &&
                           pursuit_feel_ahead(round->contact, orders, unit, &finding->nearest, &finding->way);
    }
}

static void look(Contact *contact, Orders *orders, uint32_t unit, const Finding *finding) {
    Units *units = orders->units;
    Chase *chase = &units->chases.at[unit];
    Bearing nearest = finding->nearest;
    if (!bearing_exists(&nearest)) {
        lose_last_target(orders, unit);
        return;
    }
    chase->clearance = nearest.away - targets_range(orders, unit);
    if (chase->clearance <= 0 && !chase->in_reach && units->state.at[unit] != MUSTER_JUMPING) {
        pursuit_take_target(units, unit, &nearest);
        tell(orders, unit, MUSTER_EVENT_CONTACT);
    }
    if (is_off_duty(units, unit)) return;
    if (chase->in_reach && !passes_through(contact, orders, unit))
        arrive(contact, orders, unit);
    else if (is_to_choose(units, unit))
        pursuit_choose(contact, orders, unit, &nearest, finding->has_way ? &finding->way : NULL);
    // The order that was queued behind may be another chase.
    if (units->state.at[unit] != MUSTER_PLANNING) chase->is_new = false;
}

// Drops the units whose chase is over, and lists those that are due, the nearest to a target first.
static void list_due(Contact *contact, Orders *orders, float closer) {
    Units *units = orders->units;
    Keys *due = &contact->due;
    uint32_t kept = 0;
    due->count = 0;
    workers_run(orders->nav->workers, sift, &(Round){contact, orders, closer, NULL}, units->chasers.count,
                SIFTING_GRAIN);
    for (uint32_t i = 0; i < units->chasers.count; i++) {
        uint32_t unit = units->chasers.at[i];
        if (contact->is_quiet.at[i]) {
            units->chasers.at[kept++] = unit;
            continue;
        }
        Chase *chase = &units->chases.at[unit];
        chase->listed = units->journey.at[unit].chase != CHASE_NONE;
        if (!chase->listed || chase->is_new || !state_is_active(units->state.at[unit]))
            disc_grid_take(&contact->spots, unit);
        if (!chase->listed) continue;
        units->chasers.at[kept++] = unit;
        if (is_due(contact, orders, unit, closer)) due->at[due->count++] = key_of(chase->clearance, unit);
    }
    units->chasers.count = kept;
    keys_sort(due->at, due->at + due->count, due->count);
    for (uint32_t i = 0; i < due->count; i++)
        due->at[i] = key_of_whole(targets_key(orders, key_index(due->at[i])), key_index(due->at[i]));
    keys_sort(due->at, due->at + due->count, due->count);
}

static void look_in_turn(Contact *contact, Orders *orders, const uint64_t *due, uint32_t count) {
    workers_run(orders->nav->workers, find, &(Round){contact, orders, 0, due}, count, FINDING_GRAIN);
    contact->ration = RATION_RADII;
    for (uint32_t i = 0; i < count; i++) look(contact, orders, key_index(due[i]), &contact->findings.at[i]);
}

static void look_at_due(Contact *contact, Orders *orders, float closer) {
    Units *units = orders->units;
    Keys *due = &contact->due;
    list_due(contact, orders, closer);
    targets_begin(&contact->targets, orders);
    for (uint32_t first = 0, end = 0; first < due->count; first = end) {
        while (end < due->count && key_whole(due->at[end]) == key_whole(due->at[first])) end++;
        uint32_t living = units->slots.counts.living;
        bool has_targets = targets_gather(&contact->targets, key_index(due->at[first]), end - first);
        for (uint32_t i = first; has_targets && i < end; i += BATCH)
            look_in_turn(contact, orders, due->at + i, end - i < BATCH ? end - i : BATCH);
        if (living != units->slots.counts.living) targets_begin(&contact->targets, orders);
    }
}

// One that leaves at an exit may be the target of one that has looked already.
static void run(Contact *contact, Orders *orders, float closer) {
    const SlotCounts *counts = &orders->units->slots.counts;
    uint32_t living;
    do {
        living = counts->living;
        look_at_due(contact, orders, closer);
        closer = 0;
    } while (living != counts->living);
}

bool contact_reserve(Contact *contact, Units *units, uint32_t rows) {
    return array_reserve(units->memory, &units->chases, rows) &&
           array_reserve(units->memory, &units->chasers, rows) &&
           array_reserve(units->memory, &contact->due, 2 * (size_t)rows) &&
           array_reserve(units->memory, &contact->findings, rows < BATCH ? rows : BATCH) &&
           array_reserve(units->memory, &contact->is_quiet, rows) &&
           disc_grid_reserve(&contact->spots, units->memory, rows);
}

void contact_free(Contact *contact, Memory *memory) {
    targets_free(&contact->targets, memory);
    array_free(memory, &contact->findings);
    array_free(memory, &contact->is_quiet);
}

void contact_note_command(Contact *contact, muster_verb verb) {
    contact->now.is_commanded = true;
    contact->now.is_displaced |= verb == MUSTER_DO_SPAWN || verb == MUSTER_DO_TELEPORT ||
                                 verb == MUSTER_DO_REPORT || verb == MUSTER_DO_ADD_WALL ||
                                 verb == MUSTER_DO_REMOVE_WALL;
}

void contact_after_commands(Contact *contact, Orders *orders) {
    ContactState *now = &contact->now;
    if (!now->is_commanded) return;
    now->restless_until = orders->units->now.tick + RESTLESS_TICKS;
    if (orders->units->chasers.count) run(contact, orders, now->is_displaced ? FAR_AWAY : 0);
    now->is_commanded = now->is_displaced = false;
}

void contact_after_moves(Contact *contact, Orders *orders) {
    const Units *units = orders->units;
    if (!units->chasers.count) return;
    float fastest = 0;
    for (uint32_t i = 0; i < units->awake.count; i++)
        fastest = greater(fastest, length_squared(units->velocity.at[units->awake.at[i]]));
    if (units->awake.count) contact->now.restless_until = units->now.tick + RESTLESS_TICKS;
    // One that has just come to rest has no velocity left to show for its last step.
    float closer = 2 * (sqrtf(fastest) + STILL_SPEED) * TICK_SECONDS;
    if (units->flights.count) closer = FAR_AWAY;
    if (units->now.tick < contact->now.restless_until) run(contact, orders, closer);
}
