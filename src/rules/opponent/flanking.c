// Fast companies go round the side of a fight while the others hold its front, and fall on what they hurt
// most.
#include "rules/opponent/ground.h"
#include "rules/opponent/tactics.h"

#define FAST_RATIO 1.25F // to the enemy's speed
#define FLANK_WIDTH 260.0F
#define FLANK_DEPTH 150.0F // past the enemy's middle
#define FLANK_SECONDS 8.0F
#define LONGEST_DETOUR 1.5F
#define AT_FLANK 70.0F

// The kind in the clash that the company trades with best, price for price. False if none is a bargain.
static bool choose_prey(const outlook *look, muster_type_id *prey) {
    const kind_table *table = &look->now->table;
    float best = 1;
    force fresh = {0};
    force_add_units(&fresh, look->status->kind, 1, look->kind->figures.health);
    bool is_found = false;
    for (uint32_t i = 0; i < table->count; i++) {
        const unit_kind *kind = &table->kinds[i];
        if (look->faced->foe->units.count[i] < 1) continue;
        force equal = {0};
        force_add_units(&equal, i, look->kind->cost / kind->cost, kind->figures.health);
        float odds = force_odds(table, &fresh, &equal);
        if (odds <= best || table->harm[look->status->kind][i] <= 0) continue;
        best = odds;
        *prey = kind->type;
        is_found = true;
    }
    return is_found;
}

static bool fall_on(const outlook *look) {
    company_order order = {.kind = ORDER_STRIKE, .to = look->faced->foe->at};
    if (!choose_prey(look, &order.prey)) return false;
    company_set_job(look->now, look->index, JOB_ATTACK, order);
    return true;
}

// The side that it is on already, or the other if walls are in the way.
static bool find_flank(const outlook *look, muster_vec *flank) {
    const clash *faced = look->faced;
    muster_vec ahead = vec_toward(faced->front, faced->foe->at), aside = vec_right(ahead);
    float side = vec_dot(vec_subtract(look->status->at, faced->front), aside) < 0 ? -1 : 1;
    for (uint32_t tries = 0; tries < 2; tries++) {
        muster_vec spot =
            vec_advance(vec_advance(faced->foe->at, ahead, FLANK_DEPTH), aside, side * FLANK_WIDTH);
        *flank = ground_nearest(look->now, look->group->type, spot);
        float walk = ground_walk(look->now, look->group->type, look->status->at, *flank) +
                     ground_walk(look->now, look->group->type, *flank, faced->foe->at);
        if (vec_distance(spot, *flank) < AT_FLANK && walk < LONGEST_DETOUR * (look->gap + FLANK_WIDTH))
            return true;
        side = -side;
    }
    return false;
}

bool tactics_flank(const outlook *look) {
    const kind_table *table = &look->now->table;
    const company *group = look->group;
    if (!look->now->skill->flanks || look->kind->speed < FAST_RATIO * look->faced->foe->speed) return false;
    if (group->job == JOB_FLANK) {
        bool is_round = vec_distance(look->status->at, group->wanted.to) < AT_FLANK;
        bool goes_on = !is_round && seconds_since(look->now, group->job_tick) < FLANK_SECONDS;
        return goes_on || fall_on(look);
    }
    bool has_anvil = force_cost(table, &look->faced->ours) > 1.7F * force_cost(table, &look->status->units);
    muster_vec flank;
    if (group->job == JOB_ATTACK || look->status->striking > 0 || !has_anvil || !find_flank(look, &flank))
        return fall_on(look);
    company_set_job(look->now, look->index, JOB_FLANK, (company_order){.kind = ORDER_RUN, .to = flank});
    return true;
}
