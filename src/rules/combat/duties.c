// Mirrors the host's orders and each unit's queue, which the world forgets when a unit turns aside to fight.
#include "rules/combat/duties.h"

#include "rules/combat/errands.h"

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

duty *duty_find(const battle *fight, uint32_t serial) {
    if (!fight->duties.count) return NULL;
    // A duty begins with its serial.
    return bsearch(&serial, fight->duties.at, fight->duties.count, sizeof(duty), compare_numbers);
}

duty *duty_of(const battle *fight, const fighter *unit) {
    return unit->first_leg ? duty_find(fight, leg_at(fight, unit->first_leg)->duty) : NULL;
}

bool duty_names(const duty *attack, const fighter *target) {
    if (attack->terms.target == MUSTER_TARGET_TEAM) return target->team == attack->terms.team;
    return attack->names.count && bsearch(&target->id.serial, attack->names.at, attack->names.count,
                                          sizeof(uint32_t), compare_numbers);
}

void duty_free(duty *order) {
    free(order->names.at);
    free(order->line.at);
}

void duties_forget_closed(battle *fight) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fight->duties.count; i++) {
        if (fight->duties.at[i].is_closed)
            duty_free(&fight->duties.at[i]);
        else if (kept++ != i)
            fight->duties.at[kept - 1] = fight->duties.at[i];
    }
    fight->duties.count = kept;
}

// ---- Legs ---------------------------------------------------------------------------------------------

bool duties_are_done(const battle *fight, const fighter *unit) {
    const leg *present = leg_at(fight, unit->first_leg);
    return !present || (present->state == LEG_ARRIVED && duty_of(fight, unit)->terms.verb == MUSTER_DO_MOVE);
}

static leg *last_leg(const battle *fight, const fighter *unit) {
    leg *last = leg_at(fight, unit->first_leg);
    while (last && last->next) last = leg_at(fight, last->next);
    return last;
}

leg *duties_append(battle *fight, fighter *unit, duty *order, uint32_t carrier) {
    if (!fight->vacant_leg) {
        if (!list_push(&fight->legs, (leg){0})) return NULL;
        fight->vacant_leg = fight->legs.count;
    }
    leg *added = leg_at(fight, fight->vacant_leg), *last = last_leg(fight, unit);
    *(last ? &last->next : &unit->first_leg) = fight->vacant_leg;
    fight->vacant_leg = added->next;
    *added = (leg){.duty = order->serial, .carrier = carrier};
    order->legs++;
    return added;
}

static void take_first_leg(battle *fight, fighter *unit) {
    uint32_t link = unit->first_leg;
    duty_of(fight, unit)->legs--;
    unit->first_leg = leg_at(fight, link)->next;
    leg_at(fight, link)->next = fight->vacant_leg;
    fight->vacant_leg = link;
}

static void end_first_leg(battle *fight, const fighter *unit, muster_ending ending, muster_failure failure) {
    duty *order = duty_of(fight, unit);
    leg *present = leg_at(fight, unit->first_leg);
    if (present->state == LEG_ARRIVED) return;
    order->arrivals += ending == MUSTER_ENDING_ARRIVED;
    order->cancellations += ending == MUSTER_ENDING_CANCELLED;
    if (present->state == LEG_FAILED) return;
    battle_push(fight, &fight->endings,
                (muster_event){.kind = MUSTER_EVENT_JOURNEY_ENDED,
                               .unit = unit->id,
                               .order = {order->serial},
                               .ending = ending,
                               .failure = failure});
}

void duties_drop(battle *fight, fighter *unit, muster_failure failure) {
    while (unit->first_leg) {
        end_first_leg(fight, unit, failure ? MUSTER_ENDING_FAILED : MUSTER_ENDING_CANCELLED, failure);
        take_first_leg(fight, unit);
    }
    unit->errand = ERRAND_NONE;
    unit->task = TASK_NONE;
    unit->enemy = (muster_unit_id){0};
    unit->awaits_order = unit->is_holding = false;
    unit->shy_until = 0;
    unit->looks_now = true;
}

void duties_go_on(battle *fight, fighter *unit) {
    take_first_leg(fight, unit);
    unit->looks_now = true;
    if (unit->first_leg && !leg_at(fight, unit->first_leg)->carrier) errands_await_order(fight, unit);
}

void duties_finish(battle *fight, fighter *unit, muster_failure failure) {
    end_first_leg(fight, unit, failure ? MUSTER_ENDING_FAILED : MUSTER_ENDING_ARRIVED, failure);
    duty_of(fight, unit)->has_lost_target |= failure == MUSTER_FAILURE_GONE;
    duties_go_on(fight, unit);
}

void duties_interrupt(battle *fight, fighter *unit) {
    for (leg *next = leg_at(fight, unit->first_leg); next; next = leg_at(fight, next->next)) {
        if (next->carrier && next->state != LEG_ARRIVED) duty_find(fight, next->duty)->is_taken_over = true;
        next->carrier = 0;
    }
}

