// Turning wanted orders into commands, at a human pace. Companies that stand together and want the same are
// ordered as one selection, so that they march in one formation.
#include "rules/opponent/steps.h"

#include <stdlib.h>

enum { MOST_TARGETS = 64 };

#define SELECTION_SPREAD 320.0F
#define SAME_PLACE 70.0F
#define DRIFT_SHARE 0.35F    // of the way left, by which the place may move before the order is given again
#define RETRY_SECONDS 6.0F   // before a company that has come to rest short of its place is ordered again
#define SAME_PACE_RATIO 1.4F // a faster company does not march with a slower one
#define PREY_DISTANCE 350.0F

bool dispatch_command(situation *now, const muster_command *command) {
    muster_outcome outcome;
    muster_status status = now->channel->give(now->channel->context, command, &outcome, NULL);
    now->lacks_memory |= status == MUSTER_ERROR_NO_MEMORY;
    now->self->spare_orders -= 1;
    now->self->order_count++;
    return status == MUSTER_OK;
}

static bool are_alike(const company_order *a, const company_order *b, float tolerance) {
    return a->kind == b->kind && a->prey.serial == b->prey.serial && vec_distance(a->to, b->to) <= tolerance;
}

static bool needs_order(const situation *now, uint32_t index) {
    const company *group = &now->self->companies[index];
    const company_status *status = &now->status[index];
    if (group->count == 0 || group->wanted.kind == ORDER_NONE) return false;
    bool is_busy = 3 * status->fighting > group->count;
    if (is_busy && (group->wanted.kind == ORDER_ADVANCE || group->wanted.kind == ORDER_STAND)) return false;
    float left = vec_distance(status->at, group->wanted.to);
    float tolerance =
        group->wanted.kind == ORDER_STRIKE ? PREY_DISTANCE : fmaxf(SAME_PLACE, DRIFT_SHARE * left);
    if (!are_alike(&group->wanted, &group->given, tolerance)) return true;
    return !is_busy && 2 * status->resting > group->count && left > 2 * SAME_PLACE &&
           seconds_since(now, group->given_tick) > RETRY_SECONDS;
}

// Larger companies and weightier jobs come first, and an order that has waited long gains on them.
static float urgency(const situation *now, uint32_t index) {
    static const float WEIGHTS[JOB_COUNT] = {
        [JOB_SCOUT] = 2,     [JOB_CAPTURE] = 1, [JOB_GUARD] = 1, [JOB_MASS] = 2,
        [JOB_HOLD_DOOR] = 2, [JOB_ATTACK] = 3,  [JOB_FLANK] = 3, [JOB_RETREAT] = 6,
    };
    const company *group = &now->self->companies[index];
    return WEIGHTS[group->job] * sqrtf(force_cost(&now->table, &now->status[index].units)) *
           (1 + seconds_since(now, group->given_tick) / 30);
}

static bool goes_with(const situation *now, uint32_t leader, uint32_t index) {
    const company *first = &now->self->companies[leader], *other = &now->self->companies[index];
    if (index == leader) return true;
    if (!company_is_in_line(now, leader) || !company_is_in_line(now, index) || !needs_order(now, index))
        return false;
    float ratio = company_kind(now, leader)->speed / company_kind(now, index)->speed;
    bool keeps_pace =
        first->wanted.kind != ORDER_ADVANCE || (ratio < SAME_PACE_RATIO && 1 / ratio < SAME_PACE_RATIO);
    // At a door, the line and the shooters behind it have places of their own.
    float tolerance = first->wanted.kind == ORDER_STAND ? 1 : SAME_PLACE;
    return keeps_pace && are_alike(&first->wanted, &other->wanted, tolerance) &&
           vec_distance(now->status[leader].at, now->status[index].at) < SELECTION_SPREAD;
}

static uint32_t list_prey(const skirmish_view *view, const company_order *order, muster_unit_id *targets) {
    uint32_t count = 0;
    for (const seen_unit *unit = view->enemies; unit < view->enemies + view->enemy_count; unit++) {
        if (count < MOST_TARGETS && unit->type.serial == order->prey.serial &&
            vec_distance(unit->at, order->to) < PREY_DISTANCE)
            targets[count++] = unit->id;
    }
    return count;
}

static muster_command command_for(const situation *now, const company_order *order, muster_unit_id *targets) {
    uint32_t target_count = order->kind == ORDER_STRIKE ? list_prey(now->view, order, targets) : 0;
    muster_command command = muster_command_default(target_count ? MUSTER_DO_APPROACH : MUSTER_DO_MOVE);
    command.purpose = order->kind == ORDER_RUN ? PURPOSE_NONE : PURPOSE_ATTACK;
    command.targets = targets;
    command.target_count = target_count;
    command.to = (muster_vec){fminf(fmaxf(order->to.x, 0), now->view->map_size.x),
                              fminf(fmaxf(order->to.y, 0), now->view->map_size.y)};
    command.mode =
        order->kind == ORDER_RUN || target_count > 0 ? MUSTER_MODE_ALLOCATION : MUSTER_MODE_FORMATION;
    if (order->kind == ORDER_STAND)
        command.stance = (muster_stance){.layout = {MUSTER_LAYOUT_LINE},
                                         .has_facing = true,
                                         .facing = 360 * vec_turns(order->facing),
                                         .width = order->width};
    return command;
}

static void order_selection(situation *now, uint32_t leader, muster_unit_id *units) {
    opponent *self = now->self;
    company_order order = self->companies[leader].wanted;
    bool is_selected[MOST_COMPANIES];
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) is_selected[i] = goes_with(now, leader, i);
    muster_unit_id targets[MOST_TARGETS];
    muster_command command = command_for(now, &order, targets);
    command.units = units;
    for (const member *each = self->members; each < self->members + self->member_count; each++) {
        if (is_selected[each->company]) units[command.unit_count++] = each->unit;
    }
    dispatch_command(now, &command);
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!is_selected[i]) continue;
        self->companies[i].given = order;
        self->companies[i].given_tick = now->view->tick;
    }
}

static uint32_t most_urgent(const situation *now) {
    uint32_t best = MOST_COMPANIES;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (needs_order(now, i) && (best == MOST_COMPANIES || urgency(now, i) > urgency(now, best))) best = i;
    }
    return best;
}

void dispatch_orders(situation *now) {
    muster_unit_id *units = calloc(now->self->member_count + 1, sizeof *units);
    now->lacks_memory |= !units;
    for (uint32_t next; units && now->self->spare_orders >= 1 && (next = most_urgent(now)) < MOST_COMPANIES;)
        order_selection(now, next, units);
    free(units);
}
