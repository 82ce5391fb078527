// Adds and removes units, and changes their states.
#include "sim/units/units.h"

#include "sim/base/angle.h"
#include "sim/units/update_rate.h"
#include <string.h>

bool units_reserve(Units *units, uint32_t more) {
    Memory *memory = units->memory;
    uint32_t rows;
    return slots_reserve(&units->slots, memory, more, &rows) &&
#define X(type, name) array_reserve(memory, &units->name, rows) &&
           UNIT_FIELDS(X)
#undef X
               array_reserve(memory, &units->awake, rows) &&
           array_reserve(memory, &units->due, rows) &&
           array_reserve(memory, &units->newly_resting, MOST_NEWLY_RESTING) &&
           disc_grid_reserve(&units->sleepers, memory, rows);
}

bool units_reserve_duties(Units *units, uint32_t more) {
    return array_reserve(units->memory, &units->duty, (size_t)units->slots.counts.rows + more);
}

void units_lay_down(Units *units, uint32_t unit) {
    disc_grid_put(&units->sleepers, unit, units->position.at[unit], units->radius.at[unit],
                  units_body_layer(units, unit));
    units->now.sleepers_changed = true;
    units->now.widest_clearance = greater(units->now.widest_clearance, units->clearance.at[unit]);
    if (units->newly_resting.count < MOST_NEWLY_RESTING)
        units->newly_resting.at[units->newly_resting.count++] = unit;
}

static void note_priority(Units *units, uint32_t unit) {
    UnitsState *now = &units->now;
    PushPriority push = units_push_priority(units, unit);
    if (units->slots.counts.last_serial == 1) {
        now->first_team = push.team;
        now->least_priority = now->most_priority = push.priority;
    }
    now->mixed_teams |= push.team != now->first_team;
    if (push.priority < now->least_priority) now->least_priority = push.priority;
    if (push.priority > now->most_priority) now->most_priority = push.priority;
    now->resting_changed |= units_differ_in_priority(units);
}

static void note_type(Units *units, uint32_t unit) {
    note_priority(units, unit);
    units->now.has_dashers |= update_rate_longest_step(units, unit) < FAR_AWAY;
}

static void note_layer(UnitsState *now, uint32_t layer) {
    if (layer && !now->layer_slots[layer]) now->layer_slots[layer] = (uint8_t)++now->last_slot;
    if (layer > now->highest_layer) now->highest_layer = layer;
}

// A ghost fades as it sets off. Whether it can turn solid is judged at the end of a step, once all have
// moved.
static void follow_ghost(Units *units, uint32_t unit) {
    bool is_ghost = units_type(units, unit)->def.ghost, is_active = state_is_active(units->state.at[unit]);
    if (units_is_ghostly(units, unit)) {
        units->now.ghosts_are_done |= !is_ghost || !is_active;
    } else if (is_ghost && is_active && units->journey.at[unit].is_open) {
        units->ghostly.at[unit] = units->now.has_ghosts = true;
        units->now.standing_changed |= units_fixed(units, unit);
    }
}

void units_turn_solid(Units *units, uint32_t unit) {
    units->ghostly.at[unit] = false;
    units->now.standing_changed |= units_fixed(units, unit);
    units->now.resting_changed |= units_stands_ground(units, unit);
    units_alert(units, unit);
    if (!state_is_active(units->state.at[unit])) units_lay_down(units, unit);
}