bool duties_catch_up(battle *fight, fighter *unit, muster_order_id order) {
    const leg *next = leg_at(fight, unit->first_leg);
    while (next && next->carrier != order.serial) next = leg_at(fight, next->next);
    if (!next || !order.serial) return false;
    while (leg_at(fight, unit->first_leg) != next) duties_go_on(fight, unit);
    return true;
}

// ---- Giving -------------------------------------------------------------------------------------------

// The world would begin an order behind an errand, or behind an attack, on the first contact.
static bool queues_in_battle(const battle *fight, const fighter *unit) {
    if (unit->errand != ERRAND_NONE) return true;
    for (const leg *next = leg_at(fight, unit->first_leg); next; next = leg_at(fight, next->next))
        if (!next->carrier || duty_is_attack(duty_find(fight, next->duty))) return true;
    return false;
}

static bool has_order_to_finish(const battle *fight, const muster_command *command) {
    for (uint32_t i = 0; i < command->unit_count; i++) {
        const fighter *unit = fighter_of(fight, command->units[i]);
        if (unit && !duties_are_done(fight, unit)) return true;
    }
    return false;
}

static bool copy_lists(duty *order, const muster_command *command) {
    bool copied = true, has_targets = command->verb == MUSTER_DO_APPROACH && command->targets;
    bool has_walls = command->verb == MUSTER_DO_SHUTTLE && command->walls;
    bool has_line = command->verb == MUSTER_DO_MOVE && command->line;
    if (has_targets && command->target == MUSTER_TARGET_UNITS) {
        for (uint32_t i = 0; copied && i < command->target_count; i++)
            copied = list_push(&order->names, command->targets[i].serial);
        if (order->names.count) qsort(order->names.at, order->names.count, sizeof(uint32_t), compare_numbers);
    }
    for (uint32_t i = 0; has_walls && copied && i < command->wall_count && i < MUSTER_MAX_STOPS; i++)
        copied = list_push(&order->names, command->walls[i].serial);
    for (uint32_t i = 0; has_line && copied && i < command->line_count && i < MUSTER_MAX_LINE_POINTS; i++)
        copied = list_push(&order->line, command->line[i]);
    return copied;
}

// Only what its verb reads, so that the rest of a command can never differ between a run and its replay.
static muster_command terms_of(const battle *fight, const muster_command *command) {
    muster_verb verb = command->verb;
    muster_command terms = {.verb = verb, .purpose = command->purpose == PURPOSE_ATTACK};
    terms.mode = command->mode > MUSTER_MODE_DEFAULT && command->mode < MUSTER_MODE_COUNT
                     ? command->mode
                     : muster_world_mode(fight->world);
    if (verb == MUSTER_DO_APPROACH || verb == MUSTER_DO_SHUTTLE) {
        if (verb == MUSTER_DO_SHUTTLE || !terms.purpose) terms.mode = muster_world_mode(fight->world);
        terms.reach = command->reach;
        terms.seconds = verb == MUSTER_DO_SHUTTLE ? command->seconds : 0;
        if (verb == MUSTER_DO_SHUTTLE) return terms;
        terms.target = command->target;
        terms.team = command->target == MUSTER_TARGET_TEAM ? command->team : 0;
        terms.wall.serial = command->target == MUSTER_TARGET_WALL ? command->wall.serial : 0;
        return terms;
    }
    terms.match_speed = command->match_speed;
    terms.range = verb == MUSTER_DO_PATROL ? 0 : command->range;
    terms.with.serial = verb == MUSTER_DO_FOLLOW ? command->with.serial : 0;
    if (verb == MUSTER_DO_FOLLOW) return terms;
    if (verb == MUSTER_DO_PATROL || !command->line_count) terms.to = command->to;
    terms.within = verb == MUSTER_DO_MOVE ? command->within : 0;
    if (terms.mode == MUSTER_MODE_FORMATION && command->range == 0 && terms.within == 0 &&
        !command->line_count)
        terms.stance = command->stance;
    terms.stance.has_facing = command->stance.has_facing;
    terms.stance.facing = terms.stance.has_facing ? command->stance.facing : 0;
    terms.then = verb == MUSTER_DO_MOVE ? command->then : MUSTER_THEN_STAY;
    return terms;
}

static bool is_formation_order(const duty *order) {
    const muster_command *terms = &order->terms;
    return terms->mode == MUSTER_MODE_FORMATION && terms->range == 0 && terms->within == 0 &&
           !order->line.count && (terms->verb == MUSTER_DO_MOVE || duty_fights_on_the_way(order));
}

