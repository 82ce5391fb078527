// Which company each unit is in, and how each company stands.
#include "rules/opponent/steps.h"

#include <stdlib.h>
#include <string.h>

enum { NO_COMPANY = MOST_COMPANIES, REMNANT_COUNT = 4, LEAST_SCOUT_SOURCE = 4 };

#define COMPANY_SPREAD 200.0F // units that come together and stand this near are one company
#define SCOUT_SECONDS 20.0F   // before lost scouts are replaced

static uint32_t open_company(situation *now, const seen_unit *first) {
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (now->self->companies[i].count > 0) continue;
        now->self->companies[i] = (company){.type = first->type, .point = OPPONENT_NO_POINT};
        return i;
    }
    return NO_COMPANY;
}

// With no room for another company, it joins the last of its type, or else the last of all.
static uint32_t company_for_newcomer(situation *now, const seen_unit *unit) {
    uint32_t opened = open_company(now, unit);
    if (opened != NO_COMPANY) return opened;
    for (uint32_t i = MOST_COMPANIES; i-- > 0;) {
        if (company_is_in_line(now, i) && now->self->companies[i].type.serial == unit->type.serial) return i;
    }
    return MOST_COMPANIES - 1;
}

static void enlist_newcomers(situation *now) {
    opponent *self = now->self;
    const seen_unit *first = NULL;
    uint32_t index = 0;
    for (uint32_t i = 0; i < self->member_count; i++) {
        if (self->members[i].company != NO_COMPANY) continue;
        const seen_unit *unit = &now->view->own[i];
        if (!first || first->company != unit->company || first->type.serial != unit->type.serial ||
            vec_distance(first->at, unit->at) > COMPANY_SPREAD) {
            first = unit;
            index = company_for_newcomer(now, unit);
        }
        self->members[i].company = index;
        self->companies[index].count++;
    }
}

// Both lists have the oldest first, so one pass pairs them.
static bool match_members(situation *now) {
    opponent *self = now->self;
    member *members = calloc(now->view->own_count + 1, sizeof *members);
    if (!members) return false;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) self->companies[i].count = 0;
    for (uint32_t i = 0, old = 0; i < now->view->own_count; i++) {
        muster_unit_id unit = now->view->own[i].id;
        while (old < self->member_count && self->members[old].unit.serial < unit.serial) old++;
        bool is_known = old < self->member_count && self->members[old].unit.serial == unit.serial;
        members[i] = (member){unit, is_known ? self->members[old].company : NO_COMPANY};
        if (is_known) self->companies[members[i].company].count++;
    }
    free(self->members);
    self->members = members;
    self->member_count = now->view->own_count;
    return true;
}

static void place_companies(situation *now, const muster_vec *sums) {
    float nearest[MOST_COMPANIES];
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) nearest[i] = INFINITY;
    for (uint32_t i = 0; i < now->self->member_count; i++) {
        uint32_t index = now->self->members[i].company;
        muster_vec middle = vec_scale(sums[index], 1 / (float)now->self->companies[index].count);
        float distance = vec_distance(now->view->own[i].at, middle);
        if (distance >= nearest[index]) continue;
        nearest[index] = distance;
        now->status[index].at = now->view->own[i].at;
    }
}

static void review(situation *now) {
    muster_vec sums[MOST_COMPANIES] = {{0, 0}};
    memset(now->status, 0, sizeof now->status);
    now->army = (force){0};
    for (uint32_t i = 0; i < now->self->member_count; i++) {
        const seen_unit *unit = &now->view->own[i];
        uint32_t index = now->self->members[i].company;
        company_status *status = &now->status[index];
        status->kind = kinds_index(&now->table, now->view, unit->type);
        force_add_units(&status->units, status->kind, 1, unit->health);
        force_add_units(&now->army, status->kind, 1, unit->health);
        status->striking += unit->task == TASK_STRIKING;
        status->fighting += unit->task == TASK_STRIKING || unit->task == TASK_CLOSING;
        status->resting += !muster_state_is_active(unit->state);
        sums[index] = vec_add(sums[index], unit->at);
    }
    place_companies(now, sums);
}

static bool can_merge(const situation *now, uint32_t remnant, uint32_t into) {
    const company *small = &now->self->companies[remnant], *large = &now->self->companies[into];
    return remnant != into && company_is_in_line(now, remnant) && company_is_in_line(now, into) &&
           small->count <= REMNANT_COUNT && small->count <= large->count &&
           small->type.serial == large->type.serial &&
           now->status[remnant].fighting + now->status[into].fighting == 0 &&
           vec_distance(now->status[remnant].at, now->status[into].at) < COMPANY_SPREAD;
}

// A remnant takes as many orders as a whole company, and is worth few.
static bool merge_a_remnant(situation *now) {
    opponent *self = now->self;
    for (uint32_t remnant = 0; remnant < MOST_COMPANIES; remnant++) {
        for (uint32_t into = 0; into < MOST_COMPANIES; into++) {
            if (!can_merge(now, remnant, into)) continue;
            for (member *each = self->members; each < self->members + self->member_count; each++) {
                if (each->company == remnant) each->company = into;
            }
            self->companies[into].count += self->companies[remnant].count;
            self->companies[into].given.kind = ORDER_NONE;
            self->companies[remnant].count = 0;
            return true;
        }
    }
    return false;
}

// The best scout is fast and cheap, and can raise a flag.
static uint32_t scout_source(const situation *now) {
    uint32_t best = NO_COMPANY;
    float best_merit = 0;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++) {
        if (!company_is_in_line(now, i) || now->self->companies[i].count < LEAST_SCOUT_SOURCE) continue;
        const unit_kind *kind = company_kind(now, i);
        float merit = kind->speed * kind->speed / kind->cost;
        if (kind->layer != 0 || now->status[i].fighting > 0 || merit <= best_merit) continue;
        best = i;
        best_merit = merit;
    }
    return best;
}

static bool detach_a_scout(situation *now) {
    opponent *self = now->self;
    uint32_t source = scout_source(now);
    for (uint32_t i = 0; i < self->member_count; i++) {
        if (self->members[i].company != source) continue;
        uint32_t opened = open_company(now, &now->view->own[i]);
        if (opened == NO_COMPANY) return false;
        self->members[i].company = opened;
        self->companies[source].count--;
        self->companies[opened].count = 1;
        self->companies[opened].is_scout = true;
        return true;
    }
    return false;
}

static bool detach_scouts(situation *now) {
    opponent *self = now->self;
    if (now->view->tick < self->next_scout_tick) return false;
    uint32_t before = 0;
    for (uint32_t i = 0; i < MOST_COMPANIES; i++)
        before += self->companies[i].count > 0 && self->companies[i].is_scout;
    uint32_t scouts = before;
    while (scouts < now->skill->scouts && detach_a_scout(now)) scouts++;
    if (scouts > before) self->next_scout_tick = now->view->tick + ticks_in(SCOUT_SECONDS);
    return scouts > before;
}

bool companies_take_roll(situation *now) {
    if (!match_members(now)) return false;
    enlist_newcomers(now);
    review(now);
    if (merge_a_remnant(now)) review(now);
    if (detach_scouts(now)) review(now);
    return true;
}