uint32_t units_add(Units *units, const muster_block *block, Vec at, uint32_t region) {
    uint32_t unit = slots_open(&units->slots);
#define X(type, name) (void)array_resize(units->memory, &units->name, units->slots.counts.rows, 0);
    UNIT_FIELDS(X)
#undef X
#define X(type, name)                                                                                        \
    if (unit < units->name.count) units->name.at[unit] = (type){0};
    RARE_UNIT_FIELDS(X)
#undef X
    units->id.at[unit].serial = units->slots.counts.last_serial;
    units->type.at[unit] = block->type;
    units->types.at[block->type.serial].living++;
    units->tag.at[unit] = block->tag;
    units->team.at[unit] = (uint16_t)block->team;
    if (block_has_duty(block) && units_cover(units, duty))
        units->duty.at[unit] = (Duty){block->role, block->optional, block->commander};
    units->radius.at[unit] = units_type(units, unit)->def.radius;
    units->layer.at[unit] = (uint8_t)units_type(units, unit)->def.layer;
    units->position.at[unit] = units->goal.at[unit] = at;
    units->heading.at[unit] = angle_to_direction(block->heading);
    units->clearance.at[unit] = 0;
    units->top_speed.at[unit] = units_speed(units, unit);
    units->path.at[unit] = path_straight(at, at);
    // The revision outlives the row's last unit, so that work for that one cannot move this one.
    units->journey.at[unit] = (Journey){.revision = units->journey.at[unit].revision + 1,
                                        .queued_order = NONE,
                                        .region = region,
                                        .hosted = block->hosted};
    units_reset_progress(units, unit);
    note_type(units, unit);
    note_layer(&units->now, units->layer.at[unit]);
    units->now.in_state[MUSTER_IDLE]++;
    units->tallies.at[NO_ORDER].in_state[MUSTER_IDLE]++;
    units_lay_down(units, unit);
    return unit;
}

bool units_follow_types(Units *units) {
    if (!units->now.types_changed) return false;
    for (uint32_t unit = 0; unit < units->slots.counts.rows; unit++) {
        if (!units->id.at[unit].serial || !units_type(units, unit)->changed) continue;
        units->top_speed.at[unit] = lesser(units->top_speed.at[unit], units_speed(units, unit));
        note_type(units, unit);
        units_alert(units, unit);
        follow_ghost(units, unit);
    }
    for (uint32_t type = 0; type < units->types.count; type++) units->types.at[type].changed = false;
    units->now.types_changed = false;
    return true;
}

void units_remove(Units *units, uint32_t unit) {
    units_land(units, unit);
    units->now.standing_changed |= units_fixed(units, unit);
    units->now.resting_changed |= units_stands_ground(units, unit);
    units_set_state(units, unit, MUSTER_IDLE, MUSTER_REASON_ORDERED);
    units->now.in_state[MUSTER_IDLE]--;
    units->tallies.at[NO_ORDER].in_state[MUSTER_IDLE]--;
    disc_grid_take(&units->sleepers, unit);
    units->now.sleepers_changed = true;
    slots_close(&units->slots, units->memory, units->id.at[unit].serial);
    units->id.at[unit].serial = 0;
    units->types.at[units->type.at[unit].serial].living--;
    units->ghostly.at[unit] = false;
    if (unit < units->upset.count) units->upset.at[unit].frozen_until = 0;
}

void units_prune_awake(Units *units) {
    if (!units->now.awake_changed) return;
    units->now.awake_changed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < units->awake.count; i++) {
        uint32_t unit = units->awake.at[i];
        if (state_is_awake(units->state.at[unit]))
            units->awake.at[kept++] = unit;
        else
            units->listed.at[unit] = false;
    }
    units->awake.count = kept;
}

Tally units_tally(const Units *units, uint32_t order) {
    Tally tally = units->tallies.at[order];
    uint64_t ticks = units->now.tick - tally.tick;
    for (int state = MUSTER_PLANNING; state_is_active(state); state++)
        tally.member_ticks += ticks * tally.in_state[state];
    tally.queued_ticks += ticks * tally.in_state[MUSTER_QUEUED];
    tally.tick = units->now.tick;
    return tally;
}

void units_touch_order(Units *units, uint32_t order) {
    Tally *tally = &units->tallies.at[order];
    if (tally->tick != units->now.tick) *tally = units_tally(units, order);
    if (order == NO_ORDER || tally->changed) return;
    tally->changed = true;
    units->changed_orders.at[units->changed_orders.count++] = order; // it has room for every order
}

