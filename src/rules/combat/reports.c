// Follows the world's events, and tells of each of the host's orders as one, whatever errands broke into it.
#include "rules/combat/duties.h"
#include "rules/combat/fighters.h"
#include "rules/combat/sight.h"

#include <string.h>

static bool is_older_than_battle(const battle *fight, muster_order_id order) {
    return !fight->first_order || order.serial < fight->first_order;
}

static void end_journey(battle *fight, fighter *unit, duty *order, const muster_event *event) {
    leg *present = leg_at(fight, unit->first_leg);
    bool has_arrived = event->ending == MUSTER_ENDING_ARRIVED;
    present->state = has_arrived ? LEG_ARRIVED : LEG_FAILED;
    order->arrivals += has_arrived;
    order->has_lost_target |= event->failure == MUSTER_FAILURE_GONE;
    if (!muster_unit_exists(fight->world, unit->id))
        fighters_discharge(fight, unit);
    else if (event->failure == MUSTER_FAILURE_GONE || (has_arrived && present->next))
        duties_go_on(fight, unit);
}

static void follow_journey(battle *fight, muster_event event) {
    fighter *unit = fighter_of(fight, event.unit);
    if (!unit || !duties_catch_up(fight, unit, event.order)) return;
    duty *order = duty_of(fight, unit);
    leg *present = leg_at(fight, unit->first_leg);
    bool ends = event.kind == MUSTER_EVENT_JOURNEY_ENDED;
    // An attack ends with its targets. One that has arrived is on no journey as it forms again after a fight.
    if ((duty_is_attack(order) && (order->is_formed || has_weapon(fight, unit))) ||
        present->state == (ends ? LEG_ARRIVED : LEG_OPEN))
        return;
    event.order.serial = order->serial;
    battle_push(fight, &fight->events, event);
    if (ends)
        end_journey(fight, unit, order, &event);
    else
        present->state = LEG_OPEN;
}

// The world turns it to face the one that it has met, so that is the one to strike.
static void follow_contact(battle *fight, const muster_event *event) {
    fighter *unit = fighter_of(fight, event->unit);
    const fighter *met = fighter_of(fight, event->target);
    if (!unit || !met || unit->errand == ERRAND_NONE || !sight_can_hurt(fight, unit, met)) return;
    unit->enemy = met->id;
    unit->looks_now = true;
}

static void follow_event(battle *fight, const muster_event *event) {
    bool is_journey =
        event->kind == MUSTER_EVENT_JOURNEY_ENDED || event->kind == MUSTER_EVENT_JOURNEY_RESUMED;
    if (event->kind == MUSTER_EVENT_CONTACT) follow_contact(fight, event);
    if (!is_older_than_battle(fight, event->order)) {
        if (is_journey) {
            follow_journey(fight, *event);
            return;
        }
        if (event->kind == MUSTER_EVENT_ORDER_CLOSED) {
            const duty *order = duty_find(fight, event->order.serial);
            if (!order || order->is_taken_over) return;
        }
    }
    battle_push(fight, &fight->events, *event);
}

static void tell_endings(battle *fight) {
    for (uint32_t i = 0; i < fight->endings.count; i++)
        battle_push(fight, &fight->events, fight->endings.at[i]);
    fight->endings.count = 0;
}

void duties_follow_events(battle *fight) {
    uint32_t count;
    const muster_event *events = muster_events(fight->world, &count);
    fight->events.count = 0;
    tell_endings(fight);
    for (uint32_t i = 0; i < count; i++) follow_event(fight, &events[i]);
    tell_endings(fight);
    for (uint32_t i = 0; i < fight->duties.count; i++) {
        duty *order = &fight->duties.at[i];
        order->is_closed = !order->legs;
        if (order->is_closed && order->is_taken_over)
            battle_push(fight, &fight->events,
                        (muster_event){.kind = MUSTER_EVENT_ORDER_CLOSED, .order = {order->serial}});
    }
}

const muster_event *battle_events(const battle *fight, uint32_t *count) {
    if (!fight->is_armed) return muster_events(fight->world, count);
    *count = fight->events.count;
    return fight->events.at;
}

static muster_result result_at_the_end(const duty *order) {
    if (order->has_lost_target) return MUSTER_RESULT_TARGET_LOST;
    return order->arrivals && !order->cancellations ? MUSTER_RESULT_ARRIVED : MUSTER_RESULT_CANCELLED;
}

void battle_order_amend(const battle *fight, muster_order_info *info) {
    const duty *order = duty_find(fight, info->id.serial);
    if (!order || !order->is_taken_over) return;
    uint32_t legs[LEG_STATE_COUNT] = {0};
    memset(info->in_state, 0, sizeof info->in_state);
    for (uint32_t row = 0; order->legs && row < fight->fighters.count; row++) {
        const fighter *unit = &fight->fighters.at[row];
        const leg *present = leg_at(fight, unit->first_leg);
        muster_unit_info body;
        if (present && present->duty == order->serial &&
            muster_unit_read(fight->world, unit->id, &body) == MUSTER_OK) {
            info->in_state[body.state]++;
            // One that had given up, and now fights, will try again.
            legs[present->state == LEG_FAILED && (!present->carrier || muster_state_is_active(body.state))
                     ? LEG_OPEN
                     : present->state]++;
        }
    }
    uint32_t waiting = info->in_state[MUSTER_WAITING],
             placeless = waiting < legs[LEG_FAILED] ? waiting : legs[LEG_FAILED];
    info->members = order->members;
    info->assigned = order->members - placeless;
    info->allocation = placeless ? MUSTER_ALLOCATION_PARTIAL : MUSTER_ALLOCATION_FULL;
    info->planned = true;
    info->closed = order->is_closed;
    info->result = !order->legs                                         ? result_at_the_end(order)
                   : legs[LEG_ARRIVED] == order->legs                   ? MUSTER_RESULT_ARRIVED
                   : legs[LEG_ARRIVED] + legs[LEG_FAILED] < order->legs ? MUSTER_RESULT_ACTIVE
                                                                        : MUSTER_RESULT_INCOMPLETE;
}

uint32_t battle_unit_orders(const battle *fight, muster_unit_id unit, muster_order_id *orders,
                            uint32_t capacity) {
    const fighter *found = fighter_of(fight, unit);
    uint32_t count = 0;
    for (const leg *step = found ? leg_at(fight, found->first_leg) : NULL; step && count < capacity;
         step = leg_at(fight, step->next))
        orders[count++] = (muster_order_id){step->duty};
    return count;
}

muster_order_id battle_world_order(const battle *fight, muster_order_id hosts) {
    const duty *order = duty_find(fight, hosts.serial);
    return order ? (muster_order_id){order->carrier} : hosts;
}

muster_order_id battle_host_order(const battle *fight, muster_order_id worlds) {
    for (uint32_t i = 0; i < fight->duties.count; i++)
        if (fight->duties.at[i].carrier == worlds.serial)
            return (muster_order_id){fight->duties.at[i].serial};
    return worlds;
}
