// Turns the wishes of a tick into as few commands as will do.
#include "rules/combat/errands.h"

#include "rules/combat/duties.h"
#include "rules/combat/sight.h"

void errands_wish(battle *fight, fighter *unit, errand wanted, uint32_t key) {
    duties_interrupt(fight, unit);
    unit->errand = wanted;
    unit->errand_key = key;
    unit->awaits_order = false;
    // The reach of an order is that of one type.
    bool is_for_any_type = wanted == ERRAND_HALT || wanted == ERRAND_ADVANCE;
    battle_push(fight, &fight->wishes, (wish){wanted, key, is_for_any_type ? 0 : unit->type, unit->id});
}

void errands_await_order(battle *fight, fighter *unit) {
    unit->awaits_order = true;
    if (!fight->resume_tick) fight->resume_tick = fight->now + THINK_TICKS;
}

static int compare(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int compare_errands(const wish *a, const wish *b) {
    return a->errand != b->errand ? compare(a->errand, b->errand)
           : a->key != b->key     ? compare(a->key, b->key)
                                  : compare(a->type, b->type);
}

static int compare_wishes(const void *left, const void *right) {
    const wish *a = left, *b = right;
    int order = compare_errands(a, b);
    return order ? order : compare(a->unit.serial, b->unit.serial);
}

// To the members. It gives the order's serial, or 0 if it was refused.
static uint32_t give(battle *fight, muster_command command) {
    muster_outcome outcome;
    command.units = fight->members.at;
    command.unit_count = fight->members.count;
    muster_status status = muster_apply(fight->world, &command, &outcome, NULL);
    fight->lacks_memory |= status == MUSTER_ERROR_NO_MEMORY;
    return status == MUSTER_OK ? outcome.order.serial : 0;
}

// Those that are left, and that the hunter can hurt if there is one.
static void list_targets(battle *fight, const duty *order, const fighter *hunter, muster_command *command) {
    bool is_team = order->terms.target == MUSTER_TARGET_TEAM;
    fight->targets.count = 0;
    for (uint32_t i = 0; i < (is_team ? fight->fighters.count : order->names.count); i++) {
        const fighter *target =
            is_team ? &fight->fighters.at[i] : fighter_of(fight, (muster_unit_id){order->names.at[i]});
        if (target && (!is_team || duty_names(order, target)) &&
            (!hunter || sight_can_hurt(fight, hunter, target)))
            battle_push(fight, &fight->targets, target->id);
    }
    command->targets = fight->targets.at;
    command->target_count = fight->targets.count;
}

static void stop_members(battle *fight) {
    give(fight, (muster_command){.verb = MUSTER_DO_STOP});
}

// With a failure, or else as arrived.
static void finish_members(battle *fight, muster_failure failure) {
    stop_members(fight);
    for (uint32_t i = 0; i < fight->members.count; i++) {
        fighter *unit = fighter_of(fight, fight->members.at[i]);
        duties_interrupt(fight, unit);
        unit->errand = ERRAND_NONE;
        duties_finish(fight, unit, failure);
    }
}

static void go_for_quarry(battle *fight, const fighter *first, muster_command approach) {
    const duty *attack = duty_find(fight, first->errand_key);
    list_targets(fight, attack, first, &approach);
    if (first->errand == ERRAND_STALK) approach.reach = weapon_of(fight, first)->least_reach;
    if (approach.target_count)
        give(fight, approach);
    else if (attack->is_formed)
        stop_members(fight);
    else
        finish_members(fight, MUSTER_FAILURE_NONE);
}

static void advance(battle *fight, duty *order) {
    muster_command move = {.verb = MUSTER_DO_MOVE,
                           .mode = MUSTER_MODE_FORMATION,
                           .to = order->ranks.aim,
                           .stance = order->terms.stance};
    move.stance.has_facing = true;
    move.stance.facing = order->ranks.facing;
    uint32_t carrier = give(fight, move);
    if (carrier) order->carrier = carrier;
}

static void give_errand(battle *fight) {
    const fighter *first = fighter_of(fight, fight->members.at[0]);
    muster_command approach = {.verb = MUSTER_DO_APPROACH, .reach = weapon_of(fight, first)->reach};
    muster_unit_id enemy = {first->errand_key};
    switch (first->errand) {
    case ERRAND_TEAM:
        approach.target = MUSTER_TARGET_TEAM;
        approach.team = first->errand_key;
        give(fight, approach);
        break;
    case ERRAND_UNIT:
    case ERRAND_PRESS:
        if (first->errand == ERRAND_PRESS)
            approach.reach =
                greater(PRESSED_REACH * approach.reach, 2 * weapon_of(fight, first)->least_reach);
        approach.targets = &enemy;
        approach.target_count = 1;
        give(fight, approach);
        break;
    case ERRAND_QUARRY:
    case ERRAND_STALK: go_for_quarry(fight, first, approach); break;
    case ERRAND_HOME:
        give(fight, (muster_command){.verb = MUSTER_DO_MOVE,
                                     .mode = MUSTER_MODE_ALLOCATION,
                                     .to = first->post,
                                     .stance = {.has_facing = true, .facing = first->post_heading}});
        break;
    case ERRAND_ADVANCE: advance(fight, duty_find(fight, first->errand_key)); break;
    default: stop_members(fight);
    }
}

// ---- Back to the host's orders ------------------------------------------------------------------------

static uint32_t give_again(battle *fight, const duty *order, bool queues) {
    muster_command command = order->terms;
    muster_wall_id walls[MUSTER_MAX_STOPS];
    command.queue = queues;
    command.line = order->line.at;
    command.line_count = order->line.count;
    if (command.verb == MUSTER_DO_PATROL) {
        // A patrol turns where it was given, so it goes back there first.
        command.verb = MUSTER_DO_MOVE;
        command.to = order->origin;
        if (!queues) command.queue = give(fight, command) != 0;
        command.verb = MUSTER_DO_PATROL;
        command.to = order->terms.to;
    } else if (command.verb == MUSTER_DO_SHUTTLE) {
        for (; command.wall_count < order->names.count; command.wall_count++)
            walls[command.wall_count].serial = order->names.at[command.wall_count];
        command.walls = walls;
    } else if (duty_is_attack(order) && order->is_formed && !queues) {
        command.verb = MUSTER_DO_MOVE;
    } else if (command.verb == MUSTER_DO_APPROACH && command.target == MUSTER_TARGET_UNITS) {
        list_targets(fight, order, NULL, &command);
    }
    return give(fight, command);
}

// NULL past an attack, behind which the world can queue nothing, and past a leg that it refused.
static leg *leg_to_give(const battle *fight, const fighter *unit, uint32_t depth) {
    leg *next = leg_at(fight, unit->first_leg);
    for (; next && depth > 0; depth--, next = leg_at(fight, next->next))
        if (!next->carrier || duty_is_attack(duty_find(fight, next->duty))) return NULL;
    return next;
}

static void resume_members(battle *fight, duty *order, uint32_t depth) {
    uint32_t carrier = give_again(fight, order, depth > 0);
    if (carrier) order->carrier = carrier;
    for (uint32_t i = 0; i < fight->members.count; i++)
        leg_to_give(fight, fighter_of(fight, fight->members.at[i]), depth)->carrier = carrier;
    // Its leader or its wall went during the fight.
    if (!carrier && depth == 0) finish_members(fight, MUSTER_FAILURE_GONE);
}

// Lists as the members those of the next run of like wishes. A wish that was overruled is passed over.
static uint32_t take_run(battle *fight, uint32_t first) {
    const wish *wishes = fight->wishes.at;
    uint32_t end = first;
    fight->members.count = 0;
    for (; end < fight->wishes.count && compare_errands(&wishes[first], &wishes[end]) == 0; end++) {
        const fighter *unit = fighter_of(fight, wishes[end].unit);
        if (unit && unit->errand == wishes[end].errand &&
            (!unit->errand || unit->errand_key == wishes[end].key) &&
            (end == first || unit->id.serial != wishes[end - 1].unit.serial))
            battle_push(fight, &fight->members, unit->id);
    }
    return end;
}

static void sort_wishes(battle *fight) {
    if (fight->wishes.count) qsort(fight->wishes.at, fight->wishes.count, sizeof(wish), compare_wishes);
}

// Gives everybody's present order, then everybody's next, and so on.
static void resume(battle *fight) {
    fight->resume_tick = 0;
    for (uint32_t row = 0; row < fight->fighters.count; row++) {
        fighter *unit = &fight->fighters.at[row];
        if (!unit->awaits_order) continue;
        duties_interrupt(fight, unit);
        unit->awaits_order = false;
        unit->errand = ERRAND_NONE;
        battle_push(fight, &fight->wishes, (wish){.unit = unit->id});
    }
    for (uint32_t depth = 0; fight->wishes.count; depth++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < fight->wishes.count; i++) {
            muster_unit_id unit = fight->wishes.at[i].unit;
            const leg *next = leg_to_give(fight, fighter_of(fight, unit), depth);
            if (next) fight->wishes.at[kept++] = (wish){.key = next->duty, .unit = unit};
        }
        fight->wishes.count = kept;
        sort_wishes(fight);
        for (uint32_t first = 0; first < kept;) {
            duty *order = duty_find(fight, fight->wishes.at[first].key);
            first = take_run(fight, first);
            resume_members(fight, order, depth);
        }
    }
}

void errands_give(battle *fight) {
    sort_wishes(fight);
    for (uint32_t first = 0; first < fight->wishes.count;) {
        first = take_run(fight, first);
        if (fight->members.count) give_errand(fight);
    }
    fight->wishes.count = 0;
    if (fight->resume_tick && fight->now >= fight->resume_tick) resume(fight);
}