void units_set_order(Units *units, uint32_t unit, uint32_t order) {
    uint32_t *own = &units->journey.at[unit].order;
    units_touch_order(units, *own);
    units_touch_order(units, order);
    units->tallies.at[*own].in_state[units->state.at[unit]]--;
    units->tallies.at[order].in_state[units->state.at[unit]]++;
    *own = order;
    units->journey.at[unit].chase = CHASE_NONE;
    units->now.resting_changed |= units_stands_ground(units, unit);
}

static void wake(Units *units, uint32_t unit) {
    disc_grid_take(&units->sleepers, unit);
    if (!units->listed.at[unit]) units->awake.at[units->awake.count++] = unit;
    units->listed.at[unit] = units->now.awake_changed = units->now.sleepers_changed = true;
    update_rate_start(units, unit);
}

static void put_to_sleep(Units *units, uint32_t unit) {
    units->velocity.at[unit] = units->preferred.at[unit] = units->regulated.at[unit] =
        units->avoidance.at[unit] = vec(0, 0);
    units_end_knock(units, unit);
    units_lay_down(units, unit);
}

static void tell(Units *units, uint32_t unit, muster_event_kind kind) {
    muster_event event = {.kind = kind,
                          .unit = units->id.at[unit],
                          .order = {units->tallies.at[units->journey.at[unit].order].serial}};
    units_emit(units, event);
}

void units_tell_ending(Units *units, uint32_t unit, uint32_t order, muster_ending ending,
                       muster_failure failure) {
    const Tally *tally = &units->tallies.at[order];
    muster_event event = {.kind = MUSTER_EVENT_JOURNEY_ENDED,
                          .unit = units->id.at[unit],
                          .order = {tally->serial},
                          .ending = ending,
                          .failure = failure,
                          .is_short = ending == MUSTER_ENDING_ARRIVED && tally->is_short};
    units_emit(units, event);
}

void units_end_journey(Units *units, uint32_t unit, muster_ending ending, muster_failure failure) {
    Journey *journey = &units->journey.at[unit];
    if (journey->is_open) units_tell_ending(units, unit, journey->order, ending, failure);
    journey->is_open = false;
}

static void follow_journey(Units *units, uint32_t unit, muster_state state, muster_reason reason) {
    Journey *journey = &units->journey.at[unit];
    if (state == MUSTER_ARRIVED) units_end_journey(units, unit, MUSTER_ENDING_ARRIVED, MUSTER_FAILURE_NONE);
    if (state == MUSTER_STALLED) units_end_journey(units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_STUCK);
    if (state == MUSTER_WAITING)
        units_end_journey(units, unit, MUSTER_ENDING_FAILED, MUSTER_FAILURE_NO_PLACE);
    if (state == MUSTER_BLOCKED)
        units_end_journey(units, unit, MUSTER_ENDING_FAILED,
                          reason == MUSTER_REASON_TOO_FAR ? MUSTER_FAILURE_TOO_FAR
                                                          : MUSTER_FAILURE_UNREACHABLE);
    if (journey->is_open || journey->order == NO_ORDER || state < MUSTER_PLANNING || state > MUSTER_QUEUED)
        return;
    journey->is_open = true;
    tell(units, unit, MUSTER_EVENT_JOURNEY_RESUMED);
}