static void enrol(battle *fight, fighter *unit, duty *order, bool queues) {
    const leg *last = last_leg(fight, unit);
    if (last && last->duty == order->serial) return;
    bool is_held_back = queues && queues_in_battle(fight, unit), is_free = duties_are_done(fight, unit);
    if (!queues || (is_free && !is_held_back))
        duties_drop(fight, unit, MUSTER_FAILURE_NONE);
    else if (is_free && unit->first_leg)
        take_first_leg(fight, unit);
    duties_append(fight, unit, order, is_held_back ? 0 : order->serial);
    order->is_taken_over |= is_held_back;
    order->origin = vec_between(order->origin, unit->at, 1 / (float)++order->members);
}

muster_status duties_give(battle *fight, const muster_command *command, muster_outcome *outcome,
                          muster_error *error) {
    if (command->unit_count && !command->units) return muster_apply(fight->world, command, outcome, error);
    duty order = {.terms = terms_of(fight, command)};
    if (!copy_lists(&order, command) || !list_reserve(&fight->duties, fight->duties.count + 1) ||
        !list_reserve(&fight->members, command->unit_count) ||
        !list_reserve(&fight->legs, (size_t)fight->legs.count + command->unit_count)) {
        duty_free(&order);
        return battle_refuse(error, MUSTER_ERROR_NO_MEMORY, "out of memory");
    }
    muster_command given = *command;
    given.queue &= has_order_to_finish(fight, command);
    given.units = fight->members.at;
    given.unit_count = 0;
    for (uint32_t i = 0; i < command->unit_count; i++) {
        const fighter *unit = fighter_of(fight, command->units[i]);
        if (!given.queue || !unit || !queues_in_battle(fight, unit))
            fight->members.at[given.unit_count++] = command->units[i];
    }
    muster_status status = muster_apply(fight->world, &given, outcome, error);
    if (status != MUSTER_OK) {
        duty_free(&order);
        return status;
    }
    order.serial = order.carrier = outcome->order.serial;
    order.terms.route_limit = command->route_limit;
    order.is_formed = is_formation_order(&order);
    order.is_taken_over = duty_is_attack(&order);
    for (uint32_t i = 0; i < command->unit_count; i++) {
        fighter *unit = fighter_of(fight, command->units[i]);
        if (unit) enrol(fight, unit, &order, given.queue);
    }
    fight->duties.at[fight->duties.count++] = order;
    if (!fight->first_order) fight->first_order = order.serial;
    return MUSTER_OK;
}

void duties_join(battle *fight, fighter *unit, const fighter *with) {
    duty *order = duty_of(fight, with);
    muster_unit_info own, other;
    if (!order || order == duty_of(fight, unit) ||
        muster_unit_read(fight->world, unit->id, &own) != MUSTER_OK ||
        muster_unit_read(fight->world, with->id, &other) != MUSTER_OK || !own.order.serial ||
        own.order.serial != other.order.serial)
        return;
    duties_drop(fight, unit, MUSTER_FAILURE_NONE);
    duties_append(fight, unit, order, leg_at(fight, with->first_leg)->carrier);
    unit->errand = with->errand;
    order->members++;
}

// ---- Targets out of sight -----------------------------------------------------------------------------

// Has the world told anew of an order that it has, or is to begin. False if the unit has no part in it.
static bool brief_again(battle *fight, fighter *unit, const duty *order) {
    const leg *part = leg_at(fight, unit->first_leg);
    while (part && part->duty != order->serial) part = leg_at(fight, part->next);
    if (!part) return false;
    if ((unit->errand == ERRAND_QUARRY || unit->errand == ERRAND_STALK) &&
        unit->errand_key == order->serial) {
        unit->errand = ERRAND_HALT;
        unit->looks_now = true;
    } else if (part->carrier && (!order->is_formed || part->carrier == order->serial)) {
        errands_await_order(fight, unit);
    }
    return true;
}

static void drop_target(const battle *fight, duty *order, const fighter *target) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < order->names.count; i++) {
        const fighter *other = fighter_of(fight, (muster_unit_id){order->names.at[i]});
        if (other && other != target) order->names.at[kept++] = other->id.serial;
    }
    order->names.count = kept;
    if (kept > 0) return;
    order->terms.verb = MUSTER_DO_MOVE;
    order->terms.to = target->at;
}

void duties_lose_sight(battle *fight, uint32_t team, const fighter *target) {
    for (uint32_t i = 0; i < fight->duties.count; i++) {
        duty *order = &fight->duties.at[i];
        if (order->terms.verb != MUSTER_DO_APPROACH || order->terms.target != MUSTER_TARGET_UNITS ||
            !duty_names(order, target))
            continue;
        bool is_teams = false;
        for (fighter *unit = fight->fighters.at; unit < fight->fighters.at + fight->fighters.count; unit++)
            is_teams |= unit->team == team && brief_again(fight, unit, order);
        if (is_teams) drop_target(fight, order, target);
    }
}