void units_set_state(Units *units, uint32_t unit, muster_state state, muster_reason reason) {
    Journey *journey = &units->journey.at[unit];
    muster_state before = units->state.at[unit];
    if (journey->airborne) {
        units->upset.at[unit].landed_state = (uint16_t)state;
        units->upset.at[unit].landed_reason = (uint16_t)reason;
        return;
    }
    journey->reason = (uint8_t)reason;
    if (state == before) return;
    units_touch_order(units, journey->order);
    Tally *tally = &units->tallies.at[journey->order];
    tally->in_state[before]--;
    tally->in_state[state]++;
    units->now.in_state[before]--;
    units->now.in_state[state]++;
    units->state.at[unit] = (uint8_t)state;
    units->now.awake_changed |= state_is_awake(state) != state_is_awake(before);
    units->now.standing_changed |= before == MUSTER_HOLDING || state == MUSTER_HOLDING;
    if (state_is_active(state) != state_is_active(before))
        units->now.resting_changed |= units_stands_ground(units, unit);
    if (state_is_active(state) && !state_is_active(before)) wake(units, unit);
    if (!state_is_active(state) && state_is_active(before)) put_to_sleep(units, unit);
    muster_event event = {.kind = MUSTER_EVENT_STATE,
                          .unit = units->id.at[unit],
                          .order = {tally->serial},
                          .from = before,
                          .to = state,
                          .reason = reason};
    units_emit(units, event);
    if (state == MUSTER_JUMPING || before == MUSTER_JUMPING)
        tell(units, unit, state == MUSTER_JUMPING ? MUSTER_EVENT_TOOK_OFF : MUSTER_EVENT_LANDED);
    follow_journey(units, unit, state, reason);
    follow_ghost(units, unit);
}

bool units_take_off(Units *units, uint32_t unit, uint32_t jump, Vec landing) {
    Journey *journey = &units->journey.at[unit];
    if (!units_cover(units, upset) ||
        !array_push(units->memory, &units->flights, (Flight){.unit = unit, .jump = jump}))
        return false;
    bool walks = units->state.at[unit] == MUSTER_MOVING || units->state.at[unit] == MUSTER_QUEUED;
    units->upset.at[unit].landed_state = walks ? MUSTER_MOVING : units->state.at[unit];
    units->upset.at[unit].landed_reason = walks ? MUSTER_REASON_RESUMED : journey->reason;
    units_set_state(units, unit, MUSTER_JUMPING, MUSTER_REASON_LINK);
    journey->airborne = true;
    units->upset.at[unit].landing = landing;
    return true;
}

void units_land(Units *units, uint32_t unit) {
    Journey *journey = &units->journey.at[unit];
    if (!journey->airborne) return;
    uint32_t flight = 0;
    while (units->flights.at[flight].unit != unit) flight++;
    memmove(units->flights.at + flight, units->flights.at + flight + 1,
            (--units->flights.count - flight) * sizeof(Flight));
    journey->airborne = false;
    units->clearance.at[unit] = 0;
    units->now.standing_changed |= units_frozen(units, unit);
    wake(units, unit);
    units_reset_progress(units, unit);
    units_set_state(units, unit, units->upset.at[unit].landed_state, units->upset.at[unit].landed_reason);
}

void units_reset_progress(Units *units, uint32_t unit) {
    uint32_t now = units->now.tick;
    float left = units_route_left(units, unit);
    units_alert(units, unit);
    units->wait.at[unit] = (Wait){.unit = NONE};
    units->clocks.at[unit] = (Clocks){now, now};
    units->progress.at[unit] = (Progress){.judged_at = units->position.at[unit],
                                          .record_at = rough_point_of(units->position.at[unit]),
                                          .record_left = left,
                                          .worst_left = left,
                                          .started_tick = now,
                                          .waits_for = NONE,
                                          .pushed_for = NONE,
                                          .makes_way_for = NONE};
}

void units_rebase_progress(Units *units, uint32_t unit) {
    Progress *progress = &units->progress.at[unit];
    if (!units_goes_in_circles(units, unit))
        progress->record_left = progress->worst_left =
            greater(progress->record_left, units_route_left(units, unit));
}

void units_pass_on_progress(Units *units, uint32_t unit, uint32_t cause) {
    float record = units->progress.at[unit].record_left;
    units_reset_progress(units, unit);
    units->clocks.at[unit] = units->clocks.at[cause];
    units->progress.at[unit].record_left = record;
    units->progress.at[unit].calm_tick = units->now.tick;
}
